/* The keeper's work on a job: starts the command, then captures, times out and stops it until its whole tree is gone. */
#ifndef LIFESIGN_LOOP_H
#define LIFESIGN_LOOP_H

#include "shared/job.h"

/* Starts the command, which never runs before it is on record. On failure, the report says why. */
bool job_start(struct job *job);

/* Returns when the tree is gone, its output is in the log, and the report is complete. */
void job_run(struct job *job);

#endif
