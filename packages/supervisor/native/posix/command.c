#include "system/command.h"

#include <errno.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "posix/descriptors.h"
#include "posix/signals.h"
#include "shared/launch.h"

extern char **environ;

/* The unit of getrusage's ru_maxrss, in bytes. */
#ifdef __APPLE__
enum { RSS_UNIT = 1 };
#else
enum { RSS_UNIT = 1024 };
#endif

/* The pipes between the keeper and its child before the exec. */
struct pipes {
  int out[2], err[2], release[2], failures[2];
};

static _Noreturn void fail_in_child(const struct pipes *pipes, enum start_step step) {
  struct start_failure failure = {step, errno};
  _exit(write(pipes->failures[1], &failure, sizeof failure) < 0 ? 126 : 127);
}

static _Noreturn void run_child(const struct pipes *pipes) {
  signals_reset();
  close(pipes->release[1]);
  if (setsid() < 0 || dup2(pipes->out[1], STDOUT_FILENO) < 0 || dup2(pipes->err[1], STDERR_FILENO) < 0) fail_in_child(pipes, STEP_EXEC);
  /* The keeper writes a byte once this process is on record. The pipe ends without one if the keeper fails or dies first. */
  char byte;
  if (read(pipes->release[0], &byte, 1) != 1) _exit(127);

  /* Read in the child, so that the keeper's memory never holds the environment. */
  struct launch launch;
  if (launch_read(&launch) < 0) fail_in_child(pipes, STEP_RECORD);
  if (chdir(launch.folder) < 0) fail_in_child(pipes, STEP_CWD);
  environ = launch.environment;
  execvp(launch.arguments[0], launch.arguments);
  fail_in_child(pipes, STEP_EXEC);
}

bool command_create(struct command *command, struct start_failure *failure) {
  struct pipes pipes;
  bool piped = make_pipe(pipes.out) == 0 && make_pipe(pipes.err) == 0 && make_pipe(pipes.release) == 0 && make_pipe(pipes.failures) == 0;
  pid_t pid = piped ? fork() : -1;
  if (pid < 0) {
    *failure = (struct start_failure){STEP_EXEC, errno};
    return false;
  }
  if (pid == 0) run_child(&pipes);
  close(pipes.out[1]);
  close(pipes.err[1]);
  close(pipes.release[0]);
  close(pipes.failures[1]);
  *command = (struct command){.pid = pid, .output = {pipes.out[0], pipes.err[0]}, .release = pipes.release[1], .failures = pipes.failures[0]};
  for (int i = 0; i < 2; i++) set_nonblocking(command->output[i]);
  return true;
}

void command_abandon(struct command *command) {
  close(command->release);
  close(command->failures);
  waitpid(command->pid, NULL, 0);
}

bool command_release(struct command *command, struct start_failure *failure) {
  bool released = write(command->release, "", 1) == 1;
  *failure = (struct start_failure){STEP_RECORD, errno};
  /* A successful exec closes the pipe of failures with nothing in it. */
  if (!released || read(command->failures, failure, sizeof *failure) != 0) {
    command_abandon(command);
    return false;
  }
  close(command->release);
  close(command->failures);
  return true;
}

bool reap_child(struct child_exit *exit) {
  int status;
  pid_t pid = waitpid(-1, &status, WNOHANG);
  if (pid <= 0) return false;
  *exit = (struct child_exit){pid, WIFEXITED(status) ? WEXITSTATUS(status) : -1, WIFSIGNALED(status) ? WTERMSIG(status) : -1};
  return true;
}

static int64_t milliseconds(struct timeval time) { return (int64_t)time.tv_sec * 1000 + time.tv_usec / 1000; }

struct usage children_usage(void) {
  struct rusage usage;
  if (getrusage(RUSAGE_CHILDREN, &usage) < 0) return (struct usage){0, 0};
  return (struct usage){(int64_t)usage.ru_maxrss * RSS_UNIT, milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime)};
}
