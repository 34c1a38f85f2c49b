/* What each Unix system adds to system/tree.h. */
#ifndef LIFESIGN_POSIX_TREE_H
#define LIFESIGN_POSIX_TREE_H

#include "system/command.h"
#include "system/tree.h"

/* Called while the command is still held, for a system that has to watch it from the start. `command` outlives the tree. */
void tree_follow(const struct command *command);

/* Sends a signal to every process of the tree. */
void tree_signal(int leader, bool leader_reaped, int signal);

#endif
