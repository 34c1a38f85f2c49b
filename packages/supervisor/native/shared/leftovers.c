#include "shared/leftovers.h"

#include "system/clock.h"

/* A server's workers follow it within this time. A process that ended earlier was a helper, which the job outlived. */
enum { FINAL_MS = 250 };

void leftovers_note(struct leftovers *leftovers, struct child_exit exit) {
  struct leftover_end end = {monotonic_ms(), {exit.signal, wall_ms()}};
  if (exit.manner == EXITED) leftovers->exited = end;
  if (exit.manner == ASKED_TO_END) leftovers->asked = end;
  if (exit.manner == FORCED_TO_END) leftovers->forced = end;
}

static bool is_final(struct leftover_end end) { return end.seen_at != 0 && monotonic_ms() - end.seen_at <= FINAL_MS; }

struct leftover_kill leftovers_verdict(const struct leftovers *leftovers) {
  if (is_final(leftovers->forced)) return leftovers->forced.kill;
  /* A server that exits by itself often sends SIGTERM to its helpers as it goes. */
  if (is_final(leftovers->asked) && !is_final(leftovers->exited)) return leftovers->asked.kill;
  return (struct leftover_kill){0, 0};
}
