/* The Job Object that holds a job's processes. It lets none break away, so it is the job's whole tree. */
#ifndef LIFESIGN_WINDOWS_JOB_OBJECT_H
#define LIFESIGN_WINDOWS_JOB_OBJECT_H

#include "windows/win32.h"

/* The exit code of a process that is ended by force. Task Manager and Node give the same. */
enum { TERMINATED_CODE = 1 };

/* Creates a Job Object whose processes end with its last handle, and so with this process. NULL on failure. */
HANDLE job_object_create(const wchar_t *name);

/* This keeper's Job Object. It exists once tree_init has succeeded. */
HANDLE job_object_own(void);

/* Lets the job's processes go on if the keeper dies. */
void job_object_outlive_keeper(void);

/* Opens the Job Object of the keeper with this PID, to query it. NULL if that process is no keeper of this user. */
HANDLE job_object_open(DWORD keeper);

/* The caller frees the list. NULL on failure. */
JOBOBJECT_BASIC_PROCESS_ID_LIST *job_object_list(HANDLE job_object);

bool job_object_lists(const JOBOBJECT_BASIC_PROCESS_ID_LIST *list, DWORD pid);

/* Overwrites the file "tree/members", from which callers learn the job's processes, also after the keeper's death. */
void job_object_save_members(void);

#endif
