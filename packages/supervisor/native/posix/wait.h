/* How a Unix system waits for descriptors. */
#ifndef LIFESIGN_POSIX_WAIT_H
#define LIFESIGN_POSIX_WAIT_H

#include <poll.h>
#include <stdbool.h>

/* As poll(2), for POLLIN and POLLOUT. Returns false, with `revents` of no use, if a signal or the tree's end cut the wait short. */
bool wait_for_streams(struct pollfd *streams, nfds_t count, int timeout_ms);

/* Whether a read would not block. */
bool stream_has_input(int stream);

#endif
