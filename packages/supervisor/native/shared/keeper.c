/*
 * The native keeper: one small parent for each job, with the contract in docs/keeper.md.
 * This folder holds the logic, in plain C. It reaches the operating system only through the headers in system/.
 */
#include "shared/keeper.h"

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

/* Opens the command's input, and sets `typed` to the stream on which the keeper writes it, if it does. */
static bool open_input(struct job *job, int *typed) {
  int ends[2] = {-1, -1};
  bool opened = true;
  job->setup = (struct command_setup){.conditions = &job->arguments.conditions};
  switch (job->arguments.input) {
    case INPUT_EMPTY: break;
    case INPUT_FILE: opened = (ends[0] = input_file_open(job->arguments.input_file)) >= 0; break;
    case INPUT_PIPE: opened = input_pipe_create(ends) == 0; break;
    case INPUT_TERMINAL:
      opened = terminal_open(&job->terminal, job->arguments.size) == 0;
      job->setup.terminal = &job->terminal;
      ends[1] = job->terminal.control;
  }
  job->setup.input = ends[0];
  *typed = ends[1];
  return opened;
}

/* Prepares all that a job needs, and answers the starter. Returns whether the answer was "ready". */
static bool prepare(struct job *job) {
  conditions_relax();
  starter_drop_inheritance();
  const char *refused = job->arguments.refused;
  int typed;
  if (refused) {
    starter_answer("error it does not know the argument %.*s\n", (int)strcspn(refused, "\n"), refused);
  } else if (tree_init() < 0) {
    starter_answer("error it cannot follow a process tree on this system\n");
  } else if (events_catch_signals() < 0 || !create_files(job)) {
    starter_answer("errno %d\n", errno);
  } else if (!open_input(job, &typed)) {
    starter_answer("error it cannot open %s: %s\n", job->setup.terminal ? "a terminal" : "the job's input", strerror(errno));
  } else if (typed >= 0 && !(job->server = server_create(typed, job->setup.terminal, job->arguments.size, &job->log))) {
    starter_answer("errno %d\n", errno);
  } else {
    starter_answer("ready%s%s\n", job->arguments.version == 1 ? "" : CAPABILITIES, starter_facts());
    return true;
  }
  return false;
}

/* Runs the job to its end. Returns whether that end was recorded. */
static bool keep(struct job *job) {
  if (job_start(job)) {
    starter_disconnect();
    job_run(job);
  }
  /* The log is complete before the exit record appears, and the record before the socket and the lifeline close. */
  log_close(&job->log);
  return report_finish(&job->report) == 0;
}

int keeper_main(int count, char **words) {
  struct job job = {.report = {.start_ticks = UNKNOWN, .oom_kills = UNKNOWN}};
  if (!arguments_parse(&job.arguments, count, words)) {
    fputs(USAGE, stderr);
    return 2;
  }
  if (!prepare(&job)) return 1;
  /* The starter has either committed the start or died. Only job.json tells which. */
  starter_await_release();
  bool failed = file_exists("job.json") && !keep(&job);
  if (job.server) server_destroy(job.server);
  return failed;
}
