/* Keeps other users from the job's folder and pipes. */
#ifndef LIFESIGN_WINDOWS_ACCESS_H
#define LIFESIGN_WINDOWS_ACCESS_H

#include "windows/win32.h"

/* For a new object that only this user can open. NULL on failure. */
SECURITY_ATTRIBUTES *access_for_user_only(void);

/* Leaves a folder, and all that is or will be in it, to this user. Does nothing on a file system without access lists. */
void access_restrict_folder(wchar_t *path);

#endif
