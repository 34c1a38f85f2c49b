#pragma once
#include <stdint.h>
#include <time.h>

enum { EVFILT_PROC = -5, EV_ADD = 0x1, EV_CLEAR = 0x20 };
#define NOTE_EXIT 0x80000000
#define NOTE_FORK 0x40000000

struct kevent {
  uintptr_t ident;
  int16_t filter;
  uint16_t flags;
  uint32_t fflags;
};

int kqueue(void);
int kevent(int queue, const struct kevent *changes, int change_count, struct kevent *events, int room, const struct timespec *timeout);
