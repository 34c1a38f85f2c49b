/* A job's processes. tree_linux.c follows every descendant; tree_posix.c, the command's process group. */
#ifndef LIFESIGN_TREE_H
#define LIFESIGN_TREE_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* Whether a child's end is always announced by SIGCHLD. If not, the keeper has to look again and again. */
extern const bool TREE_ANNOUNCES_END;

/* The unit of getrusage's ru_maxrss, in bytes. */
extern const int TREE_RSS_UNIT;

/* Call before the first fork. Returns 0, or -1 if this system cannot follow a tree as promised. */
int tree_claim(void);

/* The part of a process's identity that a reused PID does not share, or -1 where it cannot be read. */
int64_t tree_start_ticks(pid_t pid);

/* Whether anything is left once the command, `leader`, has been reaped. */
bool tree_remains(pid_t leader);

void tree_signal(pid_t leader, bool leader_reaped, int signal);

#endif
