#include "report.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "files.h"

enum { RESERVE_BYTES = 4096 };

/* A report with every number at its longest takes under half of this. */
struct text {
  char bytes[1024];
  size_t length;
};

static void add(struct text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

static void add(struct text *text, const char *format, ...) {
  va_list values;
  va_start(values, format);
  text->length += (size_t)vsnprintf(text->bytes + text->length, sizeof text->bytes - text->length, format, values);
  va_end(values);
}

/* Adds the key. Without a value it adds null too, and returns false. */
static bool field(struct text *text, const char *key, bool has_value) {
  add(text, ",\"%s\":%s", key, has_value ? "" : "null");
  return has_value;
}

static void format(const struct report *r, struct text *text) {
  text->length = 0;
  add(text, "{\"version\":" FORMAT_VERSION);
  if (field(text, "process", r->pid)) {
    add(text, "{\"pid\":%ld", (long)r->pid);
    if (field(text, "start", r->start_ticks != UNKNOWN)) add(text, "\"%" PRId64 "\"", r->start_ticks);
    add(text, "}");
  }
  if (field(text, "startedAt", r->started_at)) add(text, "%" PRId64, r->started_at);
  if (field(text, "startError", r->failed_step)) add(text, "{\"step\":\"%s\",\"errno\":%d}", r->failed_step, r->start_errno);
  if (field(text, "stop", r->stop_cause)) add(text, "{\"cause\":\"%s\",\"at\":%" PRId64 "}", r->stop_cause, r->stop_at);
  if (field(text, "exit", r->exited)) {
    int status = r->wait_status;
    add(text, "{\"at\":%" PRId64, r->exit_at);
    if (field(text, "code", WIFEXITED(status))) add(text, "%d", WEXITSTATUS(status));
    if (field(text, "signal", WIFSIGNALED(status))) add(text, "%d", WTERMSIG(status));
    add(text, "}");
  }
  if (field(text, "endedAt", r->ended_at)) add(text, "%" PRId64, r->ended_at);
  if (field(text, "oomKills", r->oom_kills != UNKNOWN)) add(text, "%" PRId64, r->oom_kills);
  if (field(text, "usage", r->peak_memory)) {
    add(text, "{\"peakMemoryBytes\":%" PRId64 ",\"cpuMs\":%" PRId64 "}", r->peak_memory, r->cpu_ms);
  }
  add(text, ",\"outputHeldOpen\":%s}\n", r->output_held_open ? "true" : "false");
}

int report_reserve(void) {
  char blank[RESERVE_BYTES];
  memset(blank, ' ', sizeof blank);
  return write_file("exit.reserve", blank, sizeof blank);
}

int report_draft(const struct report *report) {
  struct text text;
  format(report, &text);
  return write_file("state.json.draft", text.bytes, text.length);
}

int report_publish(void) { return rename("state.json.draft", "state.json"); }

int report_save(const struct report *report) { return report_draft(report) < 0 ? -1 : report_publish(); }

int report_finish(const struct report *report) {
  struct text text;
  format(report, &text);
  int file = open("exit.reserve", O_WRONLY | O_CLOEXEC);
  if (file < 0) return -1;
  bool written = overwrite(file, text.bytes, text.length) == 0 && ftruncate(file, (off_t)text.length) == 0 && fsync(file) == 0;
  close(file);
  return written ? rename("exit.reserve", "exit.json") : -1;
}
