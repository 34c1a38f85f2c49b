/* What the files of this folder share: opening a process, the cause of a failure, and text. */
#ifndef LIFESIGN_PROBE_WINDOWS_CALLS_H
#define LIFESIGN_PROBE_WINDOWS_CALLS_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "system.h"

/* Notes a Windows error code for system_error, and gives DENIED or FAILED. */
enum answer failure(DWORD code);

/* Opens the process with these rights, and the right to ask for its basic facts. On FOUND the caller closes it. */
enum answer open_process(int pid, DWORD rights, HANDLE *process);

/* Converts `length` characters, which may include NULs, and ends them with a NUL. The caller frees the result. */
char *to_utf8(const wchar_t *text, size_t length);

/* Like realloc, but ends the program when memory runs out. Its caller then answers "unknown". */
void *reallocate(void *memory, size_t bytes);

#endif
