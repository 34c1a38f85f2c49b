#include "shared/log.h"

#include <errno.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shared/little_endian.h"
#include "system/clock.h"
#include "system/files.h"

enum { HEADER = 12, MIN_SEGMENT = 4096, MAX_SEGMENT = 1 << 20, PATH_SIZE = 32, LOG_VERSION = 1 };

/* What a segment counts against the cap. A small file still takes a whole block. */
static uint64_t disk_size(uint64_t size) { return size > MIN_SEGMENT ? size : MIN_SEGMENT; }

static const char *segment_path(uint64_t start, char path[PATH_SIZE]) {
  snprintf(path, PATH_SIZE, "log/%016" PRIx64 ".seg", start);
  return path;
}

/* The counters are written twice, so that a reader can tell when its read overlapped a rewrite. */
static int save_counters(const struct log *log, bool closed) {
  unsigned char bytes[64];
  put_le(bytes, LOG_VERSION, 4);
  put_le(bytes + 4, closed, 4);
  put_le(bytes + 8, log->written, 8);
  put_le(bytes + 16, log->dropped_by_cap, 8);
  put_le(bytes + 24, log->dropped_by_failure, 8);
  memcpy(bytes + 32, bytes, 32);
  return file_write_at(log->counters, 0, bytes, sizeof bytes);
}

int log_create(struct log *log, uint64_t cap) {
  uint64_t limit = disk_size(cap / 16);
  *log = (struct log){.cap = cap, .file = -1, .segment_limit = limit < MAX_SEGMENT ? (uint32_t)limit : MAX_SEGMENT};
  if (folder_create("log") < 0) return -1;
  log->counters = file_create("log/counters");
  return log->counters < 0 ? -1 : save_counters(log, false);
}

static bool open_segment(struct log *log) {
  char path[PATH_SIZE];
  struct segment *segment = calloc(1, sizeof *segment);
  if (!segment) return false;
  segment->start = log->written;
  log->file = file_create(segment_path(segment->start, path));
  if (log->file < 0) free(segment);
  else log->open = segment;
  return log->file >= 0;
}

static void close_segment(struct log *log) {
  char path[PATH_SIZE];
  struct segment *segment = log->open;
  if (!segment) return;
  log->open = NULL;
  file_close(log->file);
  if (segment->size == 0) file_delete(segment_path(segment->start, path));
  else log->used += disk_size(segment->size);

  if (segment->size == 0 || log->used <= log->cap / 4) {
    free(segment); /* The first quarter of the log, its head, is never deleted, so it needs no entry in the list. */
    return;
  }
  if (log->oldest) log->newest->next = segment;
  else log->oldest = segment;
  log->newest = segment;
}

static bool drop_oldest(struct log *log) {
  char path[PATH_SIZE];
  struct segment *oldest = log->oldest;
  /* A segment that cannot be deleted fails the write, so that the cap holds. */
  if (!oldest || (file_delete(segment_path(oldest->start, path)) < 0 && errno != ENOENT)) return false;
  log->oldest = oldest->next;
  log->used -= disk_size(oldest->size);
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
  while (log->used + disk_size(size + HEADER + payload) > log->cap) {
    if (!drop_oldest(log)) return 0;
  }
  if (!log->open && !open_segment(log)) return 0;

  unsigned char header[HEADER] = {stream == STREAM_STDOUT ? 0xf1 : 0xf2};
  put_le(header + 1, payload, 3);
  put_le(header + 4, (uint64_t)wall_ms(), 8);
  /* One frame a call: a failure then tears only a frame that no reader has accepted. */
  if (file_append(log->file, (struct bytes){header, HEADER}, (struct bytes){bytes, payload}) < 0) return 0;
  log->open->size += HEADER + payload;
  log->open->payload += payload;
  log->written += payload;
  return payload;
}

void log_write(struct log *log, enum stream stream, const char *bytes, size_t length) {
  for (size_t done; length > 0 && (done = write_frame(log, stream, bytes, length)) > 0; length -= done) bytes += done;
  if (length == 0) return;
  /* If the torn frame cannot be cut off, readers ignore it. */
  if (log->open) file_truncate(log->file, log->open->size);
  close_segment(log);
  log->written += length;
  log->dropped_by_failure += length;
  save_counters(log, false);
}

void log_close(struct log *log) {
  if (log->open) file_sync(log->file);
  close_segment(log);
  save_counters(log, true);
  file_sync(log->counters);
  for (struct segment *next; log->oldest; log->oldest = next) {
    next = log->oldest->next;
    free(log->oldest);
  }
}
