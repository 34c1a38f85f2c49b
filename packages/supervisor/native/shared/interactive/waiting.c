#include "shared/interactive/waiting.h"

#include <inttypes.h>

#include "shared/text.h"
#include "system/clock.h"
#include "system/files.h"

/* The delay doubles. After the last one, the keeper goes on inspecting only a job that is computing. */
enum { FIRST_DELAY_MS = 100, LAST_DELAY_MS = 400, WHILE_RUNNING_MS = 1000 };
/* Input takes a moment to wake its reader, which until then still looks blocked. */
enum { INPUT_ARRIVES_MS = 20 };
enum { MAX_RETRIES = 3, RECORD_BYTES = 2048 };

static int write_record(struct waiting *waiting, const struct sleeper *sleepers, int count) {
  char record[RECORD_BYTES] = {0};
  struct text text = TEXT_IN(record);
  text_add(&text, "%" PRIu64 " %" PRId64 " %" PRIu64 " %" PRId64, ++waiting->serial, waiting->since, waiting->offset, waiting->typed_at);
  for (int i = 0; i < count; i++) text_add(&text, " %d:%" PRIu64, sleepers[i].id, sleepers[i].switches);
  text_add(&text, "\n");
  return file_write_at(waiting->file, 0, record, sizeof record);
}

/* The record lies in a folder of its own, so that watchers of the job's folder hear only of a change in "waiting". */
static void publish(struct waiting *waiting, bool reading, uint64_t offset, const struct sleeper *sleepers, int count) {
  bool changed = reading != (waiting->since != 0);
  if (changed) {
    waiting->since = reading ? wall_ms() : 0;
    waiting->offset = reading ? offset : 0;
  }
  write_record(waiting, sleepers, count);
  if (changed && reading) write_file("waiting", "", 0);
  if (changed && !reading) file_delete("waiting");
}

int waiting_create(struct waiting *waiting) {
  *waiting = (struct waiting){.file = file_create("terminal/inspection"), .inspect_at = NEVER};
  return waiting->file < 0 ? -1 : write_record(waiting, NULL, 0);
}

void waiting_clear(struct waiting *waiting) {
  if (waiting->since) publish(waiting, false, 0, NULL, 0);
}

void waiting_note_activity(struct waiting *waiting, bool is_input) {
  int64_t now = monotonic_ms();
  waiting_clear(waiting);
  if (is_input) waiting->input_at = now;
  waiting->delay_ms = FIRST_DELAY_MS;
  /* An inspection that a reader asked for is not put off. */
  if (waiting->inspect_at != 0) waiting->inspect_at = now + FIRST_DELAY_MS;
}

void waiting_request(struct waiting *waiting) { waiting->inspect_at = 0; }

void waiting_inspect_if_due(struct waiting *waiting, const struct terminal *terminal, uint64_t offset, bool awaits_answer) {
  int64_t now = monotonic_ms();
  if (now < waiting->inspect_at) return;
  struct inspection inspection;
  terminal_inspect(terminal, &inspection);
  /* The prompt may still be on its way to the log. If so, the keeper copies it first, and inspects again. */
  bool prompt_pending = inspection.reading && terminal_has_output(terminal);
  if (prompt_pending && waiting->retries++ < MAX_RETRIES) {
    waiting->inspect_at = 0;
    return;
  }
  waiting->retries = 0;
  bool too_early = prompt_pending || awaits_answer || now - waiting->input_at < INPUT_ARRIVES_MS;
  bool reading = inspection.reading && !too_early;
  publish(waiting, reading, offset, inspection.sleepers, too_early ? 0 : inspection.count);

  /* An inspection on request does not use up those that follow activity. */
  if (waiting->inspect_at != 0) waiting->delay_ms *= 2;
  if (reading) waiting->delay_ms = 2 * LAST_DELAY_MS;
  if (waiting->delay_ms <= LAST_DELAY_MS) waiting->inspect_at = now + waiting->delay_ms;
  else waiting->inspect_at = inspection.running && !reading ? now + WHILE_RUNNING_MS : NEVER;
  if (waiting->delay_ms > LAST_DELAY_MS) waiting->delay_ms = 2 * LAST_DELAY_MS;
}
