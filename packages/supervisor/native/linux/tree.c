/* As a subreaper, the keeper becomes the parent of every orphan below it, so ancestry alone finds the whole tree. */
#define _DEFAULT_SOURCE /* for syscall() */

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "linux/proc.h"
#include "posix/tree.h"

const bool TREE_END_WAKES_KEEPER = true;

int tree_init(void) {
  /* A /proc from another PID namespace would pass strangers off as descendants. */
  char self[16] = "";
  if (readlink("/proc/self", self, sizeof self - 1) < 0 || atoi(self) != getpid()) return -1;
  return prctl(PR_SET_CHILD_SUBREAPER, 1L, 0L, 0L, 0L);
}

void tree_follow(const struct command *command) { (void)command; }

int64_t tree_start_ticks(pid_t pid) {
  struct process process;
  return proc_read(pid, &process) ? process.start_ticks : -1;
}

/* Moves the children of `parent` that belong to the job to the end of the first `members`, and returns their new count. */
static size_t gather_children(struct process *list, size_t count, size_t members, struct process parent, pid_t leader) {
  for (size_t i = members; i < count; i++) {
    struct process child = list[i];
    /* A child that is older than its parent was listed before the parent's PID was reused. */
    if (child.parent != parent.pid || child.start_ticks < parent.start_ticks) continue;
    if (child.group != leader && proc_is_independent(child.pid)) continue;
    list[i] = list[members];
    list[members++] = child;
  }
  return members;
}

/* The reaped command's process group, or -1. A PID is not reused while a group has that id, so if it is in use, the group is a stranger's. */
static pid_t group_unless_reused(pid_t leader) { return kill(leader, 0) < 0 && errno == ESRCH ? leader : -1; }

static bool has_child(void) {
  siginfo_t info;
  return waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
}

/* Every member descends from a child of the keeper, and a child stays visible until it is reaped: none can be missed. */
bool tree_remains(pid_t leader) {
  if (!has_child()) return false;
  size_t count, children = 0;
  struct process *list = proc_list(&count), self = {.pid = getpid()};
  if (!list) return true;
  for (size_t i = 0; i < count; i++) children += list[i].parent == self.pid;
  /* The keeper has a child, so if /proc lists none, that child is hidden and counts as a member. */
  bool remains = children == 0 || gather_children(list, count, 0, self, group_unless_reused(leader)) > 0;
  free(list);
  return remains;
}

/* The tree's processes, for the caller to free. */
static struct process *list_members(pid_t leader, size_t *members) {
  size_t count = 0;
  struct process *list = proc_list(&count), self = {.pid = getpid()};
  *members = list ? gather_children(list, count, 0, self, leader) : 0;
  for (size_t i = 0; i < *members; i++) *members = gather_children(list, count, *members, list[i], leader);
  return list;
}

bool tree_has_survivor(pid_t leader) {
  size_t members;
  struct process *list = list_members(group_unless_reused(leader), &members);
  bool found = false;
  for (size_t i = 0; i < members; i++) found |= !list[i].dying;
  free(list);
  return found;
}

/* A pidfd holds the process between the check of its identity and the signal. */
static void signal_process(struct process process, int signal) {
#if defined(SYS_pidfd_open) && defined(SYS_pidfd_send_signal)
  int handle = (int)syscall(SYS_pidfd_open, process.pid, 0);
  if (handle >= 0) {
    if (tree_start_ticks(process.pid) == process.start_ticks) syscall(SYS_pidfd_send_signal, handle, signal, NULL, 0);
    close(handle);
    return;
  }
#endif
  if (tree_start_ticks(process.pid) == process.start_ticks) kill(process.pid, signal);
}

/* Whether a process group holds a child of the keeper, which pins its id until the keeper reaps that child. */
static bool holds_child(pid_t group) {
  siginfo_t info;
  return group > 1 && group != getpgrp() && waitid(P_PGID, (id_t)group, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
}

void tree_signal(pid_t leader, bool leader_reaped, int signal) {
  if (leader_reaped) leader = group_unless_reused(leader);
  size_t members;
  struct process *list = list_members(leader, &members);

  /* A signal to a group also reaches a process that was forked after the list was made. */
  bool to_group = leader > 1 && (!leader_reaped || holds_child(leader));
  if (to_group) kill(-leader, signal);
  for (size_t i = 0; i < members; i++) {
    if (!to_group || list[i].group != leader) signal_process(list[i], signal);
    if (signal == SIGKILL && list[i].group != leader && holds_child(list[i].group)) kill(-list[i].group, signal);
  }
  free(list);
}
