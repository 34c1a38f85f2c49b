#include "linux/proc.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "system/files.h"

enum { PATH_SIZE = 64, ID_LENGTH = 12 };
/* The kernel's flags for a process, as /proc/PID/stat shows them. */
enum { PF_EXITING = 0x4, PF_SIGNALED = 0x400 };

static const char *proc_path(pid_t pid, const char *file, char path[PATH_SIZE]) {
  snprintf(path, PATH_SIZE, "/proc/%d/%s", pid, file);
  return path;
}

bool proc_read(pid_t pid, struct process *process) {
  char path[PATH_SIZE], line[1024];
  /* The program's name, which ends at the last parenthesis, may hold any character. */
  const char *fields = read_text(proc_path(pid, "stat", path), line, sizeof line) > 0 ? strrchr(line, ')') : NULL;
  process->pid = pid;
  unsigned long flags, pending;
  static const char FORMAT[] = ") %*c %d %d %*s %*s %*s %lu %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %" SCNd64 " %*s %*s %*s %*s %*s %*s %*s %*s %lu";
  if (!fields || sscanf(fields, FORMAT, &process->parent, &process->group, &flags, &process->start_ticks, &pending) != 5) return false;
  /* The kernel turns every fatal signal into a pending SIGKILL as it is sent. */
  process->dying = (flags & (PF_EXITING | PF_SIGNALED)) || (pending & 1ul << (SIGKILL - 1));
  return true;
}

struct process *proc_list(size_t *count) {
  DIR *folder = opendir("/proc");
  if (!folder) return NULL;
  size_t room = 256;
  struct process *list = malloc(room * sizeof *list);
  *count = 0;
  for (const struct dirent *entry; list && (entry = readdir(folder));) {
    pid_t pid = atoi(entry->d_name);
    if (pid <= 0 || !proc_read(pid, &list[*count]) || ++*count < room) continue;
    struct process *larger = realloc(list, (room *= 2) * sizeof *list);
    if (!larger) free(list);
    list = larger;
  }
  closedir(folder);
  return list;
}

/* Copies the job id in a process's environment. False if there is none. */
static bool read_job_id(pid_t pid, char id[ID_LENGTH + 1]) {
  char path[PATH_SIZE], *entry = NULL;
  size_t size = 0;
  bool found = false;
  FILE *environment = fopen(proc_path(pid, "environ", path), "re");
  if (!environment) return false;
  while (!found && getdelim(&entry, &size, '\0', environment) > 0) found = sscanf(entry, "LIFESIGN_JOB=%12[0-9a-f]", id) == 1;
  free(entry);
  fclose(environment);
  return found;
}

/* Any process can set LIFESIGN_JOB, so the id counts only if it names an unfinished job in the same directory that has no keeper. */
static bool belongs_to_orphaned_job(pid_t pid) {
  char id[ID_LENGTH + 1], path[PATH_SIZE];
  if (!read_job_id(pid, id)) return false;
  snprintf(path, sizeof path, "../%s/exit.reserve", id);
  if (access(path, F_OK) < 0) return false;
  snprintf(path, sizeof path, "../%s/lifeline", id);
  int lifeline = open(path, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
  if (lifeline < 0) return errno == ENXIO;
  close(lifeline);
  return false;
}

bool proc_is_independent(pid_t pid) {
  char path[PATH_SIZE], title[32];
  if (read_text(proc_path(pid, "cmdline", path), title, sizeof title) <= 0) return false;
  return strcmp(title, "lifesign-keeper") == 0 || strcmp(title, "lifesign-daemon") == 0 || belongs_to_orphaned_job(pid);
}
