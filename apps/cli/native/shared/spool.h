/* Writes a tool call to the spool, where every reader looks. docs/agents.md has the record's format. */
#ifndef LIFESIGN_HOOK_SPOOL_H
#define LIFESIGN_HOOK_SPOOL_H

#include <time.h>

#include "shared/fields.h"
#include "shared/turn.h"

struct call {
  struct timespec at;
  const char *agent_kind;
  const char *event; /* from the command line; empty if that has none */
  const struct turn *turn;
  const struct fields *fields;
};

/* False once so many events wait that the full hook should store them. */
bool spool_has_room(const char *home);

/* False, with nothing left behind, if the record could not be written. */
bool spool_write(const char *home, const struct call *call);

#endif
