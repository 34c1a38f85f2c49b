/* Waits with select, since poll(2) on macOS does not support devices, which a terminal is. The keeper's descriptors are all low. */
#include "posix/wait.h"

#include <stddef.h>
#include <sys/select.h>
#include <sys/time.h>

#include "macos/tracker.h"

/* select refuses a wait of more than about three years. */
enum { LONGEST_WAIT_MS = 24 * 60 * 60 * 1000 };

bool wait_for_streams(struct pollfd *streams, nfds_t count, int timeout_ms) {
  fd_set readable, writable;
  FD_ZERO(&readable);
  FD_ZERO(&writable);
  int highest = tracker_stream();
  FD_SET(highest, &readable);
  for (nfds_t i = 0; i < count; i++) {
    if (streams[i].fd < 0) continue;
    if (streams[i].events & POLLIN) FD_SET(streams[i].fd, &readable);
    if (streams[i].events & POLLOUT) FD_SET(streams[i].fd, &writable);
    if (streams[i].fd > highest) highest = streams[i].fd;
  }
  int scan_in_ms = tracker_scan_due_in();
  if (scan_in_ms >= 0 && (timeout_ms < 0 || scan_in_ms < timeout_ms)) timeout_ms = scan_in_ms;
  if (timeout_ms > LONGEST_WAIT_MS) timeout_ms = LONGEST_WAIT_MS;
  struct timeval timeout = {timeout_ms / 1000, timeout_ms % 1000 * 1000};
  if (select(highest + 1, &readable, &writable, NULL, timeout_ms < 0 ? NULL : &timeout) < 0) return false;
  for (nfds_t i = 0; i < count; i++) {
    int stream = streams[i].fd;
    streams[i].revents = (short)(stream < 0 ? 0 : (FD_ISSET(stream, &readable) ? POLLIN : 0) | (FD_ISSET(stream, &writable) ? POLLOUT : 0));
  }
  return !tracker_catch_up(FD_ISSET(tracker_stream(), &readable));
}

bool stream_has_input(int stream) {
  fd_set readable;
  FD_ZERO(&readable);
  FD_SET(stream, &readable);
  return select(stream + 1, &readable, NULL, NULL, &(struct timeval){0}) > 0;
}
