/* A command's environment in the form that CreateProcess takes. */
#ifndef LIFESIGN_WINDOWS_ENVIRONMENT_H
#define LIFESIGN_WINDOWS_ENVIRONMENT_H

#include <wchar.h>

/* Takes "KEY=value" entries in UTF-8 that end with NULL. The caller frees the block. NULL on failure. */
wchar_t *environment_block(char **variables);

#endif
