#include "posix/descriptors.h"

#include <fcntl.h>
#include <unistd.h>

int make_pipe(int ends[2]) {
  if (pipe(ends) < 0) return -1;
  return fcntl(ends[0], F_SETFD, FD_CLOEXEC) < 0 ? -1 : fcntl(ends[1], F_SETFD, FD_CLOEXEC);
}

void set_nonblocking(int file) { fcntl(file, F_SETFL, O_NONBLOCK); }

int prepare_stream(int file) { return fcntl(file, F_SETFL, O_NONBLOCK) < 0 ? -1 : fcntl(file, F_SETFD, FD_CLOEXEC); }
