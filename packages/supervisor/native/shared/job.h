/* All that the keeper holds about its job. */
#ifndef LIFESIGN_JOB_H
#define LIFESIGN_JOB_H

#include "shared/arguments.h"
#include "shared/interactive/server.h"
#include "shared/leftovers.h"
#include "shared/log.h"
#include "shared/report.h"
#include "system/command.h"

struct job {
  struct arguments arguments;
  struct command_setup setup;
  struct command command;
  struct terminal terminal;
  struct server *server; /* NULL unless the job has a terminal or an open input */
  struct log log;
  struct report report;
  bool left_survivors; /* the command of a job that keeps its children has exited, and others lived on */
  struct leftovers leftovers;
  int64_t oom_kills_before;
  int64_t terminate_at, kill_at; /* on the monotonic clock */
  bool rest_awaits_stop; /* a stop has asked only the command to end so far */
};

#endif
