#include "keep.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "clock.h"
#include "files.h"
#include "requests.h"
#include "tree.h"

/* Half of what a pipe holds: a busy job touches all of the buffer, and its keeper then has it for good. */
enum { CHUNK = 32768 };
enum { LOOK_AGAIN_MS = 20, LOOK_AGAIN_SLOWLY_MS = 1000 };
/* More than a pipe can hold, so only a writer from outside the tree is cut short. */
enum { DRAIN_BYTES = 16 << 20 };
/* A filter such as the `tee` in `exec > >(tee log)` outlives the command by a moment, with its last output. */
enum { SETTLE_MS = 250 };
enum { FLOOD_READS = 1000, NAP_NS = 100000 };

struct flood {
  int reads; /* in a row, with no pause between them */
  int64_t last_read_at;
};

int64_t read_oom_kills(const char *counter) {
  char text[512];
  const char *line = read_text(counter, text, sizeof text) > 0 ? strstr(text, "\noom_kill ") : NULL;
  return line ? strtoll(line + strlen("\noom_kill "), NULL, 10) : UNKNOWN;
}

/* Copies one chunk and returns its size. A pipe that has ended is closed. */
static size_t copy_output(struct job *job, enum stream stream) {
  static char chunk[CHUNK];
  int *pipe = &job->output[stream];
  ssize_t length = *pipe < 0 ? -1 : read(*pipe, chunk, sizeof chunk);
  if (length > 0) log_write(&job->log, stream, chunk, (size_t)length);
  else if (*pipe >= 0 && (length == 0 || errno != EAGAIN)) {
    close(*pipe);
    *pipe = -1;
  }
  return length > 0 ? (size_t)length : 0;
}

/* The first cause stands. A later call can only bring the SIGKILL forward. */
static void stop(struct job *job, const char *cause, int64_t grace_ms) {
  struct report *report = &job->report;
  if (!report->stop_cause) {
    /* Whatever hurries the leftovers, the command's own outcome stands. */
    report->stop_cause = report->exited && !job->keep_children ? "leftovers" : cause;
    report->stop_at = wall_ms();
    report_save(report);
    tree_signal(report->pid, report->exited, SIGTERM);
    /* A paused process would not handle SIGTERM before its grace ran out. */
    tree_signal(report->pid, report->exited, SIGCONT);
  }
  int64_t kill_at = steady_ms() + grace_ms;
  if (kill_at < job->kill_at) job->kill_at = kill_at;
}

/* Reaps what has ended, and says whether the job is over. */
static bool has_ended(struct job *job) {
  struct report *report = &job->report;
  bool was_running = !report->exited;
  int status;
  for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
    if (pid != report->pid || report->exited) continue;
    report->exited = true;
    report->wait_status = status;
    report->exit_at = wall_ms();
    int64_t kills = job->oom_kills_before == UNKNOWN ? UNKNOWN : read_oom_kills(job->oom_counter);
    if (kills != UNKNOWN && kills >= job->oom_kills_before) report->oom_kills = kills - job->oom_kills_before;
  }
  if (!report->exited) return false;
  if (!tree_remains(report->pid)) return true;
  if (was_running) report_save(report);
  int64_t settled_at = steady_ms() + SETTLE_MS;
  if (!job->keep_children && settled_at < job->term_at) job->term_at = settled_at;
  return false;
}

struct news {
  bool rung, terminated, asked;
};

static struct news read_news(const struct job *job) {
  struct news news = {false, false, false};
  unsigned char bytes[256];
  news.rung = read(job->lifeline, bytes, sizeof bytes) > 0;
  ssize_t count = read(job->signals, bytes, sizeof bytes);
  for (ssize_t i = 0; i < count; i++) {
    news.terminated |= bytes[i] == SIGTERM || bytes[i] == SIGINT;
    news.asked |= bytes[i] == SIGUSR2;
  }
  return news;
}

