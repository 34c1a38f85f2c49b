#include "proc.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

size_t read_proc_file(int pid, const char *file, char *text, size_t size) {
  char path[128];
  snprintf(path, sizeof path, "/proc/%d/%s", pid, file);
  FILE *stream = fopen(path, "re");
  size_t length = stream ? fread(text, 1, size - 1, stream) : 0;
  if (stream) fclose(stream);
  text[length] = '\0';
  return length;
}

bool read_proc_link(int pid, const char *file, char *target, size_t size) {
  char path[128];
  snprintf(path, sizeof path, "/proc/%d/%s", pid, file);
  ssize_t length = readlink(path, target, size - 1);
  if (length < 0) errno = errno == EACCES ? EPERM : ESRCH;
  else target[length] = '\0';
  return length >= 0;
}

bool read_stat(int pid, struct stat_line *line) {
  char text[1024];
  char *at = read_proc_file(pid, "stat", text, sizeof text) ? strrchr(text, ')') : NULL;
  if (!at) return false;
  *at = '\0';
  snprintf(line->name, sizeof line->name, "%.16s", strchr(text, '(') + 1);
  line->state = at[2];
  at += 3;
  for (int i = PARENT; i <= RESIDENT; i++) line->field[i] = strtoll(at, &at, 10);
  /* A process that is being reaped has no group. */
  return line->field[GROUP] >= 0;
}
