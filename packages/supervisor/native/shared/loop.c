#include "shared/loop.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "shared/output.h"
#include "shared/request.h"
#include "system/clock.h"
#include "system/events.h"
#include "system/files.h"
#include "system/tree.h"

enum { KILL_AGAIN_MS = 20, KILL_AGAIN_SLOWLY_MS = 1000, TREE_POLL_MS = 100 };
/* How long leftovers may outlive the command. A filter such as the `tee` in `exec > >(tee log)` needs a moment for its last output. */
enum { LEFTOVER_MS = 250 };

/* The count of OOM kills in a cgroup's counter file, or UNKNOWN. */
static int64_t read_oom_kills(const char *counter) {
  char text[512];
  const char *line = read_text(counter, text, sizeof text) > 0 ? strstr(text, "\noom_kill ") : NULL;
  return line ? strtoll(line + strlen("\noom_kill "), NULL, 10) : UNKNOWN;
}

/* Records the held process, and drafts the report of its start, so that confirming the start needs no free space. */
static bool record_command(struct report *report, int pid) {
  report->pid = pid;
  report->start_ticks = tree_start_ticks(pid);
  if (report_save(report) < 0) return false;
  report->started_at = wall_ms();
  return report_draft(report) == 0;
}

static bool fail_start(struct report *report, struct start_failure failure) {
  report->pid = 0;
  report->started_at = 0;
  report->start_failed = true;
  report->start_failure = failure;
  report->ended_at = wall_ms();
  return false;
}

bool job_start(struct job *job) {
  struct start_failure failure;
  job->oom_kills_before = read_oom_kills(job->arguments.oom_counter);
  if (!command_create(&job->command, job->setup, &failure)) return fail_start(&job->report, failure);
  if (!record_command(&job->report, job->command.pid)) {
    failure = (struct start_failure){STEP_RECORD, errno};
    command_abandon(&job->command);
    return fail_start(&job->report, failure);
  }
  if (!command_release(&job->command, &failure)) return fail_start(&job->report, failure);
  job->report.conditions = &job->arguments.conditions;
  job->report.unrestored = job->command.unrestored;
  report_publish();
  if (job->server) server_note_start(job->server);
  if (job->report.unrestored.nice || job->report.unrestored.limits) report_save(&job->report);
  return true;
}

/* Begins to stop the tree. The first cause stands, and a later call can only bring the kill forward. */
static void stop(struct job *job, const char *cause, int64_t grace_ms) {
  struct report *report = &job->report;
  if (!report->stop_cause) {
    report->stop_cause = cause;
    report->stop_at = wall_ms();
    report_save(report);
    job->rest_awaits_stop = job->arguments.stop_main_first && !report->exited;
    if (job->rest_awaits_stop) tree_terminate_leader(report->pid, job->arguments.stop_signal);
    else tree_terminate(report->pid, report->exited, job->arguments.stop_signal);
  }
  int64_t kill_at = monotonic_ms() + grace_ms;
  if (kill_at < job->kill_at) job->kill_at = kill_at;
}

static void record_exit(struct job *job, struct child_exit exit) {
  struct report *report = &job->report;
  report->exited = true;
  report->exit = exit;
  report->exit_at = wall_ms();
  int64_t kills = job->oom_kills_before == UNKNOWN ? UNKNOWN : read_oom_kills(job->arguments.oom_counter);
  if (kills != UNKNOWN && kills >= job->oom_kills_before) report->oom_kills = kills - job->oom_kills_before;
}

/* Reaps the children that have ended, and says whether the whole tree is gone. */
static bool has_ended(struct job *job) {
  struct report *report = &job->report;
  bool was_running = !report->exited;
  for (struct child_exit exit; reap_child(&exit);) {
    if (exit.pid == report->pid && !report->exited) record_exit(job, exit);
    else if (job->left_survivors && !report->stop_cause) leftovers_note(&job->leftovers, exit);
  }
  if (!report->exited) return false;
  /* At a shutdown the command and the keeper are told to end together, and the command may be the quicker. */
  if (was_running && events_told_to_end()) stop(job, "keeper-signal", job->arguments.grace_ms);
  if (!tree_remains(report->pid)) return true;
  if (job->rest_awaits_stop) tree_terminate(report->pid, true, job->arguments.stop_signal);
  job->rest_awaits_stop = false;
  if (was_running) {
    /* A helper that the command killed on its way out was not left behind, even if it is still dying. */
    job->left_survivors = job->arguments.keep_children && tree_has_survivor(report->pid);
    report_save(report);
  }
  int64_t leftovers_end_at = monotonic_ms() + LEFTOVER_MS;
  if (!job->arguments.keep_children && leftovers_end_at < job->terminate_at) job->terminate_at = leftovers_end_at;
  return false;
}

/* Starts or continues a stop, if one is due. Returns when to call it again, should no event come before. */
static int64_t stop_if_due(struct job *job, struct events events) {
  struct report *report = &job->report;
  int64_t requested_ms = events.lifeline_written || events.stop_signal ? request_read_grace() : -1;
  const char *cause = NULL;
  if (requested_ms >= 0 || events.stop_signal) cause = "request";
  else if (events_told_to_end()) cause = "keeper-signal";
  else if (!report->stop_cause && monotonic_ms() >= job->terminate_at) cause = "timeout";
  /* Once the command has exited, a stop only ends its leftovers sooner, and the command's own outcome stands. */
  if (cause && report->exited && !job->arguments.keep_children) cause = "leftovers";
  if (cause) stop(job, cause, requested_ms >= 0 ? requested_ms : job->arguments.grace_ms);

  int64_t now = monotonic_ms();
  if (now >= job->kill_at) {
    /* The kill is repeated, because a process can fork between being listed and being killed. */
    tree_kill(report->pid, report->exited);
    return now + (now - job->kill_at < KILL_AGAIN_SLOWLY_MS ? KILL_AGAIN_MS : KILL_AGAIN_SLOWLY_MS);
  }
  int64_t due = report->stop_cause ? job->kill_at : job->terminate_at;
  /* A stop polls on every system: a child can leave the tree without ending, by becoming another job's keeper. */
  bool must_poll = report->exited && (report->stop_cause || !TREE_END_WAKES_KEEPER);
  return must_poll && now + TREE_POLL_MS < due ? now + TREE_POLL_MS : due;
}

void job_run(struct job *job) {
  job->terminate_at = job->arguments.timeout_ms ? monotonic_ms() + job->arguments.timeout_ms : NEVER;
  job->kill_at = NEVER;
  for (;;) {
    struct events events = events_take();
    /* Checked before the events are acted on: a command that has just ended by itself was not stopped. */
    if (has_ended(job)) break;
    if (job->server && events.lifeline_written) server_request_inspection(job->server);
    output_copy_until(job, stop_if_due(job, events));
  }
  job->report.ended_at = wall_ms();
  job->report.leftover_kill = leftovers_verdict(&job->leftovers);
  output_drain(job);
  job->report.usage = children_usage();
}
