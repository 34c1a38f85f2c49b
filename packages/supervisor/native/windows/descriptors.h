/* The small numbers by which the shared code knows files and pipes, and what Windows needs behind each. */
#ifndef LIFESIGN_WINDOWS_DESCRIPTORS_H
#define LIFESIGN_WINDOWS_DESCRIPTORS_H

#include "windows/win32.h"

/* One overlapped call. Windows owns it, and its buffer, until its packet has been taken from the port. */
struct operation {
  OVERLAPPED overlapped; /* first, so that a packet leads back to its operation */
  struct descriptor *owner;
  bool pending;
};

struct descriptor {
  HANDLE handle;

  /* The rest is for pipes. */
  struct operation reading, writing;
  wchar_t *listens_on; /* the name of a listener, whose handle is the instance that the next caller gets; otherwise NULL */
  bool readable;       /* bytes, a caller or the end may be there */
  bool write_failed;
  bool closed;             /* it only waits for its operations to finish */
  char *unwritten;         /* the bytes of a pending write */
  int64_t await_end_until; /* on the monotonic clock: a read that finds nothing waits until then */
};

/* Takes the result of a call that opens a handle. Returns its number, or -1 with errno set and the handle closed. */
int descriptor_add(HANDLE handle);

struct descriptor *descriptor_of(int number);

/* Frees a descriptor that has been closed, as far as its pending operations allow. */
void descriptor_release_if_closed(struct descriptor *descriptor);

#endif
