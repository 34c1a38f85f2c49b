/* Rows come from sysctl, which unlike libproc also answers for other users' processes and for zombies. */
#include <errno.h>
#include <libproc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/proc.h>
#include <unistd.h>

#include "macos/failure.h"
#include "macos/kernel.h"

/*
 * The kernel names a process after its program's real file. That hides the title of a Node program such as npm, and calls
 * a program that is installed under its version "2.1.0". Those are named by their first argument, as on Linux.
 */
static const char *name_of(const struct kinfo_proc *row) {
  static char name[sizeof row->kp_proc.p_comm];
  const char *file = row->kp_proc.p_comm;
  struct stack_strings strings;
  bool says_little = strcmp(file, "node") == 0 || (*file >= '0' && *file <= '9');
  if (!says_little || !kernel_strings(row->kp_proc.p_pid, &strings)) return file;
  const char *first = strings.arguments, *last_slash = strrchr(first, '/');
  bool is_path = last_slash && (*first == '/' || !strchr(first, ' '));
  snprintf(name, sizeof name, "%.16s", is_path ? last_slash + 1 : first);
  free(strings.buffer);
  return *name ? name : file;
}

static struct process to_process(const struct kinfo_proc *row) {
  /* The kernel keeps the time as it was at the fork, so a later step of the clock does not move it. */
  struct timeval start = row->kp_proc.p_starttime;
  return (struct process){
      .pid = row->kp_proc.p_pid,
      .parent = row->kp_eproc.e_ppid,
      .group = row->kp_eproc.e_pgid,
      .session = getsid(row->kp_proc.p_pid),
      /* Whole seconds, as stored identities have them. PIDs are given out in turn, so none recurs that soon. */
      .start = (uint64_t)start.tv_sec,
      .started_at = (int64_t)start.tv_sec * 1000 + start.tv_usec / 1000,
      .name = name_of(row),
      .zombie = row->kp_proc.p_stat == SZOMB,
      .paused = row->kp_proc.p_stat == SSTOP,
  };
}

enum answer system_process(int pid, struct process *process) {
  static struct kinfo_proc row;
  if (!kernel_read(pid, &row)) return failure();
  *process = to_process(&row);
  return FOUND;
}

bool system_processes(void (*each)(const struct process *process)) {
  size_t count;
  struct kinfo_proc *rows = kernel_list(&count);
  if (!rows) return false;
  for (size_t i = 0; i < count; i++) {
    struct process process = to_process(&rows[i]);
    /* PID 0 is the kernel. */
    if (process.pid > 0) each(&process);
  }
  free(rows);
  return true;
}

enum answer system_launch(int pid, struct launch *launch) {
  static struct stack_strings strings;
  static struct proc_vnodepathinfo folders;
  free(strings.buffer);
  strings.buffer = NULL;
  /* EIO comes when the process replaces its stack during the call. */
  if (!kernel_strings(pid, &strings)) return errno == EINVAL || errno == EIO ? DENIED : failure();
  launch->command = (struct strings){strings.arguments, strings.argument_count};
  if (!strings.variables_hidden) launch->environment = (struct strings){strings.variables, strings.variable_count};
  bool has_folders = proc_pidinfo(pid, PROC_PIDVNODEPATHINFO, 0, &folders, sizeof folders) == sizeof folders;
  if (has_folders && *folders.pvi_cdir.vip_path) launch->cwd = folders.pvi_cdir.vip_path;
  return FOUND;
}
