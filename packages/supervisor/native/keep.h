/* Owns a started command until its whole tree is gone: captures, times out and stops. */
#ifndef LIFESIGN_KEEP_H
#define LIFESIGN_KEEP_H

#include "log.h"
#include "report.h"

struct job {
  int64_t timeout_ms, grace_ms;
  bool keep_children;
  const char *oom_counter;
  int64_t oom_kills_before;
  int lifeline, signals, output[2];
  int64_t term_at, kill_at; /* on the steady clock */
  struct log log;
  struct report report;
};

/* The count of OOM kills in a cgroup's counter file, or UNKNOWN. */
int64_t read_oom_kills(const char *counter);

/* Returns when the tree is gone, its output is in the log, and the report is complete. */
void keep(struct job *job);

#endif
