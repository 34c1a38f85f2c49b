#include "system/events.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "posix/signals.h"
#include "posix/wait.h"
#include "system/clock.h"

static int lifeline = -1, signals = -1;

int events_catch_signals(void) { return (signals = signals_catch()) < 0 ? -1 : 0; }

int events_create_lifeline(void) {
  if (mkfifo("lifeline", 0600) < 0) return -1;
  /* Opened for writing too, so that the FIFO never reports end-of-file when a caller closes its side. */
  return (lifeline = open("lifeline", O_RDWR | O_NONBLOCK | O_CLOEXEC)) < 0 ? -1 : 0;
}

static int timeout_until(int64_t deadline) {
  if (deadline == NEVER) return -1;
  int64_t left = deadline - monotonic_ms();
  return left <= 0 ? 0 : left < INT_MAX ? (int)left : INT_MAX;
}

bool events_wait(struct watch *watches, size_t count, int64_t deadline) {
  enum { OWN = 2 };
  struct pollfd polled[OWN + MAX_WATCHES];
  polled[0] = (struct pollfd){lifeline, POLLIN, 0};
  polled[1] = (struct pollfd){signals, POLLIN, 0};
  for (size_t i = 0; i < count; i++) {
    short wanted = (short)((watches[i].wants_read ? POLLIN : 0) | (watches[i].wants_write ? POLLOUT : 0));
    polled[OWN + i] = (struct pollfd){watches[i].stream, wanted, 0};
  }
  bool interrupted = !wait_for_streams(polled, (nfds_t)(OWN + count), timeout_until(deadline));
  for (size_t i = 0; i < count; i++) {
    int found = interrupted ? 0 : polled[OWN + i].revents;
    watches[i].readable = watches[i].wants_read && (found & ~POLLOUT);
    watches[i].writable = watches[i].wants_write && (found & ~POLLIN);
  }
  return interrupted || polled[0].revents || polled[1].revents;
}

bool events_told_to_end(void) { return signals_told_to_end(); }

struct events events_take(void) {
  struct events events = {0};
  unsigned char bytes[256];
  events.lifeline_written = read(lifeline, bytes, sizeof bytes) > 0;
  ssize_t count = read(signals, bytes, sizeof bytes);
  for (ssize_t i = 0; i < count; i++) events.stop_signal |= bytes[i] == SIGUSR2;
  return events;
}
