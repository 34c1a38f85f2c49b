#include "windows/win32.h"

#include "system/clock.h"

int64_t wall_ms(void) {
  const int64_t ms_from_1601_to_1970 = 11644473600000;
  FILETIME now;
  GetSystemTimePreciseAsFileTime(&now);
  return ticks_of(now) / TICKS_A_MS - ms_from_1601_to_1970;
}

/* As on Linux, time in sleep or hibernation does not count. */
int64_t monotonic_ms(void) {
  ULONGLONG ticks;
  QueryUnbiasedInterruptTime(&ticks);
  return (int64_t)(ticks / TICKS_A_MS);
}

/* A real sleep lasts up to 16 ms, so anything under a millisecond only yields the processor. */
void sleep_microseconds(int count) { Sleep((DWORD)(count / 1000)); }
