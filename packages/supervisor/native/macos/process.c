#include "macos/process.h"

#include <libproc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int64_t process_start(const struct kinfo_proc *row) { return (int64_t)row->kp_proc.p_starttime.tv_sec * 1000000 + row->kp_proc.p_starttime.tv_usec; }

struct unique_ids process_unique_ids(pid_t pid) {
  /* XNU has this call and its record as PROC_PIDUNIQIDENTIFIERINFO, which Apple's SDK leaves out. */
  enum { UNIQUE_IDS = 17, ZOMBIES_TOO = 1 };
  struct {
    uint8_t program[16];
    uint64_t own, parent, reserved[3];
  } info;
  if (proc_pidinfo(pid, UNIQUE_IDS, ZOMBIES_TOO, &info, sizeof info) != sizeof info) return (struct unique_ids){0, 0};
  return (struct unique_ids){info.own, info.parent};
}

bool process_is_independent(const struct kinfo_proc *row) {
  /* A keeper that has been killed shows no arguments, and its job must still stay out of this one. */
  if (strcmp(row->kp_proc.p_comm, "lifesign-keeper") == 0) return true;
  struct stack_strings strings;
  if (!kernel_strings(row->kp_proc.p_pid, &strings)) return false;
  bool found = strcmp(strings.arguments, "lifesign-keeper") == 0 || strcmp(strings.arguments, "lifesign-daemon") == 0;
  free(strings.buffer);
  return found;
}

bool process_has_variable(pid_t pid, const char *entry) {
  struct stack_strings strings;
  if (!kernel_strings(pid, &strings)) return false;
  bool found = false;
  for (const char *at = strings.variables; !found && strings.variable_count-- > 0; at += strlen(at) + 1) found = strcmp(at, entry) == 0;
  free(strings.buffer);
  return found;
}

static bool read_pipe(pid_t pid, int descriptor, struct pipe_fdinfo *info) {
  return descriptor >= 0 && proc_pidfdinfo(pid, descriptor, PROC_PIDFDPIPEINFO, info, sizeof *info) == sizeof *info;
}

/* Other descriptors do not count: a server such as tmux or ssh holds its clients' pipes under higher numbers. */
bool process_writes_to(pid_t pid, const int pipes[2]) {
  struct pipe_fdinfo theirs, ours;
  for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
    if (!read_pipe(pid, stream, &theirs)) continue;
    /* A closed pipe's handle goes to another pipe, so the keeper's own is read afresh. */
    for (int i = 0; i < 2; i++) {
      if (read_pipe(getpid(), pipes[i], &ours) && ours.pipeinfo.pipe_handle == theirs.pipeinfo.pipe_peerhandle) return true;
    }
  }
  return false;
}
