#include "posix/tree.h"

#include <signal.h>
#include <termios.h>

#include "macos/tracker.h"

const bool TREE_END_WAKES_KEEPER = true;

int tree_init(void) { return tracker_open(); }

void tree_follow(const struct command *command) { tracker_begin(command); }

/* In whole seconds, as the probe has it. */
int64_t tree_start_ticks(int pid) {
  struct kinfo_proc row;
  return kernel_read(pid, &row) ? process_start(&row) / 1000000 : -1;
}

static bool has_member(bool exiting_counts) {
  const struct members *members = tracker_members();
  for (const struct member *member = members->list; member < members->list + members->count; member++) {
    if (member->scans_since_end == 0 && (exiting_counts || !member->exiting)) return true;
  }
  return false;
}

/* The tree is gone when two scans in a row find nobody: one alone can miss a child that is forked as it runs. */
bool tree_remains(int leader) {
  (void)leader;
  return tracker_scan(NEWCOMERS) != 0 || has_member(true) || tracker_scan(EVERYONE) != 0 || has_member(true);
}

bool tree_has_survivor(int leader) {
  (void)leader;
  return has_member(false);
}

void tree_signal(int leader, bool leader_reaped, int signal) {
  /* SIGCONT only wakes the paused during a stop, which is not worth asking every process for the mark. */
  tracker_scan(signal == SIGCONT ? NEWCOMERS : EVERYONE);
  const struct members *members = tracker_members();
  const struct member *end = members->list + members->count;

  /* Even a killed command cannot finish exiting while Ctrl-S holds back its terminal's output. A pipe refuses this harmlessly. */
  tcflow(members->command->output[0], TCOON);

  /* A signal to a group also reaches a process that was forked after the scan. A group keeps its id while it has a member. */
  bool to_group = !leader_reaped;
  for (const struct member *member = members->list; member < end; member++) to_group |= member->group == leader && member->scans_since_end <= 1;
  if (to_group && leader > 1) kill(-leader, signal);
  for (const struct member *member = members->list; member < end; member++) {
    struct kinfo_proc row;
    if (member->scans_since_end > 0 || (to_group && member->group == leader)) continue;
    if (!kernel_read(member->pid, &row) || process_start(&row) != member->start) continue;
    kill(member->pid, signal);
    if (signal == SIGKILL && row.kp_eproc.e_pgid > 1) kill(-row.kp_eproc.e_pgid, signal);
  }
}
