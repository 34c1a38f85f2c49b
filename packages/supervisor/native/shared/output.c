#include "shared/output.h"

#include "system/clock.h"
#include "system/events.h"
#include "system/files.h"

/* Half of what a pipe holds. A busy job touches every page of this buffer, and those pages then stay in the keeper's memory. */
enum { CHUNK = 32768 };
/* More than a pipe can hold, so only a writer from outside the tree is cut short. */
enum { DRAIN_BYTES = 16 << 20 };
enum { FLOOD_READS = 1000, FLOOD_PAUSE_MICROSECONDS = 100 };

/* A terminal gives at most 4 kB a read. After a read of this size, more is likely to be there. */
enum { LARGE_READ = 1024 };

_Static_assert(2 + SERVER_WATCHES <= (int)MAX_WATCHES, "events_wait must take both outputs and all that the server watches");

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
  for (ptrdiff_t last = length; job->setup.terminal && last >= LARGE_READ && length < CHUNK;) {
    last = stream_read(*source, chunk + length, (size_t)(CHUNK - length));
    if (last > 0) length += last;
  }
  if (job->server) server_show_output(job->server, chunk, (size_t)length);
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
    struct watch watches[MAX_WATCHES];
    for (int i = 0; i < 2; i++) watches[i] = (struct watch){.stream = job->command.output[i], .wants_read = true};
    int64_t wake_at = deadline;
    size_t count = 2 + (job->server ? server_watch(job->server, watches + 2, &wake_at) : 0);
    bool has_event = events_wait(watches, count, wake_at);
    size_t copied = watches[0].readable ? copy_chunk(job, STREAM_STDOUT) : 0;
    if (watches[1].readable) copied += copy_chunk(job, STREAM_STDERR);
    if (job->server) server_serve(job->server, watches + 2);
    if (has_event) return;
    /* A terminal is never paused for, since that would delay the echo of a key. */
    if (!job->setup.terminal) pause_in_flood(&flood, copied);
  }
}

void output_drain(struct job *job) {
  command_end_output(&job->command, job->setup.terminal);
  for (enum stream stream = STREAM_STDOUT; stream <= STREAM_STDERR; stream++) {
    for (size_t total = 0, length; total < DRAIN_BYTES && (length = copy_chunk(job, stream)) > 0;) total += length;
    if (job->command.output[stream] >= 0) job->report.output_held_open = true;
  }
}
