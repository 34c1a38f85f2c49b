/*
 * The native keeper: one small parent for each job, with the contract in docs/keeper.md.
 * This folder holds the logic, in plain C. It reaches the operating system only through the headers in system/.
 */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "shared/loop.h"
#include "shared/request.h"
#include "system/events.h"
#include "system/files.h"
#include "system/starter.h"
#include "system/tree.h"

static bool create_files(struct job *job) {
  return folder_enter(job->arguments.folder) == 0 && report_reserve() == 0 && request_create() == 0 && events_create_lifeline() == 0 &&
         log_create(&job->log, (uint64_t)job->arguments.max_log_bytes) == 0;
}

/* Prepares all that a job needs, and answers the starter. Returns whether the answer was "ready". */
static bool prepare(struct job *job) {
  conditions_relax();
  starter_drop_inheritance();
  const char *refused = job->arguments.refused;
  if (refused) {
    starter_answer("error it does not know the argument %.*s\n", (int)strcspn(refused, "\n"), refused);
  } else if (tree_init() < 0) {
    starter_answer("error it cannot follow a process tree on this system\n");
  } else if (events_catch_signals() < 0 || !create_files(job)) {
    starter_answer("errno %d\n", errno);
  } else {
    starter_answer("ready%s\n", job->arguments.version == 1 ? "" : CAPABILITIES);
    return true;
  }
  return false;
}

int main(int argc, char **argv) {
  struct job job = {.report = {.start_ticks = UNKNOWN, .oom_kills = UNKNOWN}};
  if (!arguments_parse(&job.arguments, argc, argv)) {
    fputs(USAGE, stderr);
    return 2;
  }
  if (!prepare(&job)) return 1;
  /* The starter has either committed the start or died. Only job.json tells which. */
  starter_await_release();
  if (!file_exists("job.json")) return 0;

  if (job_start(&job)) {
    starter_disconnect();
    job_run(&job);
  }
  /* The log is complete before the exit record appears, and the record before the lifeline closes. */
  log_close(&job.log);
  return report_finish(&job.report) < 0;
}
