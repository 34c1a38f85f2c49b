/* Decides whether the processes that a command left behind were killed, for a job that keeps its children. */
#ifndef LIFESIGN_LEFTOVERS_H
#define LIFESIGN_LEFTOVERS_H

#include "shared/report.h"

/* The latest end of one kind. Its time on the monotonic clock is 0 if there was none. */
struct leftover_end {
  int64_t seen_at;
  struct leftover_kill kill;
};

struct leftovers {
  struct leftover_end exited, asked, forced;
};

void leftovers_note(struct leftovers *leftovers, struct child_exit exit);

/* Call when the tree is gone. The signal is 0 unless a kill ended the job. */
struct leftover_kill leftovers_verdict(const struct leftovers *leftovers);

#endif
