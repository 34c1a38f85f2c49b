/* Keeps the list of the job's processes up to date. A kqueue tells when a member forks or exits, and a scan finds out who came and went. */
#ifndef LIFESIGN_MACOS_TRACKER_H
#define LIFESIGN_MACOS_TRACKER_H

#include "macos/members.h"

/* Returns 0, or -1 if processes cannot be listed or watched, as in some sandboxes. */
int tracker_open(void);

void tracker_begin(const struct command *command);

/* Scans at once. Returns how many members that added, or -1 if it failed. */
int tracker_scan(enum scan_depth depth);

const struct members *tracker_members(void);

/* The descriptor that is readable when a member has forked or exited. */
int tracker_stream(void);

/* In how many milliseconds to call tracker_catch_up though the stream stays quiet, or -1. */
int tracker_scan_due_in(void);

/* Scans if that is due. Returns true if a scan found no living member. */
bool tracker_catch_up(bool stream_readable);

#endif
