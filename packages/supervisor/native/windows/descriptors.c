#include "windows/descriptors.h"

#include "system/events.h"
#include "system/files.h"
#include "windows/errors.h"

enum { MAX_FILES = 16 };

static struct descriptor *table[MAX_WATCHES + MAX_FILES];

int descriptor_add(HANDLE handle) {
  if (handle == INVALID_HANDLE_VALUE) return fail_with_last_error();
  int number = 0, size = sizeof table / sizeof *table;
  while (number < size && table[number]) number++;
  struct descriptor *descriptor = number < size ? malloc(sizeof *descriptor) : NULL;
  if (!descriptor) {
    CloseHandle(handle);
    errno = number < size ? ENOMEM : EMFILE;
    return -1;
  }
  *descriptor = (struct descriptor){.handle = handle, .reading.owner = descriptor, .writing.owner = descriptor};
  table[number] = descriptor;
  return number;
}

struct descriptor *descriptor_of(int number) { return table[number]; }

void descriptor_release_if_closed(struct descriptor *descriptor) {
  /* Closing a handle cancels its operations, and a pending write holds bytes that its sender was told had gone in. */
  if (!descriptor->closed || descriptor->writing.pending) return;
  if (descriptor->handle) CloseHandle(descriptor->handle);
  descriptor->handle = NULL;
  if (descriptor->reading.pending) return;
  free(descriptor->listens_on);
  free(descriptor);
}

void file_close(int file) {
  int error = errno;
  struct descriptor *descriptor = table[file];
  table[file] = NULL;
  descriptor->closed = true;
  descriptor_release_if_closed(descriptor);
  errno = error;
}
