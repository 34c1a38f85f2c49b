#include "windows/streams.h"

#include <string.h>

#include "system/clock.h"
#include "system/files.h"

/* The most that one write holds while its pipe is full. */
enum { MAX_WRITE_BYTES = 16 << 10 };

static OVERLAPPED *begin(struct operation *operation) {
  operation->overlapped = (OVERLAPPED){0};
  return &operation->overlapped;
}

bool stream_await_readable(struct descriptor *stream) {
  if (stream->readable || stream->reading.pending) return stream->readable;
  static char nothing;
  OVERLAPPED *overlapped = begin(&stream->reading);
  bool done = stream->listens_on ? ConnectNamedPipe(stream->handle, overlapped) : ReadFile(stream->handle, &nothing, 0, NULL, overlapped);
  stream->reading.pending = !done && GetLastError() == ERROR_IO_PENDING;
  /* A failure counts as ready too: the next read finds the end, or a caller had connected already. */
  return stream->readable = !stream->reading.pending;
}

static void finish_write(struct descriptor *stream, bool succeeded) {
  free(stream->unwritten);
  stream->unwritten = NULL;
  stream->write_failed |= !succeeded;
}

void stream_finish_operation(OVERLAPPED *overlapped, bool succeeded) {
  struct operation *operation = (struct operation *)overlapped;
  struct descriptor *stream = operation->owner;
  operation->pending = false;
  if (operation == &stream->reading) stream->readable = true;
  else finish_write(stream, succeeded);
  descriptor_release_if_closed(stream);
}

/* Reads bytes that are known to be in the pipe, so it does not block. */
static ptrdiff_t read_available(HANDLE pipe, void *bytes, DWORD length) {
  static HANDLE event;
  if (!event) event = CreateEventW(NULL, TRUE, FALSE, NULL);
  /* Setting the event's lowest bit keeps this call's packet off the port. */
  OVERLAPPED overlapped = {.hEvent = (HANDLE)((uintptr_t)event | 1)};
  DWORD count;
  if (!ReadFile(pipe, bytes, length, NULL, &overlapped) && GetLastError() != ERROR_IO_PENDING) return STREAM_ENDED;
  return GetOverlappedResult(pipe, &overlapped, &count, TRUE) ? (ptrdiff_t)count : STREAM_ENDED;
}

ptrdiff_t stream_read(int number, void *bytes, size_t size) {
  struct descriptor *stream = descriptor_of(number);
  stream->readable = false;
  for (DWORD available; PeekNamedPipe(stream->handle, NULL, 0, NULL, &available, NULL); Sleep(1)) {
    if (available > 0) return read_available(stream->handle, bytes, available < size ? available : (DWORD)size);
    if (monotonic_ms() >= stream->await_end_until) return 0;
  }
  return STREAM_ENDED;
}

static size_t copy_part(char *to, size_t room, struct bytes part) {
  size_t length = part.length < room ? part.length : room;
  if (length > 0) memcpy(to, part.start, length);
  return length;
}

/* Starts one write of the first bytes of the two parts, and returns their count. */
static size_t start_write(struct descriptor *stream, struct bytes first, struct bytes second) {
  char *bytes = stream->unwritten = malloc(MAX_WRITE_BYTES);
  if (!bytes) return 0;
  size_t length = copy_part(bytes, MAX_WRITE_BYTES, first);
  length += copy_part(bytes + length, MAX_WRITE_BYTES - length, second);
  bool done = WriteFile(stream->handle, bytes, (DWORD)length, NULL, begin(&stream->writing));
  stream->writing.pending = !done && GetLastError() == ERROR_IO_PENDING;
  if (!stream->writing.pending) finish_write(stream, done);
  return stream->write_failed ? 0 : length;
}

/* Takes up to `count` bytes off the front of a part, and returns how many that was. */
static size_t skip(struct bytes *part, size_t count) {
  if (count > part->length) count = part->length;
  if (count > 0) *part = (struct bytes){(const char *)part->start + count, part->length - count};
  return count;
}

ptrdiff_t stream_write(int number, struct bytes first, struct bytes second) {
  struct descriptor *stream = descriptor_of(number);
  size_t total = 0;
  while (first.length + second.length > 0 && !stream->writing.pending && !stream->write_failed) {
    size_t count = start_write(stream, first, second);
    if (count == 0) break;
    skip(&second, count - skip(&first, count));
    total += count;
  }
  return total == 0 && stream->write_failed ? STREAM_ENDED : (ptrdiff_t)total;
}
