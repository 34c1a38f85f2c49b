/* Creates processes that inherit only the handles that are named for them. */
#ifndef LIFESIGN_WINDOWS_PROCESS_H
#define LIFESIGN_WINDOWS_PROCESS_H

#include "windows/win32.h"

/* What is NULL is left out, or is the same as this process's. */
struct process_plan {
  const wchar_t *program, *folder;
  wchar_t *command_line, *environment;
  DWORD flags;
  HANDLE streams[3]; /* its standard input, output and error; without any, those of its console */
  HANDLE job_object; /* it is in this from its creation */
  HANDLE parent;     /* it gets its Job Objects from this process, and none from the caller */
  HPCON terminal;
};

/* Returns 0, or -1 with errno set. */
int process_create(struct process_plan plan, PROCESS_INFORMATION *process);

/* The path of the keeper's own program. */
const wchar_t *process_own_program(void);

/* When a process was created, or -1. With its PID, that is its identity. */
int64_t process_start_ticks(HANDLE process);

#endif
