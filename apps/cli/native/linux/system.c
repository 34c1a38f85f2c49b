#include "system.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *const USUAL_STATE_FOLDER = ".local/state/lifesign";

/* Reads the beginning of a file of /proc, and ends it with a NUL. */
static bool read_text(const char *path, char *text, size_t size) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  ssize_t length = read(file, text, size - 1);
  close(file);
  text[length > 0 ? length : 0] = '\0';
  return length > 0;
}

bool process_read(pid_t pid, struct process *process) {
  char path[32], line[1024];
  snprintf(path, sizeof path, "/proc/%d/stat", pid);
  /* A name can hold any character, and only numbers follow it. The parent is field 4 of proc(5), and the start 22. */
  const char *after_name = read_text(path, line, sizeof line) ? strrchr(line, ')') : NULL;
  return after_name && sscanf(after_name, ") %*c %d %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %31[0-9]",
                              &process->parent, process->start) == 2;
}

size_t process_children(pid_t pid, pid_t *children, size_t most) {
  char path[320], list[1024];
  snprintf(path, sizeof path, "/proc/%d/task", pid);
  DIR *threads = opendir(path);
  if (!threads) return 0;
  size_t count = 0;
  for (const struct dirent *thread; (thread = readdir(threads));) {
    snprintf(path, sizeof path, "/proc/%d/task/%s/children", pid, thread->d_name);
    if (thread->d_name[0] == '.' || !read_text(path, list, sizeof list)) continue;
    /* A space follows each whole number. */
    for (char *at = list, *end; count < most; at = end + 1) {
      long child = strtol(at, &end, 10);
      if (end == at || *end != ' ') break;
      children[count++] = (pid_t)child;
    }
  }
  closedir(threads);
  return count;
}

bool scope_is_current(const char *boot, const char *pid_namespace) {
  char own_boot[64], own_namespace[64] = {0};
  if (!read_text("/proc/sys/kernel/random/boot_id", own_boot, sizeof own_boot)) return false;
  own_boot[strcspn(own_boot, "\n")] = '\0';
  return readlink("/proc/self/ns/pid", own_namespace, sizeof own_namespace - 1) > 0 && strcmp(own_boot, boot) == 0 &&
         strcmp(own_namespace, pid_namespace) == 0;
}
