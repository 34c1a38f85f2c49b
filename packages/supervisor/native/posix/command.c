#define _DEFAULT_SOURCE /* for TIOCSCTTY */

#include "system/command.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "posix/descriptors.h"
#include "posix/signals.h"
#include "posix/tree.h"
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

/* What the child tells the keeper, if it has anything to tell. A successful exec closes the pipe. */
struct child_message {
  bool failed;
  struct start_failure failure;
  struct unrestored unrestored;
};

static void tell_keeper(const struct pipes *pipes, struct child_message message) {
  if (write(pipes->failures[1], &message, sizeof message) < 0) _exit(126);
}

static _Noreturn void fail_in_child(const struct pipes *pipes, enum start_step step) {
  tell_keeper(pipes, (struct child_message){.failed = true, .failure = {step, errno}});
  _exit(127);
}

static bool connect_streams(const struct pipes *pipes, struct command_setup setup) {
  if (setup.terminal) {
    int device = setup.terminal->device;
    return ioctl(device, TIOCSCTTY, 0) == 0 && dup2(device, STDIN_FILENO) >= 0 && dup2(device, STDOUT_FILENO) >= 0 && dup2(device, STDERR_FILENO) >= 0;
  }
  if (setup.input >= 0 && dup2(setup.input, STDIN_FILENO) < 0) return false;
  return dup2(pipes->out[1], STDOUT_FILENO) >= 0 && dup2(pipes->err[1], STDERR_FILENO) >= 0;
}

static _Noreturn void run_child(const struct pipes *pipes, struct command_setup setup) {
  signals_reset();
  close(pipes->release[1]);
  if (setsid() < 0 || !connect_streams(pipes, setup)) fail_in_child(pipes, STEP_EXEC);
  /* The keeper writes a byte once this process is on record. The pipe ends without one if the keeper fails or dies first. */
  char byte;
  if (read(pipes->release[0], &byte, 1) != 1) _exit(127);

  /* Read in the child, so that the keeper's memory never holds the environment. */
  struct launch launch;
  if (launch_read(&launch) < 0) fail_in_child(pipes, STEP_RECORD);
  if (chdir(launch.folder) < 0) fail_in_child(pipes, STEP_CWD);
  struct unrestored unrestored = conditions_apply(setup.conditions);
  if (unrestored.nice || unrestored.limits) tell_keeper(pipes, (struct child_message){.unrestored = unrestored});
  environ = launch.environment;
  execvp(launch.arguments[0], launch.arguments);
  fail_in_child(pipes, STEP_EXEC);
}

static bool make_pipes(struct pipes *pipes, const struct terminal *terminal) {
  if (make_pipe(pipes->release) < 0 || make_pipe(pipes->failures) < 0) return false;
  if (!terminal) return make_pipe(pipes->out) == 0 && make_pipe(pipes->err) == 0;
  /* The keeper closes its output when that ends, so it gets a descriptor of its own. */
  pipes->out[1] = pipes->err[0] = pipes->err[1] = -1;
  return (pipes->out[0] = fcntl(terminal->control, F_DUPFD_CLOEXEC, 0)) >= 0;
}

bool command_create(struct command *command, struct command_setup setup, struct start_failure *failure) {
  struct pipes pipes;
  pid_t pid = make_pipes(&pipes, setup.terminal) ? fork() : -1;
  if (pid < 0) {
    *failure = (struct start_failure){STEP_EXEC, errno};
    return false;
  }
  if (pid == 0) run_child(&pipes, setup);
  const int for_child[] = {pipes.out[1], pipes.err[1], pipes.release[0], pipes.failures[1], setup.input};
  for (size_t i = 0; i < sizeof for_child / sizeof *for_child; i++) {
    if (for_child[i] >= 0) close(for_child[i]);
  }
  *command = (struct command){.pid = pid, .output = {pipes.out[0], pipes.err[0]}, .release = pipes.release[1], .failures = pipes.failures[0]};
  for (int i = 0; i < 2 && command->output[i] >= 0; i++) set_nonblocking(command->output[i]);
  tree_follow(command);
  return true;
}

void command_abandon(struct command *command) {
  close(command->release);
  close(command->failures);
  waitpid(command->pid, NULL, 0);
}

bool command_release(struct command *command, struct start_failure *failure) {
  struct child_message message = {.failed = write(command->release, "", 1) != 1};
  message.failure = (struct start_failure){STEP_RECORD, errno};
  while (!message.failed && read(command->failures, &message, sizeof message) > 0) command->unrestored = message.unrestored;
  if (message.failed) {
    *failure = message.failure;
    command_abandon(command);
    return false;
  }
  close(command->release);
  close(command->failures);
  return true;
}

static enum exit_manner manner_of(int signal) {
  if (signal == SIGTERM || signal == SIGINT || signal == SIGHUP) return ASKED_TO_END;
  return signal == SIGPIPE ? LOST_ITS_PIPE : FORCED_TO_END;
}

bool reap_child(struct child_exit *exit) {
  int status;
  pid_t pid = waitpid(-1, &status, WNOHANG);
  if (pid <= 0) return false;
  if (WIFEXITED(status)) *exit = (struct child_exit){pid, WEXITSTATUS(status), -1, EXITED};
  else *exit = (struct child_exit){pid, -1, WTERMSIG(status), manner_of(WTERMSIG(status))};
  return true;
}

void command_end_output(const struct command *command, const struct terminal *terminal) {
  (void)command;
  /* A terminal reports its end, after its last bytes, only once nobody holds the job's side of it. */
  if (terminal) close(terminal->device);
}

static int64_t milliseconds(struct timeval time) { return (int64_t)time.tv_sec * 1000 + time.tv_usec / 1000; }

struct usage children_usage(void) {
  struct rusage usage;
  if (getrusage(RUSAGE_CHILDREN, &usage) < 0) return (struct usage){0, 0};
  return (struct usage){(int64_t)usage.ru_maxrss * RSS_UNIT, milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime)};
}
