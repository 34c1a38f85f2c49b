#pragma once
#include <time.h>

typedef unsigned char uuid_t[16];

/* In unistd.h on macOS. */
int gethostuuid(uuid_t id, const struct timespec *wait);
