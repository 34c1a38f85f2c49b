#include "posix/wait.h"

bool wait_for_streams(struct pollfd *streams, nfds_t count, int timeout_ms) { return poll(streams, count, timeout_ms) >= 0; }

bool stream_has_input(int stream) {
  struct pollfd polled = {stream, POLLIN, 0};
  return poll(&polled, 1, 0) > 0 && (polled.revents & POLLIN);
}
