#include "posix/tree.h"

#include <signal.h>

void tree_terminate(int leader, bool leader_reaped) {
  tree_signal(leader, leader_reaped, SIGTERM);
  /* A paused process would not handle SIGTERM before its grace ran out. */
  tree_signal(leader, leader_reaped, SIGCONT);
}

void tree_kill(int leader, bool leader_reaped) { tree_signal(leader, leader_reaped, SIGKILL); }
