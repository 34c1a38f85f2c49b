#include "system/sockets.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "posix/descriptors.h"

enum { BACKLOG = 1024 };

int socket_listen(const char *name) {
  /* The name is relative, so the folder's path may be longer than a socket address can be. */
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  strncpy(address.sun_path, name, sizeof address.sun_path - 1);
  int listener = socket(AF_UNIX, SOCK_STREAM, 0);
  if (listener < 0 || prepare_stream(listener) < 0 || bind(listener, (struct sockaddr *)&address, sizeof address) < 0) return -1;
  return chmod(name, 0600) < 0 || listen(listener, BACKLOG) < 0 ? -1 : listener;
}

int socket_accept(int listener) {
  int stream = accept(listener, NULL, NULL);
  if (stream < 0) return errno == EAGAIN || errno == ECONNABORTED ? NO_CALLER : CANNOT_ACCEPT;
  prepare_stream(stream);
  return stream;
}
