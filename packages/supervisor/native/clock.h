#ifndef LIFESIGN_CLOCK_H
#define LIFESIGN_CLOCK_H

#include <stdint.h>
#include <time.h>

#define NEVER INT64_MAX

static inline int64_t read_clock_ms(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* For the record. */
static inline int64_t wall_ms(void) { return read_clock_ms(CLOCK_REALTIME); }

/* For deadlines: setting the clock does not move it. */
static inline int64_t steady_ms(void) { return read_clock_ms(CLOCK_MONOTONIC); }

#endif
