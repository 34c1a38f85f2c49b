/* What /proc says about processes. */
#ifndef LIFESIGN_LINUX_PROC_H
#define LIFESIGN_LINUX_PROC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

struct process {
  pid_t pid, parent, group;
  int64_t start_ticks;
  bool dying; /* a fatal signal has reached it, or it is exiting */
};

/* False if the process has gone or is hidden. */
bool proc_read(pid_t pid, struct process *process);

/* Every process that can be seen, zombies included, for the caller to free. NULL if they cannot be listed. */
struct process *proc_list(size_t *count);

/* Whether a process is another job's keeper, the daemon, or a process of another job that has lost its keeper. */
bool proc_is_independent(pid_t pid);

#endif
