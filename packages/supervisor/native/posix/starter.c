#define _DEFAULT_SOURCE /* for syscall() */

#include "system/starter.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/syscall.h>
#endif

void starter_drop_inheritance(void) {
#ifdef SYS_close_range
  /* One call, on Linux 5.9 and later. It also spares the memory that listing a folder takes. */
  if (syscall(SYS_close_range, STDERR_FILENO + 1, ~0u, 0) == 0) return;
#endif
  /* The limit on descriptors can be a billion, so the high ones are found by listing, where the system offers that. */
  enum { LOW_NUMBERS = 1024 };
  for (int file = STDERR_FILENO + 1; file < LOW_NUMBERS; file++) close(file);
  DIR *folder = opendir("/dev/fd");
  if (!folder) return;
  for (const struct dirent *entry; (entry = readdir(folder));) {
    if (atoi(entry->d_name) >= LOW_NUMBERS) close(atoi(entry->d_name));
  }
  closedir(folder);
}

const char *starter_facts(void) { return ""; }

void starter_answer(const char *format, ...) {
  va_list values;
  va_start(values, format);
  vdprintf(STDOUT_FILENO, format, values);
  va_end(values);
}

static void replace_with_null(int file) {
  int null = open("/dev/null", O_RDWR);
  if (null < 0 || dup2(null, file) < 0) close(file);
  if (null >= 0) close(null);
}

void starter_await_release(void) {
  char ignored;
  while (read(STDIN_FILENO, &ignored, 1) > 0) continue;
  replace_with_null(STDIN_FILENO);
}

void starter_disconnect(void) { replace_with_null(STDOUT_FILENO); }
