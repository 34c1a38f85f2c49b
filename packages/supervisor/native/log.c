#include "log.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include "clock.h"
#include "files.h"

enum { HEADER = 12, MIN_SEGMENT = 4096, MAX_SEGMENT = 1 << 20, NAME_SIZE = 24, LOG_VERSION = 1 };

static void put_le(unsigned char *at, uint64_t value, int bytes) {
  for (int i = 0; i < bytes; i++) at[i] = (unsigned char)(value >> (8 * i));
}

/* A small file still takes a whole block. */
static uint64_t cost(uint64_t size) { return size > MIN_SEGMENT ? size : MIN_SEGMENT; }

static const char *name_of(uint64_t start, char name[NAME_SIZE]) {
  snprintf(name, NAME_SIZE, "%016" PRIx64 ".seg", start);
  return name;
}

/* The record stands twice, so that a reader can tell when it overlapped a rewrite. */
static int save_counters(const struct log *log, bool closed) {
  unsigned char bytes[64];
  put_le(bytes, LOG_VERSION, 4);
  put_le(bytes + 4, closed, 4);
  put_le(bytes + 8, log->written, 8);
  put_le(bytes + 16, log->dropped_by_cap, 8);
  put_le(bytes + 24, log->dropped_by_failure, 8);
  memcpy(bytes + 32, bytes, 32);
  return overwrite(log->counters, bytes, sizeof bytes);
}

int log_create(struct log *log, uint64_t cap) {
  uint64_t limit = cost(cap / 16);
  *log = (struct log){.cap = cap, .file = -1, .segment_limit = limit < MAX_SEGMENT ? (uint32_t)limit : MAX_SEGMENT};
  if (mkdir("log", 0700) < 0 || (log->folder = open("log", O_RDONLY | O_CLOEXEC)) < 0) return -1;
  log->counters = openat(log->folder, "counters", O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  return log->counters < 0 ? -1 : save_counters(log, false);
}

static bool open_segment(struct log *log) {
  char name[NAME_SIZE];
  struct segment *segment = calloc(1, sizeof *segment);
  if (!segment) return false;
  segment->start = log->written;
  log->file = openat(log->folder, name_of(segment->start, name), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (log->file < 0) free(segment);
  else log->open = segment;
  return log->file >= 0;
}

static void close_segment(struct log *log) {
  char name[NAME_SIZE];
  struct segment *segment = log->open;
  if (!segment) return;
  log->open = NULL;
  close(log->file);
  if (segment->size == 0) unlinkat(log->folder, name_of(segment->start, name), 0);
  else log->used += cost(segment->size);

  if (segment->size == 0 || log->used <= log->cap / 4) {
    free(segment); /* The head is never deleted, so it need not be remembered. */
    return;
  }
  if (log->oldest) log->newest->next = segment;
  else log->oldest = segment;
  log->newest = segment;
}

static bool drop_oldest(struct log *log) {
  char name[NAME_SIZE];
  struct segment *oldest = log->oldest;
  /* A segment that cannot be deleted fails the write, so that the cap holds. */
  if (!oldest || (unlinkat(log->folder, name_of(oldest->start, name), 0) < 0 && errno != ENOENT)) return false;
  log->oldest = oldest->next;
  log->used -= cost(oldest->size);
  log->dropped_by_cap += oldest->payload;
  free(oldest);
  save_counters(log, false);
  return true;
}

/* Writes as much as fits the segment and returns that count, or 0 on failure. */
static size_t write_frame(struct log *log, enum stream stream, const char *bytes, size_t length) {
  if (log->open && log->open->size + HEADER >= log->segment_limit) {
    close_segment(log);
    save_counters(log, false);
  }
  uint32_t size = log->open ? log->open->size : 0, room = log->segment_limit - size - HEADER;
  uint32_t payload = length < room ? (uint32_t)length : room;
  while (log->used + cost(size + HEADER + payload) > log->cap) {
    if (!drop_oldest(log)) return 0;
  }
  if (!log->open && !open_segment(log)) return 0;

  unsigned char header[HEADER] = {stream == STREAM_STDOUT ? 0xf1 : 0xf2};
  put_le(header + 1, payload, 3);
  put_le(header + 4, (uint64_t)wall_ms(), 8);
  /* One frame a call: a failure then tears only a frame that no reader has accepted. */
  struct iovec frame[] = {{header, HEADER}, {(void *)bytes, payload}};
  if (writev(log->file, frame, 2) != (ssize_t)payload + HEADER) return 0;
  log->open->size += HEADER + payload;
  log->open->payload += payload;
  log->written += payload;
  return payload;
}

void log_write(struct log *log, enum stream stream, const char *bytes, size_t length) {
  for (size_t done; length > 0 && (done = write_frame(log, stream, bytes, length)) > 0; length -= done) bytes += done;
  if (length == 0) return;
  if (log->open && ftruncate(log->file, log->open->size) < 0) {
    /* Readers ignore a torn last frame. */
  }
  close_segment(log);
  log->written += length;
  log->dropped_by_failure += length;
  save_counters(log, false);
}

void log_close(struct log *log) {
  if (log->open) fsync(log->file);
  close_segment(log);
  save_counters(log, true);
  fsync(log->counters);
  for (struct segment *next; log->oldest; log->oldest = next) {
    next = log->oldest->next;
    free(log->oldest);
  }
}
