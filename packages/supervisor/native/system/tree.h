/* A job's processes. Each system's tree.c says how far it follows them. */
#ifndef LIFESIGN_SYSTEM_TREE_H
#define LIFESIGN_SYSTEM_TREE_H

#include <stdbool.h>
#include <stdint.h>

/* Whether the end of the tree's last process always wakes the keeper. If not, the keeper has to poll. */
extern const bool TREE_END_WAKES_KEEPER;

/* Call before the command is created. Returns 0, or -1 if this system cannot follow a tree as promised. */
int tree_init(void);

/* A process's start time, which tells it from a later process with the same PID; or -1 where it cannot be read. */
int64_t tree_start_ticks(int pid);

/* Whether any process is left once the command, `leader`, has been reaped. */
bool tree_remains(int leader);

/* Whether any process that is left is not already dying. */
bool tree_has_survivor(int leader);

/* Asks every process of the tree to end, with `signal` or, if that is 0, in the usual way. */
void tree_terminate(int leader, bool leader_reaped, int signal);

/* The same for the command alone, which must not have been reaped. */
void tree_terminate_leader(int leader, int signal);

/* Ends every process of the tree by force. */
void tree_kill(int leader, bool leader_reaped);

#endif
