/* Finds out from /proc whether a foreground thread is blocked reading the terminal. Under Yama, only an ancestor may. */
#define _DEFAULT_SOURCE /* for the numbers of the system calls */

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "linux/proc.h"
#include "system/files.h"
#include "system/terminal.h"

enum { PATH_SIZE = 64, MAX_PROCESSES = 1024, MAX_SELECTED = 1024 };

struct search {
  dev_t device;
  pid_t foreground;
  struct inspection *inspection;
  bool missed_some;
};

static bool is_terminal(const struct search *search, int thread, uint64_t descriptor) {
  char path[PATH_SIZE];
  struct stat status;
  snprintf(path, sizeof path, "/proc/%d/fd/%d", thread, (int)descriptor);
  /* Device 5,0 is /dev/tty, which for a foreground process is this terminal. */
  return stat(path, &status) == 0 && S_ISCHR(status.st_mode) && (status.st_rdev == search->device || status.st_rdev == makedev(5, 0));
}

static bool read_memory(int thread, uint64_t address, void *bytes, size_t length) {
  char path[PATH_SIZE];
  snprintf(path, sizeof path, "/proc/%d/mem", thread);
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  bool whole = pread(file, bytes, length, (off_t)address) == (ssize_t)length;
  close(file);
  return whole;
}

/* The descriptor in a select() set that has exactly one, or -1. */
static int only_member(int thread, uint64_t address, int count) {
  enum { BITS = sizeof(unsigned long) * CHAR_BIT };
  unsigned long words[MAX_SELECTED / BITS];
  if (count < 1 || count > MAX_SELECTED || !read_memory(thread, address, words, (size_t)(count + BITS - 1) / BITS * sizeof *words)) return -1;
  int member = -1;
  for (int file = 0; file < count; file++) {
    if (!(words[file / BITS] >> file % BITS & 1)) continue;
    if (member >= 0) return -1;
    member = file;
  }
  return member;
}

static bool selects_terminal(const struct search *search, int thread, const uint64_t *arguments) {
  bool has_write_set = arguments[2] != 0, has_timeout = arguments[4] != 0;
  int member = has_write_set || has_timeout ? -1 : only_member(thread, arguments[1], (int)arguments[0]);
  return member >= 0 && is_terminal(search, thread, (uint64_t)member);
}

static bool polls_terminal(const struct search *search, int thread, const uint64_t *arguments) {
  struct pollfd polled;
  return (unsigned)arguments[1] == 1 && read_memory(thread, arguments[0], &polled, sizeof polled) && (polled.events & POLLIN) &&
         is_terminal(search, thread, (uint64_t)polled.fd);
}

/* Only a call that nothing but input can end counts. One with a timeout or other descriptors is also how an idle server sleeps. */
static bool reads_terminal(const struct search *search, int thread) {
  char path[PATH_SIZE], line[256];
  long call;
  uint64_t a[5];
  snprintf(path, sizeof path, "/proc/%d/syscall", thread);
  if (read_text(path, line, sizeof line) <= 0) return false;
  if (sscanf(line, "%ld %" SCNx64 " %" SCNx64 " %" SCNx64 " %" SCNx64 " %" SCNx64, &call, a, a + 1, a + 2, a + 3, a + 4) != 6) return false;
  switch (call) {
    case SYS_read:
    case SYS_readv: return is_terminal(search, thread, a[0]);
#ifdef SYS_select
    case SYS_select:
#endif
    case SYS_pselect6: return selects_terminal(search, thread, a);
#ifdef SYS_poll
    case SYS_poll: return (int)a[2] < 0 && polls_terminal(search, thread, a);
#endif
    case SYS_ppoll: return a[2] == 0 && polls_terminal(search, thread, a);
    default: return false;
  }
}

/* Returns the thread's state letter, or 0 if it is gone. */
static char read_status(int thread, uint64_t *switches) {
  char path[PATH_SIZE], line[256], state = 0;
  snprintf(path, sizeof path, "/proc/%d/status", thread);
  FILE *status = fopen(path, "re");
  if (!status) return 0;
  *switches = 0;
  while (fgets(line, sizeof line, status)) {
    if (strncmp(line, "State:\t", 7) == 0) state = line[7];
    if (strncmp(line, "voluntary_ctxt_switches:", 24) == 0) *switches = strtoull(line + 24, NULL, 10);
  }
  fclose(status);
  return state;
}

static void inspect_thread(struct search *search, int thread) {
  struct inspection *inspection = search->inspection;
  /* The count is read before the call, so that a thread which moves on in between shows as changed. */
  struct sleeper sleeper = {.id = thread};
  char state = read_status(thread, &sleeper.switches);
  if (state == 'S' && reads_terminal(search, thread)) {
    inspection->reading = true;
    inspection->count = 0;
  }
  if (state == 'R' || state == 'D') inspection->running = true;
  if (state == 0 || inspection->count == MAX_INSPECTED_THREADS) search->missed_some = true;
  else inspection->sleepers[inspection->count++] = sleeper;
}

/* The processes that are still to be looked at. */
struct pending {
  pid_t pids[MAX_PROCESSES];
  int count;
};

static void add_children(struct search *search, struct pending *pending, pid_t pid, int thread) {
  char path[PATH_SIZE];
  snprintf(path, sizeof path, "/proc/%d/task/%d/children", pid, thread);
  FILE *children = fopen(path, "re");
  if (!children) return;
  for (int child; fscanf(children, "%d", &child) == 1;) {
    if (pending->count < MAX_PROCESSES) pending->pids[pending->count++] = child;
    else search->missed_some = true;
  }
  fclose(children);
}

/* Inspects a process's threads if it is in the foreground, and adds its children to `pending`, unless that is NULL. */
static void inspect_process(struct search *search, struct pending *pending, pid_t pid) {
  char path[PATH_SIZE];
  snprintf(path, sizeof path, "/proc/%d/task", pid);
  bool in_foreground = getpgid(pid) == search->foreground;
  DIR *threads = opendir(path);
  if (!threads) return;
  for (const struct dirent *entry; !search->inspection->reading && (entry = readdir(threads));) {
    int thread = atoi(entry->d_name);
    if (thread > 0 && in_foreground) inspect_thread(search, thread);
    if (thread > 0 && pending) add_children(search, pending, pid, thread);
  }
  closedir(threads);
}

static void inspect_descendants(struct search *search) {
  struct pending *pending = malloc(sizeof *pending);
  if (!pending) return;
  pending->count = 0;
  add_children(search, pending, getpid(), getpid());
  for (int i = 0; i < pending->count && !search->inspection->reading; i++) inspect_process(search, pending, pending->pids[i]);
  free(pending);
}

/* For a kernel that does not list a thread's children. It reads about every process on the machine. */
static void inspect_by_listing(struct search *search) {
  size_t count = 0;
  struct process *list = proc_list(&count);
  for (size_t i = 0; list && i < count && !search->inspection->reading; i++) {
    if (list[i].group == search->foreground) inspect_process(search, NULL, list[i].pid);
  }
  free(list);
}

void terminal_inspect(const struct terminal *terminal, struct inspection *inspection) {
  *inspection = (struct inspection){0};
  struct stat status;
  struct search search = {.foreground = tcgetpgrp(terminal->control), .inspection = inspection};
  if (search.foreground <= 0 || fstat(terminal->device, &status) < 0) return;
  search.device = status.st_rdev;
  if (file_exists("/proc/thread-self/children")) inspect_descendants(&search);
  else inspect_by_listing(&search);
  if (!inspection->reading && (search.missed_some || inspection->running)) inspection->count = 0;
}
