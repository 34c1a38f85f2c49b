#include "launch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "clock.h"
#include "files.h"
#include "requests.h"
#include "tree.h"

extern char **environ;

enum step { RECORD, CWD, EXEC };
static const char *const STEP_NAMES[] = {"record", "cwd", "exec"};

struct failure {
  enum step step;
  int error;
};

/* The pipes between the keeper and its child before the exec. */
struct pipes {
  int out[2], err[2], gate[2], failure[2];
};

static _Noreturn void give_up(const struct pipes *pipes, enum step step) {
  struct failure failure = {step, errno};
  _exit(write(pipes->failure[1], &failure, sizeof failure) < 0 ? 126 : 127);
}

/* Gives the folder, the argument count, the arguments and the variables, then NULL. Only the child holds them. */
static char **read_fields(size_t *count) {
  struct stat status;
  if (stat("launch", &status) < 0) return NULL;
  char *text = malloc((size_t)status.st_size + 1);
  ssize_t length = text ? read_text("launch", text, (size_t)status.st_size + 1) : -1;
  if (length < 0) return NULL;
  *count = 0;
  for (ssize_t i = 0; i < length; i++) *count += text[i] == '\0';
  char **fields = calloc(*count + 1, sizeof *fields);
  for (size_t i = 0; fields && i < *count; i++, text += strlen(text) + 1) fields[i] = text;
  return fields;
}

static _Noreturn void become_command(const struct pipes *pipes) {
  signals_restore();
  close(pipes->gate[1]);
  if (setsid() < 0 || dup2(pipes->out[1], STDOUT_FILENO) < 0 || dup2(pipes->err[1], STDERR_FILENO) < 0) give_up(pipes, EXEC);
  /* The gate opens once this process is on record. It closes unopened if the keeper fails or dies first. */
  char opened;
  if (read(pipes->gate[0], &opened, 1) != 1) _exit(127);

  size_t count;
  char **fields = read_fields(&count);
  if (!fields) give_up(pipes, RECORD);
  size_t arguments = count > 2 ? strtoul(fields[1], NULL, 10) : 0;
  errno = EINVAL;
  if (arguments == 0 || arguments > count - 2) give_up(pipes, RECORD);
  if (chdir(fields[0]) < 0) give_up(pipes, CWD);

  /* The arguments move down over their count, which leaves room for the NULL that ends them. */
  memmove(fields + 1, fields + 2, arguments * sizeof *fields);
  fields[1 + arguments] = NULL;
  environ = fields + 2 + arguments;
  execvp(fields[1], fields + 1);
  give_up(pipes, EXEC);
}

static bool fail(struct report *report, struct failure failure) {
  if (report->pid) waitpid(report->pid, NULL, 0);
  report->pid = 0;
  report->started_at = 0;
  report->failed_step = STEP_NAMES[failure.step];
  report->start_errno = failure.error;
  return false;
}

bool launch(struct report *report, int output[2]) {
  struct pipes pipes;
  bool piped = make_pipe(pipes.out) == 0 && make_pipe(pipes.err) == 0 && make_pipe(pipes.gate) == 0 && make_pipe(pipes.failure) == 0;
  pid_t pid = piped ? fork() : -1;
  if (pid < 0) return fail(report, (struct failure){EXEC, errno});
  if (pid == 0) become_command(&pipes);
  close(pipes.out[1]);
  close(pipes.err[1]);
  close(pipes.gate[0]);
  close(pipes.failure[1]);

  report->pid = pid;
  report->start_ticks = tree_start_ticks(pid);
  bool recorded = report_save(report) == 0;
  report->started_at = wall_ms();
  recorded = recorded && report_draft(report) == 0 && write(pipes.gate[1], "", 1) == 1;
  struct failure failure = {RECORD, errno};
  close(pipes.gate[1]);
  /* A successful exec closes this pipe with nothing in it. */
  bool started = recorded && read(pipes.failure[0], &failure, sizeof failure) == 0;
  close(pipes.failure[0]);
  if (!started) return fail(report, failure);

  report_publish();
  output[0] = pipes.out[0];
  output[1] = pipes.err[0];
  for (int i = 0; i < 2; i++) fcntl(output[i], F_SETFL, O_NONBLOCK);
  return true;
}
