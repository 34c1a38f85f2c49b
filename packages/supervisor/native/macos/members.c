#include "macos/members.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/proc.h>
#include <unistd.h>

#include "system/clock.h"

/* A child that is forked during one listing shows only in the next, and its parent may have ended by then. */
enum { SCANS_KEPT_AFTER_END = 2 };
/* An ended member's PID, group and session are trusted for too short a time for PIDs to wrap and reuse the numbers. */
enum { TRUSTED_AFTER_END_MS = 5000 };
/* A process has its start time a moment before it can be listed. */
enum { START_SLACK_MICROSECONDS = 1000000 };

static bool add_member(struct members *members, struct member member) {
  if (members->count == members->room) {
    struct member *larger = realloc(members->list, (2 * members->room + 8) * sizeof *larger);
    if (!larger) return false;
    members->list = larger;
    members->room = 2 * members->room + 8;
  }
  members->list[members->count++] = member;
  return true;
}

void members_begin(struct members *members, const struct command *command) {
  char folder[PATH_MAX] = "/";
  struct kinfo_proc row;
  pid_t pid = command->pid;
  int64_t start = kernel_read(pid, &row) ? process_start(&row) : 0;
  *members = (struct members){.command = command, .command_start = start, .last_scan_at = start};
  snprintf(members->mark, sizeof members->mark, "LIFESIGN_JOB=%.12s", getcwd(folder, sizeof folder) ? strrchr(folder, '/') + 1 : "unknown");
  /* The command takes a session of its own before it runs, though it may not have done so yet. */
  add_member(members, (struct member){.pid = pid, .group = pid, .session = pid, .start = start, .unique_id = process_unique_ids(pid).own});
}

/* One listing of the system's processes, sorted by PID. A row's state becomes TAKEN once it is settled. */
struct listing {
  struct kinfo_proc *rows;
  size_t count;
};

enum { TAKEN = 0 };

static int compare_pids(const void *first, const void *second) {
  return ((const struct kinfo_proc *)first)->kp_proc.p_pid - ((const struct kinfo_proc *)second)->kp_proc.p_pid;
}

static struct kinfo_proc *find_row(struct listing listing, pid_t pid) {
  struct kinfo_proc key = {.kp_proc.p_pid = pid};
  return bsearch(&key, listing.rows, listing.count, sizeof key, compare_pids);
}

static void take_row(struct member *member, struct kinfo_proc *row) {
  pid_t session = getsid(member->pid);
  if (session > 0) member->session = session;
  member->parent = row->kp_eproc.e_ppid;
  member->group = row->kp_eproc.e_pgid;
  member->end_seen_at = monotonic_ms();
  member->exiting = row->kp_proc.p_flag & P_WEXIT;
  member->scans_since_end = row->kp_proc.p_stat == SZOMB;
  row->kp_proc.p_stat = TAKEN;
}

/* Keepers and the daemon lead groups of their own, which spares most members the question. */
static bool is_independent(const struct members *members, const struct kinfo_proc *row) {
  pid_t pid = row->kp_proc.p_pid;
  return pid == row->kp_eproc.e_pgid && pid != members->command->pid && process_is_independent(row);
}

/* Updates the members from the listing. It drops those that ended long enough ago, or have become independent. */
static void refresh(struct members *members, struct listing listing) {
  size_t kept = 0;
  for (size_t i = 0; i < members->count; i++) {
    struct member member = members->list[i];
    struct kinfo_proc *row = find_row(listing, member.pid);
    /* A PID is not reused while a group or a session has it as its id, so nothing more can be found through this member. */
    if (row && (process_start(row) != member.start || is_independent(members, row))) continue;
    if (row) take_row(&member, row);
    else if (member.scans_since_end++ == 0) member.end_seen_at = monotonic_ms();
    if (member.scans_since_end > SCANS_KEPT_AFTER_END || monotonic_ms() - member.end_seen_at > TRUSTED_AFTER_END_MS) continue;
    members->list[kept++] = member;
  }
  members->count = kept;
}

/* Whether a member is the process's parent, was its parent, or shares its group or session. Nobody can join a session. */
static bool is_kin(const struct members *members, const struct kinfo_proc *row, pid_t session, uint64_t parent_id) {
  pid_t pid = row->kp_proc.p_pid, group = row->kp_eproc.e_pgid;
  for (const struct member *member = members->list; member < members->list + members->count; member++) {
    if (member->pid == row->kp_eproc.e_ppid || (parent_id != 0 && member->unique_id == parent_id)) return true;
    /* A leader that is not yet a member has only taken over the number. */
    if (group != pid && member->group == group) return true;
    if (session > 0 && session != pid && (member->session == session || member->pid == session)) return true;
  }
  return false;
}

/* Adds the process if it belongs to the job. */
static bool consider(struct members *members, struct kinfo_proc *row, enum scan_depth depth) {
  pid_t pid = row->kp_proc.p_pid;
  if (row->kp_proc.p_stat == TAKEN || pid <= 1 || pid == getpid()) return false;
  /* Start times follow the wall clock, which can be set back, so they only choose who is worth the further calls. */
  bool is_asked = depth == EVERYONE || process_start(row) >= members->last_scan_at - START_SLACK_MICROSECONDS;
  if (!is_asked && !is_kin(members, row, -1, 0)) return false;
  pid_t session = getsid(pid);
  struct unique_ids ids = process_unique_ids(pid);
  if (!is_kin(members, row, session, ids.parent)) {
    if (depth != EVERYONE || process_start(row) < members->command_start) return false;
    if (!process_has_variable(pid, members->mark) && !process_writes_to(pid, members->command->output)) return false;
  }
  if (is_independent(members, row)) return false;
  struct member member = {.pid = pid, .session = session, .start = process_start(row), .unique_id = ids.own};
  take_row(&member, row);
  return add_member(members, member);
}

int members_scan(struct members *members, enum scan_depth depth) {
  int64_t began_at = wall_ms() * 1000;
  struct listing listing;
  if (!(listing.rows = kernel_list(&listing.count))) return -1;
  qsort(listing.rows, listing.count, sizeof *listing.rows, compare_pids);
  refresh(members, listing);
  /* PIDs wrap, so a child can come before its parent. Later passes need only look for the kin of those just added. */
  int added = 0;
  for (int before = -1; added > before; depth = NEWCOMERS) {
    before = added;
    for (size_t i = 0; i < listing.count; i++) added += consider(members, &listing.rows[i], depth);
  }
  members->last_scan_at = began_at;
  free(listing.rows);
  return added;
}
