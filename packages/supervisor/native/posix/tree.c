#include "posix/tree.h"

#include <signal.h>

void tree_terminate(int leader, bool leader_reaped, int signal) {
  tree_signal(leader, leader_reaped, signal ? signal : SIGTERM);
  /* A paused process would not handle the signal before its grace ran out. */
  tree_signal(leader, leader_reaped, SIGCONT);
}

void tree_terminate_leader(int leader, int signal) {
  if (leader > 1) kill(leader, signal ? signal : SIGTERM);
  /* The command may wait for its workers, so those are woken too. */
  tree_signal(leader, false, SIGCONT);
}

void tree_kill(int leader, bool leader_reaped) { tree_signal(leader, leader_reaped, SIGKILL); }
