#include "macos/tracker.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/event.h>
#include <unistd.h>

#include "macos/strays.h"
#include "system/clock.h"

/* A scan reads the whole process table. A burst of forks gets one each, and a build that keeps forking gets 40 a second. */
enum { BURST_SCANS = 32, SCAN_INTERVAL_MS = 25 };
/* A member that cannot be watched, or is exiting, has no further event to give. It can stay so for long, so the looks slow down. */
enum { FIRST_RECHECK_MS = 2, LAST_RECHECK_MS = 1000 };

static struct members members;
static int queue = -1, recheck_ms = FIRST_RECHECK_MS;
static int64_t scan_wanted_at = NEVER;
/* Each scan moves this one interval on, from now at the earliest. The next may run once it is less than a burst ahead. */
static int64_t budget_spent_until;

int tracker_open(void) {
  size_t count;
  struct kinfo_proc *rows = kernel_list(&count);
  free(rows);
  return rows && (queue = kqueue()) >= 0 ? fcntl(queue, F_SETFD, FD_CLOEXEC) : -1;
}

static bool watch(pid_t pid) {
  struct kevent change = {.ident = (uintptr_t)pid, .filter = EVFILT_PROC, .flags = EV_ADD | EV_CLEAR, .fflags = NOTE_FORK | NOTE_EXIT};
  return kevent(queue, &change, 1, NULL, 0, NULL) == 0;
}

/* Watches the living members that are not watched yet, and plans the next scan if no event will call for it. */
static void watch_members(bool scan_again) {
  bool needs_recheck = false;
  for (struct member *member = members.list; member < members.list + members.count; member++) {
    if (member->scans_since_end > 0) continue;
    if (!member->watched) member->watched = watch(member->pid);
    needs_recheck |= !member->watched || member->exiting;
  }
  scan_wanted_at = scan_again ? 0 : needs_recheck ? monotonic_ms() + recheck_ms : NEVER;
  recheck_ms = !needs_recheck ? FIRST_RECHECK_MS : 2 * recheck_ms < LAST_RECHECK_MS ? 2 * recheck_ms : LAST_RECHECK_MS;
}

void tracker_begin(const struct command *command) {
  members_begin(&members, command);
  watch_members(false);
}

int tracker_scan(enum scan_depth depth) {
  int added = members_scan(&members, depth);
  /* A new member may have forked before it was watched. */
  watch_members(added != 0);
  strays_save(&members);
  return added;
}

const struct members *tracker_members(void) { return &members; }

int tracker_stream(void) { return queue; }

int tracker_scan_due_in(void) {
  if (scan_wanted_at == NEVER) return -1;
  int64_t allowed_at = budget_spent_until - BURST_SCANS * SCAN_INTERVAL_MS;
  int64_t left = (scan_wanted_at > allowed_at ? scan_wanted_at : allowed_at) - monotonic_ms();
  return left > 0 ? (int)left : 0;
}

/* The events say only that something happened: a fork's event does not name the child. */
static void take_events(void) {
  struct kevent events[64];
  int count = kevent(queue, NULL, 0, events, sizeof events / sizeof *events, &(struct timespec){0});
  if (count > 0) scan_wanted_at = 0;
  /* A process can announce its exit before its row shows it. */
  for (int i = 0; i < count; i++) {
    for (struct member *member = members.list; (events[i].fflags & NOTE_EXIT) && member < members.list + members.count; member++) {
      if ((uintptr_t)member->pid == events[i].ident) member->watched = false;
    }
  }
}

bool tracker_catch_up(bool stream_readable) {
  if (stream_readable) take_events();
  if (tracker_scan_due_in() != 0) return false;
  int64_t now = monotonic_ms();
  budget_spent_until = (budget_spent_until > now ? budget_spent_until : now) + SCAN_INTERVAL_MS;
  tracker_scan(NEWCOMERS);
  for (size_t i = 0; i < members.count; i++) {
    if (members.list[i].scans_since_end == 0) return false;
  }
  return true;
}
