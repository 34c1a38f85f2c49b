/*
 * Notices when the job is blocked reading its terminal, and says so in the files "waiting" and "terminal/inspection".
 * The kernel gives no event for that, so the keeper inspects the job a few times after each output or input, and when a reader asks.
 */
#ifndef LIFESIGN_WAITING_H
#define LIFESIGN_WAITING_H

#include "system/terminal.h"

struct waiting {
  int file;
  uint64_t serial;
  int64_t since; /* epoch milliseconds, or 0 if the job is not known to wait */
  uint64_t offset;
  int64_t typed_at; /* as in the input queue */
  int64_t inspect_at, delay_ms, input_at; /* on the monotonic clock */
  int retries;
};

/* Returns 0, or -1 with errno set. */
int waiting_create(struct waiting *waiting);

/* Output or input ends a wait. */
void waiting_note_activity(struct waiting *waiting, bool is_input);

/* Makes an inspection due at once. */
void waiting_request(struct waiting *waiting);

/* `offset` is the end of the log. `awaits_answer`: the job has asked its terminal something, and so does not wait for a person. */
void waiting_inspect_if_due(struct waiting *waiting, const struct terminal *terminal, uint64_t offset, bool awaits_answer);

/* Records that the job does not wait. */
void waiting_clear(struct waiting *waiting);

#endif
