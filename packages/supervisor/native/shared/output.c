#include "shared/output.h"

#include "system/clock.h"
#include "system/events.h"
#include "system/files.h"

/* Half of what a pipe holds. A busy job touches every page of this buffer, and those pages then stay in the keeper's memory. */
enum { CHUNK = 32768 };
/* More than a pipe can hold, so only a writer from outside the tree is cut short. */
enum { DRAIN_BYTES = 16 << 20 };
enum { FLOOD_READS = 1000, FLOOD_PAUSE_MICROSECONDS = 100 };

struct flood {
  int reads; /* in a row, with no pause between them */
  int64_t last_read_at;
};

/* Copies one chunk and returns its size. A stream that has ended is closed. */
static size_t copy_chunk(struct job *job, enum stream stream) {
  static char chunk[CHUNK];
  int *source = &job->command.output[stream];
  if (*source < 0) return 0;
  ptrdiff_t length = stream_read(*source, chunk, sizeof chunk);
  if (length == STREAM_ENDED) {
    file_close(*source);
    *source = -1;
  }
  if (length <= 0) return 0;
  log_write(&job->log, stream, chunk, (size_t)length);
  return (size_t)length;
}

/*
 * A job that floods its pipe with small writes wakes the keeper for each one, which slows the job. A short pause lets
 * the writes gather. Ordinary output never causes a pause, so the order of its two streams stays as exact as it can be.
 */
static void pause_in_flood(struct flood *flood, size_t copied) {
  int64_t now = monotonic_ms();
  flood->reads = now - flood->last_read_at > 1 ? 0 : flood->reads + (flood->reads < FLOOD_READS);
  flood->last_read_at = now;
  if (flood->reads == FLOOD_READS && copied < CHUNK / 4) sleep_microseconds(FLOOD_PAUSE_MICROSECONDS);
}

void output_copy_until(struct job *job, int64_t deadline) {
  for (struct flood flood = {0, 0}; monotonic_ms() < deadline;) {
    struct watch watches[] = {{.stream = job->command.output[STREAM_STDOUT]}, {.stream = job->command.output[STREAM_STDERR]}};
    bool has_event = events_wait(watches, 2, deadline);
    size_t copied = watches[0].readable ? copy_chunk(job, STREAM_STDOUT) : 0;
    if (watches[1].readable) copied += copy_chunk(job, STREAM_STDERR);
    if (has_event) return;
    pause_in_flood(&flood, copied);
  }
}

void output_drain(struct job *job) {
  for (enum stream stream = STREAM_STDOUT; stream <= STREAM_STDERR; stream++) {
    for (size_t total = 0, length; total < DRAIN_BYTES && (length = copy_chunk(job, stream)) > 0;) total += length;
    if (job->command.output[stream] >= 0) job->report.output_held_open = true;
  }
}
