/* Niceness as a priority class, the only one of a command's conditions that Windows has. */
#ifndef LIFESIGN_WINDOWS_PRIORITY_H
#define LIFESIGN_WINDOWS_PRIORITY_H

#include "windows/win32.h"

#include "system/conditions.h"

/* The class for a niceness, as Node's os.setPriority picks it. */
DWORD priority_class_of(int nice);

/* The class that the command is to run in. */
DWORD priority_class_for(const struct conditions *conditions);

#endif
