/* Starts a program that outlives its starter, the starter's console and, where that is allowed, its Job Objects. */
#ifndef LIFESIGN_WINDOWS_DETACH_H
#define LIFESIGN_WINDOWS_DETACH_H

#include "windows/process.h"

/* The process gets a console of its own, without a window. Returns 0, or -1 with errno set. */
int detach(struct process_plan plan, PROCESS_INFORMATION *process);

/* Whether this process is in a Job Object, whose owner can end it. */
bool is_in_job_object(void);

#endif
