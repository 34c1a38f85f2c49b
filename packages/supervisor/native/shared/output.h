/* Copies the job's output into its log. */
#ifndef LIFESIGN_OUTPUT_H
#define LIFESIGN_OUTPUT_H

#include "shared/job.h"

/* Copies output, and serves the job's socket, until the deadline, or until there is an event to act on. While the job is quiet, the keeper sleeps without a timer. */
void output_copy_until(struct job *job, int64_t deadline);

/* Copies what is left once the tree is gone, and reports whether another process still holds the output open. */
void output_drain(struct job *job);

#endif
