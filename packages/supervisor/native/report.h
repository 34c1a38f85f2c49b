/* What the keeper saw, and the files in the current folder that hold it. docs/keeper.md describes them. */
#ifndef LIFESIGN_REPORT_H
#define LIFESIGN_REPORT_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#define FORMAT_VERSION "1"
#define UNKNOWN (-1)

/* A zero, a NULL or an UNKNOWN is written as null. */
struct report {
  pid_t pid;
  int64_t start_ticks, started_at;
  const char *failed_step;
  int start_errno;
  const char *stop_cause;
  int64_t stop_at;
  bool exited;
  int wait_status;
  int64_t exit_at, ended_at, oom_kills, peak_memory, cpu_ms;
  bool output_held_open;
};

/* Each returns 0, or -1 with errno set. */

/* Takes the space that the exit record will need, so that a full disk cannot lose it. */
int report_reserve(void);

/* Writes the next state.json without showing it, so that showing it needs no space. */
int report_draft(const struct report *report);
int report_publish(void);
int report_save(const struct report *report);

int report_finish(const struct report *report);

#endif
