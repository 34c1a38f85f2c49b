/* XNU's process table and the start of a process's stack. The keeper for macOS is built with this file too. */
#ifndef LIFESIGN_MACOS_KERNEL_H
#define LIFESIGN_MACOS_KERNEL_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/sysctl.h>
#include <sys/types.h>

/* Every process, with other users' and zombies, for the caller to free. NULL with errno set on failure. */
struct kinfo_proc *kernel_list(size_t *count);

/* False with errno set on failure. Only ESRCH says that no process has the PID. */
bool kernel_read(pid_t pid, struct kinfo_proc *process);

/* A process's arguments and variables. Each list is its strings one after another, each ended by a NUL. */
struct stack_strings {
  char *buffer; /* for the caller to free */
  const char *arguments, *variables;
  size_t argument_count, variable_count;
  bool variables_hidden; /* as they are for the system's own programs, such as /bin/sh */
};

/* False with errno set on failure. EINVAL stands for another user's process, and for one that is exiting or gone. */
bool kernel_strings(pid_t pid, struct stack_strings *strings);

#endif
