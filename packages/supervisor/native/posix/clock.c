#include "system/clock.h"

#include <time.h>

static int64_t read_clock_ms(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

int64_t wall_ms(void) { return read_clock_ms(CLOCK_REALTIME); }

/* Time in suspend does not count. On macOS, CLOCK_MONOTONIC would count it. */
#ifdef CLOCK_UPTIME_RAW
int64_t monotonic_ms(void) { return read_clock_ms(CLOCK_UPTIME_RAW); }
#else
int64_t monotonic_ms(void) { return read_clock_ms(CLOCK_MONOTONIC); }
#endif

void sleep_microseconds(int count) { nanosleep(&(struct timespec){.tv_nsec = count * 1000L}, NULL); }
