#include "shared/report.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "system/files.h"

enum { REPORT_VERSION = 1, RESERVE_BYTES = 4096 };

static const char *const STEP_NAMES[] = {[STEP_RECORD] = "record", [STEP_CWD] = "cwd", [STEP_EXEC] = "exec"};

/* With every number at its longest, a report takes under 500 bytes, and the list of unrestored conditions under 450. */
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

static void add_unrestored(struct text *text, const struct conditions *conditions, struct unrestored unrestored) {
  add(text, ",\"unrestored\":[%s", unrestored.nice ? "\"nice\"" : "");
  bool first = !unrestored.nice;
  for (int i = 0; i < conditions->limit_count; i++) {
    if (!(unrestored.limits & 1u << i)) continue;
    add(text, "%s\"limit.%.*s\"", first ? "" : ",", conditions->limits[i].name_length, conditions->limits[i].argument);
    first = false;
  }
  add(text, "]");
}

static void format(const struct report *r, struct text *text) {
  text->length = 0;
  add(text, "{\"version\":%d", REPORT_VERSION);
  if (field(text, "process", r->pid)) {
    add(text, "{\"pid\":%d", r->pid);
    if (field(text, "start", r->start_ticks != UNKNOWN)) add(text, "\"%" PRId64 "\"", r->start_ticks);
    add(text, "}");
  }
  if (field(text, "startedAt", r->started_at)) add(text, "%" PRId64, r->started_at);
  if (field(text, "startError", r->start_failed)) {
    add(text, "{\"step\":\"%s\",\"errno\":%d}", STEP_NAMES[r->start_failure.step], r->start_failure.error);
  }
  if (field(text, "stop", r->stop_cause)) add(text, "{\"cause\":\"%s\",\"at\":%" PRId64 "}", r->stop_cause, r->stop_at);
  if (field(text, "exit", r->exited)) {
    add(text, "{\"at\":%" PRId64, r->exit_at);
    if (field(text, "code", r->exit.code >= 0)) add(text, "%" PRId64, r->exit.code);
    if (field(text, "signal", r->exit.signal >= 0)) add(text, "%d", r->exit.signal);
    add(text, "}");
  }
  if (field(text, "endedAt", r->ended_at)) add(text, "%" PRId64, r->ended_at);
  if (field(text, "oomKills", r->oom_kills != UNKNOWN)) add(text, "%" PRId64, r->oom_kills);
  if (field(text, "usage", r->usage.peak_memory_bytes)) {
    add(text, "{\"peakMemoryBytes\":%" PRId64 ",\"cpuMs\":%" PRId64 "}", r->usage.peak_memory_bytes, r->usage.cpu_ms);
  }
  if (r->unrestored.nice || r->unrestored.limits) add_unrestored(text, r->conditions, r->unrestored);
  if (r->leftover_kill.signal) add(text, ",\"leftoverKilled\":{\"signal\":%d,\"at\":%" PRId64 "}", r->leftover_kill.signal, r->leftover_kill.at);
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

int report_publish(void) { return file_rename("state.json.draft", "state.json"); }

int report_save(const struct report *report) { return report_draft(report) < 0 ? -1 : report_publish(); }

int report_finish(const struct report *report) {
  struct text text;
  format(report, &text);
  int file = file_open("exit.reserve");
  if (file < 0) return -1;
  bool written = file_write_at(file, 0, text.bytes, text.length) == 0 && file_truncate(file, text.length) == 0 && file_sync(file) == 0;
  file_close(file);
  return written ? file_rename("exit.reserve", "exit.json") : -1;
}
