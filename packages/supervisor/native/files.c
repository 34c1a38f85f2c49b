#include "files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static void close_keeping_errno(int file) {
  int error = errno;
  close(file);
  errno = error;
}

int overwrite(int file, const void *bytes, size_t length) {
  for (size_t done = 0; done < length;) {
    ssize_t count = pwrite(file, (const char *)bytes + done, length - done, (off_t)done);
    if (count < 0) return -1;
    done += (size_t)count;
  }
  return 0;
}

int write_file(const char *path, const void *bytes, size_t length) {
  int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  if (file < 0) return -1;
  int result = overwrite(file, bytes, length);
  close_keeping_errno(file);
  return result;
}

ssize_t read_text(const char *path, char *text, size_t size) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return -1;
  ssize_t count = 0;
  size_t done = 0;
  while (done < size - 1 && (count = read(file, text + done, size - 1 - done)) > 0) done += (size_t)count;
  text[done] = '\0';
  close_keeping_errno(file);
  return count < 0 ? -1 : (ssize_t)done;
}

int make_pipe(int ends[2]) {
  if (pipe(ends) < 0) return -1;
  return fcntl(ends[0], F_SETFD, FD_CLOEXEC) < 0 ? -1 : fcntl(ends[1], F_SETFD, FD_CLOEXEC);
}

void close_inherited(void) {
  /* The limit on numbers can be a billion, so the high ones are found by listing, where the system offers that. */
  enum { LOW_NUMBERS = 1024 };
  for (int file = STDERR_FILENO + 1; file < LOW_NUMBERS; file++) close(file);
  DIR *folder = opendir("/dev/fd");
  if (!folder) return;
  for (const struct dirent *entry; (entry = readdir(folder));) {
    if (atoi(entry->d_name) >= LOW_NUMBERS) close(atoi(entry->d_name));
  }
  closedir(folder);
}
