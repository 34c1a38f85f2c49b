/* The pseudoconsole (ConPTY) behind a job's terminal. */
#ifndef LIFESIGN_WINDOWS_PSEUDOCONSOLE_H
#define LIFESIGN_WINDOWS_PSEUDOCONSOLE_H

#include "windows/win32.h"

/* It exists once terminal_open has succeeded. */
HPCON pseudoconsole_handle(void);

/* Begins to close it. Its output ends once the rest has been read. */
void pseudoconsole_close(void);

#endif
