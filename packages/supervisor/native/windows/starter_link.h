/* Chooses what the functions of system/starter.h talk to. Call one of these first. */
#ifndef LIFESIGN_WINDOWS_STARTER_LINK_H
#define LIFESIGN_WINDOWS_STARTER_LINK_H

#include "windows/win32.h"

/* In a process that the starter spawned: its input and output. They cease to be standard streams, which a child could get unasked. */
void starter_take_standard_streams(void);

/* In the keeper: its launcher's pipe. Returns false if the launcher is gone. */
bool starter_connect(const wchar_t *pipe_name);

#endif
