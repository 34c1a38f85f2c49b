/* Named pipes that only this user can open. An anonymous pipe would not do, since it cannot report to the port. */
#ifndef LIFESIGN_WINDOWS_PIPES_H
#define LIFESIGN_WINDOWS_PIPES_H

#include "windows/win32.h"

/* A name that nobody can guess, and so take first. The caller frees it. NULL on failure. */
wchar_t *pipe_new_name(void);

/* The keeper's end of one connection, for the PIPE_ACCESS_ and other flags in `mode`. INVALID_HANDLE_VALUE on failure. */
HANDLE pipe_create_instance(const wchar_t *name, DWORD mode);

/*
 * Creates a pipe that the keeper reads, for PIPE_ACCESS_INBOUND, or writes, for PIPE_ACCESS_OUTBOUND. The other end
 * blocks, as programs expect. Returns the keeper's descriptor, or -1 with errno set.
 */
int pipe_create(DWORD direction, HANDLE *other_end);

#endif
