/* What macOS tells the keeper about one process. */
#ifndef LIFESIGN_MACOS_PROCESS_H
#define LIFESIGN_MACOS_PROCESS_H

#include <stdint.h>

#include "../../../probe/native/macos/kernel.h"

/* In epoch microseconds. With the PID, it tells a process from every other. */
int64_t process_start(const struct kinfo_proc *row);

/* Ids that are never given out twice, or 0 where the kernel does not tell. */
struct unique_ids {
  uint64_t own;
  uint64_t parent; /* it outlasts the parent, until the process next calls exec */
};

struct unique_ids process_unique_ids(pid_t pid);

/* Whether it is another job's keeper or the daemon, which belong to no job. */
bool process_is_independent(const struct kinfo_proc *row);

/* Whether this entry is in its environment. False for the system's own programs, whose environment is hidden. */
bool process_has_variable(pid_t pid, const char *entry);

/* Whether its stdout or stderr is the other end of one of the keeper's two pipes. A closed pipe is -1. */
bool process_writes_to(pid_t pid, const int pipes[2]);

#endif
