/* What wakes the keeper: a stream that is ready, a byte on the lifeline, a signal, or a deadline. */
#ifndef LIFESIGN_SYSTEM_EVENTS_H
#define LIFESIGN_SYSTEM_EVENTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct events {
  bool lifeline_written; /* someone asks the keeper to read the request file, or to inspect its terminal */
  bool stop_signal;      /* SIGUSR2: a stop request that needs no file */
};

/* One stream to wait for. A negative descriptor is skipped. */
struct watch {
  int stream;
  bool wants_read, wants_write;
  bool readable, writable; /* set by events_wait; also for a stream that has ended */
};

enum { MAX_WATCHES = 68 };

/* Starts to catch signals. Returns 0, or -1 with errno set. */
int events_catch_signals(void);

/* Creates the lifeline in the current folder and holds it open. Returns 0, or -1 with errno set. */
int events_create_lifeline(void);

/* Sleeps until a stream is ready or the monotonic deadline comes. Returns true if events_take has something new, such as a child's end. */
bool events_wait(struct watch *watches, size_t count, int64_t deadline);

/* Whether the keeper itself has been told to end, by SIGTERM or SIGINT. */
bool events_told_to_end(void);

/* The events since the last call. */
struct events events_take(void);

#endif
