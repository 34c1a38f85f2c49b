/* The turn file, which the full hook keeps for an agent while that works. docs/agents.md has its format. */
#ifndef LIFESIGN_HOOK_TURN_H
#define LIFESIGN_HOOK_TURN_H

#include <stdbool.h>
#include <sys/types.h>

/* The lists are words with a space between them. */
struct turn {
  pid_t agent;
  pid_t lineage;             /* the agent's child that this hook descends from, or is */
  const char *fields;        /* the payload's fields to record */
  const char *event_field;   /* the field that names the event; empty if the command line does */
  const char *events;        /* the events that may be recorded */
  const char *tool_field;    /* the field that names the tool */
  const char *asking_tools;  /* the tools whose calls the full hook must see */
  const char *conversations; /* the conversations that work; empty if the process has only one */
  const char *origin;        /* JSON to copy into each record */
};

/* Finds the turn file of the ancestor that runs this hook. False if it has none. */
bool turn_find(const char *home, const char *agent_kind, struct turn *turn);

#endif
