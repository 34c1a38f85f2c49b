/* What the keeper saw, and the files in the current folder that hold it. docs/keeper.md describes them. */
#ifndef LIFESIGN_REPORT_H
#define LIFESIGN_REPORT_H

#include <stdbool.h>
#include <stdint.h>

#include "system/command.h"

#define UNKNOWN (-1)

struct leftover_kill {
  int signal;
  int64_t at;
};

/* A zero, a NULL, an UNKNOWN or a part whose flag is false is written as null. */
struct report {
  int pid;
  int64_t start_ticks, started_at;
  bool start_failed;
  struct start_failure start_failure;
  const char *stop_cause;
  int64_t stop_at;
  bool exited;
  struct child_exit exit;
  int64_t exit_at, ended_at, oom_kills;
  struct usage usage;
  bool output_held_open;
  /* These are left out of the file when they are empty. */
  const struct conditions *conditions;
  struct unrestored unrestored;
  struct leftover_kill leftover_kill;
};

/* Each returns 0, or -1 with errno set. */

/* Takes the space that the exit record will need, so that a full disk cannot lose it. */
int report_reserve(void);

/* Writes the next state.json under another name. report_publish renames it, which needs no free space. */
int report_draft(const struct report *report);
int report_publish(void);

/* Drafts and publishes state.json. */
int report_save(const struct report *report);

/* Writes exit.json into the reserved space. */
int report_finish(const struct report *report);

#endif