/* Does what is due, and returns when to look again if nothing happens before. */
static int64_t act(struct job *job, struct news news) {
  struct report *report = &job->report;
  int64_t grace_ms = news.rung || news.asked ? requested_grace() : -1;
  if (grace_ms >= 0 || news.asked) stop(job, "request", grace_ms >= 0 ? grace_ms : job->grace_ms);
  if (news.terminated) stop(job, "keeper-signal", job->grace_ms);
  if (!report->stop_cause && steady_ms() >= job->term_at) stop(job, "timeout", job->grace_ms);

  int64_t now = steady_ms();
  if (now >= job->kill_at) {
    /* Again and again: a process can fork between being listed and being killed. */
    tree_signal(report->pid, report->exited, SIGKILL);
    return now + (now - job->kill_at < LOOK_AGAIN_SLOWLY_MS ? LOOK_AGAIN_MS : LOOK_AGAIN_SLOWLY_MS);
  }
  int64_t due = report->stop_cause ? job->kill_at : job->term_at;
  /* On Linux too, a stop looks again: a child can leave the tree without ending, by becoming another job's keeper. */
  bool must_look = report->exited && (report->stop_cause || !TREE_ANNOUNCES_END);
  return must_look && now + 5 * LOOK_AGAIN_MS < due ? now + 5 * LOOK_AGAIN_MS : due;
}

/*
 * A job that floods its pipe with small writes wakes the keeper for each one, and pays for that. A short nap lets
 * them gather. Ordinary output never gets one, so the order of its two streams stays as exact as it can be.
 */
static void nap_in_a_flood(struct flood *flood, size_t copied) {
  int64_t now = steady_ms();
  flood->reads = now - flood->last_read_at > 1 ? 0 : flood->reads + (flood->reads < FLOOD_READS);
  flood->last_read_at = now;
  if (flood->reads == FLOOD_READS && copied < CHUNK / 4) nanosleep(&(struct timespec){.tv_nsec = NAP_NS}, NULL);
}

/* Copies output until something else needs the keeper. While the job is quiet, it sleeps without a timer. */
static void copy_until(struct job *job, int64_t due) {
  for (struct flood flood = {0, 0};;) {
    int64_t left = due - steady_ms();
    if (left <= 0) return;
    struct pollfd sources[] = {
        {job->output[STREAM_STDOUT], POLLIN, 0},
        {job->output[STREAM_STDERR], POLLIN, 0},
        {job->lifeline, POLLIN, 0},
        {job->signals, POLLIN, 0},
    };
    if (poll(sources, 4, due == NEVER ? -1 : left < INT_MAX ? (int)left : INT_MAX) < 0) return;
    size_t copied = sources[0].revents ? copy_output(job, STREAM_STDOUT) : 0;
    if (sources[1].revents) copied += copy_output(job, STREAM_STDERR);
    if (sources[2].revents || sources[3].revents) return;
    nap_in_a_flood(&flood, copied);
  }
}

static void drain(struct job *job, enum stream stream) {
  for (size_t total = 0, length; total < DRAIN_BYTES && (length = copy_output(job, stream)) > 0;) total += length;
  if (job->output[stream] >= 0) job->report.output_held_open = true;
}

static int64_t milliseconds(struct timeval time) { return (int64_t)time.tv_sec * 1000 + time.tv_usec / 1000; }

void keep(struct job *job) {
  job->term_at = job->timeout_ms ? steady_ms() + job->timeout_ms : NEVER;
  job->kill_at = NEVER;
  for (;;) {
    struct news news = read_news(job);
    /* Before the news is acted on: a command that has just ended by itself was not stopped. */
    if (has_ended(job)) break;
    copy_until(job, act(job, news));
  }
  job->report.ended_at = wall_ms();
  drain(job, STREAM_STDOUT);
  drain(job, STREAM_STDERR);

  struct rusage usage;
  if (getrusage(RUSAGE_CHILDREN, &usage) < 0) return;
  job->report.peak_memory = (int64_t)usage.ru_maxrss * TREE_RSS_UNIT;
  job->report.cpu_ms = milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime);
}
