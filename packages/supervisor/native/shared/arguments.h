/* The keeper's command line. docs/keeper.md describes its versions. */
#ifndef LIFESIGN_ARGUMENTS_H
#define LIFESIGN_ARGUMENTS_H

#include <stdbool.h>
#include <stdint.h>

#include "system/conditions.h"
#include "system/terminal.h"

struct arguments {
  int version;
  const char *folder, *oom_counter;
  int64_t timeout_ms, grace_ms, max_log_bytes;
  bool keep_children;
  int stop_signal;      /* what asks the job to end, or 0 for the usual one */
  bool stop_main_first; /* the rest of the tree is asked only once the command has exited */
  struct conditions conditions;
  enum { INPUT_EMPTY, INPUT_FILE, INPUT_PIPE, INPUT_TERMINAL } input;
  const char *input_file;
  struct terminal_size size;
  const char *refused; /* the first key=value argument that this keeper does not know or cannot read, or NULL */
};

extern const char USAGE[];

/* What follows "ready" in the answer to version 2: the name of each thing that this keeper can do, after a space. Each system's main.c has it. */
extern const char CAPABILITIES[];

/* Returns false if the positional arguments are wrong. */
bool arguments_parse(struct arguments *arguments, int count, char **words);

#endif
