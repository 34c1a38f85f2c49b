/* The writer of a job's log. docs/log-format.md describes the files. */
#ifndef LIFESIGN_LOG_H
#define LIFESIGN_LOG_H

#include <stddef.h>
#include <stdint.h>

enum stream { STREAM_STDOUT, STREAM_STDERR };

struct segment {
  uint64_t start; /* the offset of its first byte in all that the job wrote */
  uint32_t size, payload;
  struct segment *next;
};

struct log {
  int counters, file;
  uint64_t cap, used, written, dropped_by_cap, dropped_by_failure;
  uint32_t segment_limit;
  struct segment *open;            /* the segment that `file` writes, or NULL */
  struct segment *oldest, *newest; /* the closed segments that the cap may delete */
};

/* Creates the folder "log" in the current one. Returns 0, or -1 with errno set. */
int log_create(struct log *log, uint64_t cap);

/* Never fails: what the disk refuses is counted as dropped. */
void log_write(struct log *log, enum stream stream, const char *bytes, size_t length);

void log_close(struct log *log);

#endif
