/*
 * Windows reports when a call on a pipe has finished, and the shared code asks when a pipe is ready. A read of zero
 * bytes bridges the two: it finishes once there is something to read, and takes nothing.
 */
#ifndef LIFESIGN_WINDOWS_STREAMS_H
#define LIFESIGN_WINDOWS_STREAMS_H

#include "windows/descriptors.h"

/* Whether a read or an accept would find something. If not, the port gets a packet when it would. */
bool stream_await_readable(struct descriptor *stream);

/* Takes in a packet that the port has for a pipe. */
void stream_finish_operation(OVERLAPPED *overlapped, bool succeeded);

#endif
