/* The Windows headers, at the oldest release that has pseudoconsoles: Windows 10 1809. Include this before any other. */
#ifndef LIFESIGN_WINDOWS_WIN32_H
#define LIFESIGN_WINDOWS_WIN32_H

#undef _WIN32_WINNT
#define _WIN32_WINNT 0x0A00
#define NTDDI_VERSION 0x0A000006
#define WIN32_LEAN_AND_MEAN
#define _CRT_RAND_S
#include <windows.h>

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

/* A FILETIME as one number, in units of 100 ns. */
static inline int64_t ticks_of(FILETIME time) { return (int64_t)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime); }

enum { TICKS_A_MS = 10000 };

#endif
