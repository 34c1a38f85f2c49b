#include "shared/report.h"

#include <inttypes.h>
#include <string.h>

#include "shared/text.h"
#include "system/files.h"

enum { RESERVE_BYTES = 4096 };
/* With every number at its longest, a report takes under 500 bytes, and the list of unrestored conditions under 450. */
enum { REPORT_BYTES = 1024 };

static const char *const STEP_NAMES[] = {[STEP_RECORD] = "record", [STEP_CWD] = "cwd", [STEP_EXEC] = "exec"};

/* Adds the key. Without a value it adds null too, and returns false. */
static bool field(struct text *text, const char *key, bool has_value) {
  text_add(text, ",\"%s\":%s", key, has_value ? "" : "null");
  return has_value;
}

static void add_unrestored(struct text *text, const struct conditions *conditions, struct unrestored unrestored) {
  text_add(text, ",\"unrestored\":[%s", unrestored.nice ? "\"nice\"" : "");
  bool first = !unrestored.nice;
  for (int i = 0; i < conditions->limit_count; i++) {
    if (!(unrestored.limits & 1u << i)) continue;
    text_add(text, "%s\"limit.%.*s\"", first ? "" : ",", conditions->limits[i].name_length, conditions->limits[i].argument);
    first = false;
  }
  text_add(text, "]");
}

/* A reader of version 1 would call an exit code over 255, which only Windows has, damage. */
static int version_for(const struct report *report) { return report->exited && report->exit.code > 255 ? 2 : 1; }

static void format(const struct report *r, struct text *text) {
  text_add(text, "{\"version\":%d", version_for(r));
  if (field(text, "process", r->pid)) {
    text_add(text, "{\"pid\":%d", r->pid);
    if (field(text, "start", r->start_ticks != UNKNOWN)) text_add(text, "\"%" PRId64 "\"", r->start_ticks);
    text_add(text, "}");
  }
  if (field(text, "startedAt", r->started_at)) text_add(text, "%" PRId64, r->started_at);
  if (field(text, "startError", r->start_failed)) {
    text_add(text, "{\"step\":\"%s\",\"errno\":%d}", STEP_NAMES[r->start_failure.step], r->start_failure.error);
  }
  if (field(text, "stop", r->stop_cause)) text_add(text, "{\"cause\":\"%s\",\"at\":%" PRId64 "}", r->stop_cause, r->stop_at);
  if (field(text, "exit", r->exited)) {
    text_add(text, "{\"at\":%" PRId64, r->exit_at);
    if (field(text, "code", r->exit.code >= 0)) text_add(text, "%" PRId64, r->exit.code);
    if (field(text, "signal", r->exit.signal >= 0)) text_add(text, "%d", r->exit.signal);
    text_add(text, "}");
  }
  if (field(text, "endedAt", r->ended_at)) text_add(text, "%" PRId64, r->ended_at);
  if (field(text, "oomKills", r->oom_kills != UNKNOWN)) text_add(text, "%" PRId64, r->oom_kills);
  if (field(text, "usage", r->usage.peak_memory_bytes)) {
    text_add(text, "{\"peakMemoryBytes\":%" PRId64 ",\"cpuMs\":%" PRId64 "}", r->usage.peak_memory_bytes, r->usage.cpu_ms);
  }
  if (r->unrestored.nice || r->unrestored.limits) add_unrestored(text, r->conditions, r->unrestored);
  if (r->leftover_kill.signal) text_add(text, ",\"leftoverKilled\":{\"signal\":%d,\"at\":%" PRId64 "}", r->leftover_kill.signal, r->leftover_kill.at);
  text_add(text, ",\"outputHeldOpen\":%s}\n", r->output_held_open ? "true" : "false");
}

int report_reserve(void) {
  char blank[RESERVE_BYTES];
  memset(blank, ' ', sizeof blank);
  return write_file("exit.reserve", blank, sizeof blank);
}

int report_draft(const struct report *report) {
  char buffer[REPORT_BYTES];
  struct text text = TEXT_IN(buffer);
  format(report, &text);
  return write_file("state.json.draft", text.bytes, text.length);
}

int report_publish(void) { return file_rename("state.json.draft", "state.json"); }

int report_save(const struct report *report) { return report_draft(report) < 0 ? -1 : report_publish(); }

int report_finish(const struct report *report) {
  char buffer[REPORT_BYTES];
  struct text text = TEXT_IN(buffer);
  format(report, &text);
  int file = file_open("exit.reserve");
  if (file < 0) return -1;
  bool written = file_write_at(file, 0, text.bytes, text.length) == 0 && file_truncate(file, text.length) == 0 && file_sync(file) == 0;
  file_close(file);
  return written ? file_rename("exit.reserve", "exit.json") : -1;
}
