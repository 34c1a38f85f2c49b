/* One queue of process events. A thread polls the watched processes, and writes each event to a pipe. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/event.h>
#include <unistd.h>

#include "proc.h"

enum { MAX_WATCHED = 4096, POLL_NANOSECONDS = 5000000 };

static struct watched {
  int pid;
  long children;
} watched[MAX_WATCHED];
static int watched_count, ends[2];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static bool is_running(int pid) {
  struct stat_line line;
  return read_stat(pid, &line) && (line.state != 'Z' || line.field[THREADS] > 1);
}

/* The sum of the PIDs of a process's children, which changes when it forks. */
static long sum_children(int pid) {
  char path[300], text[4096];
  long sum = 0;
  snprintf(path, sizeof path, "/proc/%d/task", pid);
  DIR *threads = opendir(path);
  for (const struct dirent *thread; threads && (thread = readdir(threads));) {
    snprintf(path, sizeof path, "task/%d/children", atoi(thread->d_name));
    read_proc_file(pid, path, text, sizeof text);
    char *at = text;
    for (long child; (child = strtol(at, &at, 10)) > 0;) sum += child;
  }
  if (threads) closedir(threads);
  return sum;
}

static void *poll_watched(void *unused) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, NULL);
  while (nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL) <= 0) {
    pthread_mutex_lock(&lock);
    for (int i = watched_count - 1; i >= 0; i--) {
      struct watched now = {watched[i].pid, sum_children(watched[i].pid)};
      bool ended = !is_running(now.pid);
      struct kevent event = {(uintptr_t)now.pid, EVFILT_PROC, 0, ended ? NOTE_EXIT : NOTE_FORK};
      if ((ended || now.children != watched[i].children) && write(ends[1], &event, sizeof event) < 0) continue;
      watched[i] = ended ? watched[--watched_count] : now;
    }
    pthread_mutex_unlock(&lock);
  }
  return unused;
}

int kqueue(void) {
  if (pipe(ends) < 0) return -1;
  for (int end = 0; end < 2; end++) {
    fcntl(ends[end], F_SETFL, O_NONBLOCK);
    fcntl(ends[end], F_SETFD, FD_CLOEXEC);
  }
  return ends[0];
}

static int watch(int pid) {
  static pthread_t thread;
  errno = ESRCH;
  if (!is_running(pid) || watched_count == MAX_WATCHED) return -1;
  pthread_mutex_lock(&lock);
  watched[watched_count++] = (struct watched){pid, sum_children(pid)};
  pthread_mutex_unlock(&lock);
  /* Started this late, so that the keeper has one thread when it forks. */
  return thread || pthread_create(&thread, NULL, poll_watched, NULL) == 0 ? 0 : -1;
}

int kevent(int queue, const struct kevent *changes, int change_count, struct kevent *events, int room, const struct timespec *timeout) {
  if (change_count == 1 && room == 0 && changes->filter == EVFILT_PROC && (changes->flags & EV_ADD)) return watch((int)changes->ident);
  errno = EINVAL;
  if (change_count > 0 || !timeout || timeout->tv_sec || timeout->tv_nsec) return -1;
  ssize_t length = read(queue, events, (size_t)room * sizeof *events);
  return length < 0 ? 0 : (int)((size_t)length / sizeof *events);
}
