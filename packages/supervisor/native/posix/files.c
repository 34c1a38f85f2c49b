#include "system/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include "posix/descriptors.h"

int folder_create(const char *path) { return mkdir(path, 0700); }

int folder_enter(const char *path) { return chdir(path); }

int file_create(const char *path) { return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600); }

int file_open(const char *path) { return open(path, O_WRONLY | O_CLOEXEC); }

void file_close(int file) {
  int error = errno;
  close(file);
  errno = error;
}

int file_write_at(int file, uint64_t position, const void *bytes, size_t length) {
  for (size_t done = 0; done < length;) {
    ssize_t count = pwrite(file, (const char *)bytes + done, length - done, (off_t)(position + done));
    if (count < 0) return -1;
    done += (size_t)count;
  }
  return 0;
}

int file_append(int file, struct bytes header, struct bytes payload) {
  struct iovec parts[] = {{(void *)header.start, header.length}, {(void *)payload.start, payload.length}};
  return writev(file, parts, 2) == (ssize_t)(header.length + payload.length) ? 0 : -1;
}

int file_truncate(int file, uint64_t size) { return ftruncate(file, (off_t)size); }

int file_sync(int file) { return fsync(file); }

int file_rename(const char *from, const char *to) { return rename(from, to); }

int file_delete(const char *path) { return unlink(path); }

bool file_exists(const char *path) { return access(path, F_OK) == 0; }

int64_t file_size(const char *path) {
  struct stat status;
  return stat(path, &status) < 0 ? -1 : status.st_size;
}

int write_file(const char *path, const void *bytes, size_t length) {
  int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  if (file < 0) return -1;
  int result = file_write_at(file, 0, bytes, length);
  file_close(file);
  return result;
}

ptrdiff_t read_text(const char *path, char *text, size_t size) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return -1;
  ssize_t count = 0;
  size_t done = 0;
  while (done < size - 1 && (count = read(file, text + done, size - 1 - done)) > 0) done += (size_t)count;
  text[done] = '\0';
  file_close(file);
  return count < 0 ? -1 : (ptrdiff_t)done;
}

ptrdiff_t stream_read(int stream, void *bytes, size_t size) {
  ssize_t count = read(stream, bytes, size);
  if (count > 0) return count;
  return count < 0 && errno == EAGAIN ? 0 : STREAM_ENDED;
}

ptrdiff_t stream_write(int stream, struct bytes first, struct bytes second) {
  struct iovec parts[] = {{(void *)first.start, first.length}, {(void *)second.start, second.length}};
  ssize_t count = writev(stream, parts, second.length > 0 ? 2 : 1);
  if (count >= 0) return count;
  return errno == EAGAIN || errno == EINTR ? 0 : STREAM_ENDED;
}

int input_file_open(const char *path) {
  /* Opened without blocking, in case the file has been replaced by a FIFO. */
  int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  return file < 0 || fcntl(file, F_SETFL, 0) < 0 ? -1 : file;
}

int input_pipe_create(int ends[2]) { return make_pipe(ends) < 0 ? -1 : prepare_stream(ends[1]); }
