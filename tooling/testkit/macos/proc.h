/* Reads of Linux's /proc that the stand-in's files share. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

/* Fields of /proc/PID/stat, numbered as in proc(5). */
enum { PARENT = 4, GROUP, TERMINAL = 7, FOREGROUND, FLAGS, USER_TIME = 14, SYSTEM_TIME, CHILD_USER_TIME, CHILD_SYSTEM_TIME, THREADS = 20, START = 22, RESIDENT = 24 };

struct stat_line {
  char name[17], state;
  long long field[RESIDENT + 1];
};

bool read_stat(int pid, struct stat_line *line);

/* Reads /proc/PID/FILE and ends it with a NUL. Returns its length, or 0 on failure. */
size_t read_proc_file(int pid, const char *file, char *text, size_t size);

/* False with errno as libproc sets it: ESRCH or EPERM. */
bool read_proc_link(int pid, const char *file, char *target, size_t size);
