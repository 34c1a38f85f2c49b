/* The system's clocks. */
#ifndef LIFESIGN_SYSTEM_CLOCK_H
#define LIFESIGN_SYSTEM_CLOCK_H

#include <stdint.h>

/* A deadline that never comes. */
#define NEVER INT64_MAX

/* Epoch milliseconds, for the times in the report and the log. */
int64_t wall_ms(void);

/* Milliseconds for deadlines. Setting the system's time does not move this clock. */
int64_t monotonic_ms(void);

void sleep_microseconds(int count);

#endif
