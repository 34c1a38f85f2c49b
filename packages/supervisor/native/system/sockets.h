/* The local socket through which callers reach a job's input and terminal. No call blocks. */
#ifndef LIFESIGN_SYSTEM_SOCKETS_H
#define LIFESIGN_SYSTEM_SOCKETS_H

enum { NO_CALLER = -1, CANNOT_ACCEPT = -2 };

/* Listens on a name in the current folder. Returns the listener, or -1 with errno set. */
int socket_listen(const char *name);

/* Returns a stream to the next caller; NO_CALLER; or CANNOT_ACCEPT if the keeper lacks the resources for now. */
int socket_accept(int listener);

#endif
