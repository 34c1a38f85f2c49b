/* What the hook recorder asks of the operating system. Each system's folder implements it. */
#ifndef LIFESIGN_HOOK_SYSTEM_H
#define LIFESIGN_HOOK_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

struct process {
  pid_t parent;
  char start[32]; /* as the probe writes it in an identity */
};

/* Where the state folder is within the home folder, when no variable names it. */
extern const char *const USUAL_STATE_FOLDER;

/* False if the process has gone or is hidden. */
bool process_read(pid_t pid, struct process *process);

/* Fills in up to `most` PIDs of a process's children, and returns how many. */
size_t process_children(pid_t pid, pid_t *children, size_t most);

/* Whether a PID and start that were recorded in this boot and PID namespace name the same process here and now. */
bool scope_is_current(const char *boot, const char *pid_namespace);

#endif
