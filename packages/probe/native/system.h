/* What each system gives the probe's program. All text is UTF-8, and is valid until the next call. */
#ifndef LIFESIGN_PROBE_SYSTEM_H
#define LIFESIGN_PROBE_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The system's answer about one process. Only MISSING says that no process has the PID. */
enum answer { FOUND, MISSING, DENIED, FAILED };

/* The system's number for the cause of the last FAILED. */
int64_t system_error(void);

/* Ids of the machine, which outlasts a change of its name, and of this boot. NULL where they cannot be read. */
const char *system_machine_id(void);
const char *system_boot_id(void);

struct process {
  int pid, parent, group;
  int session;        /* -1 where there is none, or it cannot be read */
  uint64_t start;     /* tells the process from a later one with its PID */
  int64_t started_at; /* in epoch milliseconds */
  const char *name;
  bool zombie, paused;
};

enum answer system_process(int pid, struct process *process);

/* Calls `each` for every process whose start can be read. Returns false if they cannot be listed. */
bool system_processes(void (*each)(const struct process *process));

/* Strings that lie one after another, each ended by a NUL. `first` is NULL if they cannot be read. */
struct strings {
  const char *first;
  size_t count;
};

/* What a process was started with, and the folder that it is in now, or NULL. The caller zeroes it first. */
struct launch {
  struct strings command, environment;
  const char *cwd;
};

enum answer system_launch(int pid, struct launch *launch);

struct usage {
  int64_t cpu_ms, memory_bytes;
};

enum answer system_usage(int pid, struct usage *usage);

/* Calls `each` for every TCP socket on which the process listens. A wildcard address is "0.0.0.0" or "::". */
enum answer system_listeners(int pid, void (*each)(const char *address, int port));

/* Calls `each` with the path of every file that the process has open. */
enum answer system_files(int pid, void (*each)(const char *path));

/* The caller zeroes it first, which stands for a process without a controlling terminal. */
struct terminal {
  bool present;
  uint64_t device;
  const char *input_path; /* NULL unless the terminal is the process's standard input */
  bool foreground;
};

enum answer system_terminal(int pid, struct terminal *terminal);

#endif
