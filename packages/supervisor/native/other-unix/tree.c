/* For a Unix system with no folder of its own: the tree is the command's process group. */
#include <errno.h>
#include <signal.h>

#include "posix/tree.h"

const bool TREE_END_WAKES_KEEPER = false;

int tree_init(void) { return 0; }

void tree_follow(const struct command *command) { (void)command; }

int64_t tree_start_ticks(pid_t pid) {
  (void)pid;
  return -1;
}

/* A group's id cannot go to another process while the group has a member, and the keeper ends when it has none. */
bool tree_remains(pid_t leader) { return leader > 1 && (kill(-leader, 0) == 0 || errno == EPERM); }

bool tree_has_survivor(pid_t leader) { return tree_remains(leader); }

void tree_signal(pid_t leader, bool leader_reaped, int signal) {
  (void)leader_reaped;
  if (leader > 1) kill(-leader, signal);
}
