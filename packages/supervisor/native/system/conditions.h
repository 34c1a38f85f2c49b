/* The conditions that a process inherits: its umask, niceness and resource limits. */
#ifndef LIFESIGN_SYSTEM_CONDITIONS_H
#define LIFESIGN_SYSTEM_CONDITIONS_H

#include <stdbool.h>
#include <stdint.h>

#define UNLIMITED UINT64_MAX

enum { MAX_LIMITS = 20, MAX_LIMIT_NAME = 12 };

struct limit {
  const char *argument; /* "NAME=SOFT:HARD", where the name has `name_length` characters */
  int name_length;
  uint64_t soft, hard;
};

/* What the command is to run under. It inherits the rest from the keeper's starter. */
struct conditions {
  bool has_umask, has_nice;
  int umask, nice, limit_count;
  struct limit limits[MAX_LIMITS];
};

/* The conditions that the system refused. The command got the nearest that it allows. */
struct unrestored {
  bool nice;
  uint32_t limits; /* one bit for each entry of conditions.limits */
};

/* Frees the keeper from its starter's umask, niceness and limits, as far as the system allows, and remembers them for the command. */
void conditions_relax(void);

/* For the command's process, just before it runs the command. */
struct unrestored conditions_apply(const struct conditions *conditions);

#endif
