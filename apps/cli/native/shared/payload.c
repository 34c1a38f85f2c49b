#include "shared/payload.h"

#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

/* An agent may never close its end of the pipe. The full hook waits as long. */
enum { READ_WAIT_MS = 1000, LARGEST_PAYLOAD = 8 * 1024 * 1024 };

struct span payload_read(void) {
  /* Only the pages that are written take memory. */
  static char bytes[LARGEST_PAYLOAD];
  size_t length = 0;
  struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
  while (length < sizeof bytes && poll(&input, 1, READ_WAIT_MS) > 0) {
    ssize_t more = read(STDIN_FILENO, bytes + length, sizeof bytes - length);
    if (more <= 0) break;
    length += (size_t)more;
  }
  return (struct span){bytes, length};
}

static bool write_all(int file, struct span rest) {
  while (rest.length > 0) {
    ssize_t written = write(file, rest.bytes, rest.length);
    if (written < 0) return false;
    rest = (struct span){rest.bytes + written, rest.length - (size_t)written};
  }
  return true;
}

bool payload_put_back(struct span payload) {
  int ends[2];
  if (pipe(ends) < 0) return false;
  /* The child relays, so that the full hook keeps this process's place among the agent's descendants. */
  pid_t relay = fork();
  if (relay == 0) {
    close(ends[0]);
    while (payload.length > 0 && write_all(ends[1], payload)) payload = payload_read();
    _exit(EXIT_SUCCESS);
  }
  close(ends[1]);
  return relay > 0 && dup2(ends[0], STDIN_FILENO) >= 0 && close(ends[0]) == 0;
}
