/* The command's own process. It is created held, so that it can be recorded before it runs. */
#ifndef LIFESIGN_SYSTEM_COMMAND_H
#define LIFESIGN_SYSTEM_COMMAND_H

#include <stdbool.h>
#include <stdint.h>

#include "system/conditions.h"
#include "system/terminal.h"

enum start_step { STEP_RECORD, STEP_CWD, STEP_EXEC };

struct start_failure {
  enum start_step step;
  int error;
};

/* What the command is given, besides the file "launch". */
struct command_setup {
  const struct conditions *conditions;
  const struct terminal *terminal; /* its controlling terminal and all three standard streams, or NULL */
  int input;                       /* without a terminal: its input, which command_create closes; or -1 for an empty one */
};

struct command {
  int pid;
  int output[2];         /* the keeper's ends of stdout and stderr, which do not block. A terminal has only the first */
  int release, failures; /* the system's means to let the held process run, and to hear that it could not */
  struct unrestored unrestored; /* known once the command runs */
};

enum exit_manner {
  EXITED,
  ASKED_TO_END,  /* by SIGTERM, SIGINT or SIGHUP */
  LOST_ITS_PIPE, /* by SIGPIPE, which is how a pipeline ordinarily ends */
  FORCED_TO_END, /* by any other signal */
};

/* How a child of the keeper ended. One of `code` and `signal` is -1. */
struct child_exit {
  int pid;
  int64_t code;
  int signal;
  enum exit_manner manner;
};

struct usage {
  int64_t peak_memory_bytes, cpu_ms;
};

/* Creates the process for the command in the file "launch", and holds it. Returns false with the failure filled in. */
bool command_create(struct command *command, struct command_setup setup, struct start_failure *failure);

/* Lets the held process run the command. Returns false, with the failure filled in and the process gone, if it could not. */
bool command_release(struct command *command, struct start_failure *failure);

/* Ends the held process without running the command. */
void command_abandon(struct command *command);

/* Collects one child that has ended, without waiting. Returns false if there is none. */
bool reap_child(struct child_exit *exit);

/* Call once the tree is gone. Reads of the output then give what is left, and its end, unless a stranger holds it open. */
void command_end_output(const struct command *command, const struct terminal *terminal);

/* What the collected children and their descendants used. Zeros where the system does not say. */
struct usage children_usage(void);

#endif
