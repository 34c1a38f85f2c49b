#include "system.h"

#include <libproc.h>
#include <stdio.h>

const char *const USUAL_STATE_FOLDER = "Library/Application Support/lifesign";

bool process_read(pid_t pid, struct process *process) {
  struct proc_bsdinfo info;
  if (proc_pidinfo(pid, PROC_PIDTBSDINFO, 0, &info, (int)sizeof info) != (int)sizeof info) return false;
  process->parent = (pid_t)info.pbi_ppid;
  snprintf(process->start, sizeof process->start, "%llu", (unsigned long long)info.pbi_start_tvsec);
  return true;
}

size_t process_children(pid_t pid, pid_t *children, size_t most) {
  int bytes = proc_listpids(PROC_PPID_ONLY, (uint32_t)pid, children, (int)(most * sizeof *children));
  return bytes > 0 ? (size_t)bytes / sizeof *children : 0;
}

/* A start is a date and time here, so it does not recur after a reboot. */
bool scope_is_current(const char *boot, const char *pid_namespace) {
  (void)boot;
  (void)pid_namespace;
  return true;
}
