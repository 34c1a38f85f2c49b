/* The job's processes. macOS has no subreaper, so the keeper remembers each one that it has seen, and finds more from those. */
#ifndef LIFESIGN_MACOS_MEMBERS_H
#define LIFESIGN_MACOS_MEMBERS_H

#include "macos/process.h"
#include "system/command.h"

struct member {
  pid_t pid, parent, group, session;
  int64_t start;
  uint64_t unique_id;
  bool exiting; /* it has begun to exit, and may still hold its files */
  bool watched; /* the kernel tells of its forks and its exit */
  int64_t end_seen_at; /* on the monotonic clock */
  int scans_since_end; /* 0 while it lives. An ended member is kept a little, as the way to the children that it left */
};

struct members {
  const struct command *command;
  char mark[64]; /* LIFESIGN_JOB=id */
  int64_t command_start, last_scan_at;
  struct member *list;
  size_t count, room;
};

enum scan_depth {
  NEWCOMERS, /* looks for the kin of known members among the processes that are new since the last scan */
  EVERYONE,  /* also asks each process that is younger than the command for the job's mark and its pipes */
};

/* Starts with the command as the only member. The current folder must be the job's. */
void members_begin(struct members *members, const struct command *command);

/* Brings the list up to date. Returns how many members it added, or -1 if processes cannot be listed. */
int members_scan(struct members *members, enum scan_depth depth);

#endif
