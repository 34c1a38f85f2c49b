/* The native keeper: one small parent for each job, with the contract in docs/keeper.md. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "clock.h"
#include "files.h"
#include "keep.h"
#include "launch.h"
#include "requests.h"
#include "tree.h"

enum { VERSION = 1, FOLDER, TIMEOUT, GRACE, MAX_LOG, KEEP_CHILDREN, OOM_COUNTER, ARGUMENT_COUNT };
enum { MIN_LOG_BYTES = 65536 };

static int64_t number(const char *text) {
  size_t digits = strspn(text, "0123456789");
  return digits > 0 && digits <= 15 && text[digits] == '\0' ? strtoll(text, NULL, 10) : -1;
}

static void replace_with_null(int file) {
  int null = open("/dev/null", O_RDWR);
  if (null < 0 || dup2(null, file) < 0) close(file);
  if (null >= 0) close(null);
}

/* Standard input ends when the starter has recorded its intent, or has died. The file tells which. */
static bool await_intent(void) {
  char ignored;
  while (read(STDIN_FILENO, &ignored, 1) > 0) continue;
  replace_with_null(STDIN_FILENO);
  return access("job.json", F_OK) == 0;
}

int main(int argc, char **argv) {
  if (argc != ARGUMENT_COUNT || strcmp(argv[VERSION], FORMAT_VERSION) != 0 || number(argv[TIMEOUT]) < 0 ||
      number(argv[GRACE]) < 0 || number(argv[MAX_LOG]) < MIN_LOG_BYTES) {
    fputs("usage: lifesign-keeper " FORMAT_VERSION " FOLDER TIMEOUT_MS GRACE_MS MAX_LOG_BYTES KEEP_CHILDREN OOM_COUNTER\n", stderr);
    return 2;
  }
  struct job job = {
      .timeout_ms = number(argv[TIMEOUT]),
      .grace_ms = number(argv[GRACE]),
      .keep_children = number(argv[KEEP_CHILDREN]) == 1,
      .oom_counter = argv[OOM_COUNTER],
      .report = {.start_ticks = UNKNOWN, .oom_kills = UNKNOWN},
  };
  /* A pipe or a lock that leaked from the caller would be held for the job's whole life. */
  close_inherited();

  if (tree_claim() < 0) {
    dprintf(STDOUT_FILENO, "error it cannot follow a process tree on this system\n");
    return 1;
  }
  if ((job.signals = signals_listen()) < 0 || chdir(argv[FOLDER]) < 0 || report_reserve() < 0 ||
      (job.lifeline = lifeline_create()) < 0 || log_create(&job.log, (uint64_t)number(argv[MAX_LOG])) < 0) {
    dprintf(STDOUT_FILENO, "errno %d\n", errno);
    return 1;
  }
  dprintf(STDOUT_FILENO, "ready\n");
  if (!await_intent()) return 0;

  job.oom_kills_before = read_oom_kills(job.oom_counter);
  if (launch(&job.report, job.output)) {
    replace_with_null(STDOUT_FILENO); /* Tells the starter that the report is there to read. */
    keep(&job);
  } else {
    job.report.ended_at = wall_ms();
  }
  /* The log is complete before the exit record appears, and the record before the lifeline drops. */
  log_close(&job.log);
  return report_finish(&job.report) < 0;
}
