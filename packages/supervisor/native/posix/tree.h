/* What each Unix system adds to system/tree.h. */
#ifndef LIFESIGN_POSIX_TREE_H
#define LIFESIGN_POSIX_TREE_H

#include "system/tree.h"

/* Sends a signal to every process of the tree. */
void tree_signal(int leader, bool leader_reaped, int signal);

#endif
