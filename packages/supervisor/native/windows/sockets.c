/* A socket is a named pipe here. Pipes are not in the file system, so a file in the job's folder holds the pipe's name. */
#include "windows/win32.h"

#include <string.h>

#include "system/files.h"
#include "system/sockets.h"
#include "windows/pipes.h"
#include "windows/streams.h"
#include "windows/wide.h"

/*
 * The file stays open, and closed to other writers, for as long as the keeper lives. That tells a caller that the name
 * is still the keeper's: once it has died, any user can make a pipe of that name.
 */
static int publish_name(const char *path, const wchar_t *name) {
  char *text = wide_to_utf8(name);
  int file = text ? file_create(path) : -1;
  int result = file < 0 ? -1 : file_write_at(file, 0, text, strlen(text));
  free(text);
  return result;
}

int socket_listen(const char *path) {
  wchar_t *name = pipe_new_name();
  int listener = descriptor_add(pipe_create_instance(name, PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE));
  if (listener < 0) {
    free(name);
    return -1;
  }
  descriptor_of(listener)->listens_on = name;
  return publish_name(path, name) < 0 ? -1 : listener;
}

int socket_accept(int number) {
  struct descriptor *listener = descriptor_of(number);
  if (!stream_await_readable(listener)) return NO_CALLER;
  int stream = descriptor_add(pipe_create_instance(listener->listens_on, PIPE_ACCESS_DUPLEX));
  if (stream < 0) return CANNOT_ACCEPT;
  /* The caller keeps the instance that it has connected to, and the listener takes the new one. */
  HANDLE connected = listener->handle;
  listener->handle = descriptor_of(stream)->handle;
  listener->readable = false;
  descriptor_of(stream)->handle = connected;
  return stream;
}
