/*
 * Asks a job's processes to end. Ctrl-Break goes to a whole console, and only from a process that is attached to it. A
 * job can have several consoles, and attaching to one can block or be fatal, so a short-lived second process does it.
 */
#ifndef LIFESIGN_WINDOWS_CTRL_BREAK_H
#define LIFESIGN_WINDOWS_CTRL_BREAK_H

#include "windows/win32.h"

#define CTRL_BREAK_MODE L"--break"

/* In the keeper: starts that process, and does not wait for it. */
void ctrl_break_request(void);

/* In that process: sends Ctrl-Break once to each console of a keeper's job. Returns its exit code. */
int ctrl_break_send(DWORD keeper);

#endif
