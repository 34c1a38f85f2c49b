/*
 * The probe's program, for systems that Node cannot ask itself: lifesign-probe 1 QUERY [PID]...
 * It prints a JSON array with an object for each PID or, if none is given, for each process. src/native/program.ts has
 * their fields. This folder reaches the operating system only through system.h.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shared/json.h"
#include "system.h"

static void write_process(const struct process *process) {
  json_number("parent", process->parent);
  json_number("group", process->group);
  json_number("session", process->session);
  json_digits("start", process->start);
  json_number("startedAt", process->started_at);
  json_text("name", process->name);
  json_flag("zombie", process->zombie);
  json_flag("paused", process->paused);
}

static enum answer ask_process(int pid) {
  struct process process;
  enum answer answer = system_process(pid, &process);
  if (answer == FOUND) write_process(&process);
  return answer;
}

static void write_strings(const char *key, struct strings strings) {
  if (!strings.first) {
    json_text(key, NULL);
    return;
  }
  json_open(key, '[');
  for (const char *text = strings.first; strings.count-- > 0; text += strlen(text) + 1) json_text(NULL, text);
  json_close(']');
}

static enum answer ask_launch(int pid) {
  struct launch launch = {0};
  enum answer answer = system_launch(pid, &launch);
  if (answer != FOUND) return answer;
  write_strings("command", launch.command);
  write_strings("environment", launch.environment);
  json_text("cwd", launch.cwd);
  return FOUND;
}

static enum answer ask_usage(int pid) {
  struct usage usage;
  enum answer answer = system_usage(pid, &usage);
  if (answer != FOUND) return answer;
  json_number("cpuMs", usage.cpu_ms);
  json_number("memoryBytes", usage.memory_bytes);
  return FOUND;
}

static void write_listener(const char *address, int port) {
  json_open(NULL, '{');
  json_text("address", address);
  json_number("port", port);
  json_close('}');
}

static enum answer ask_listeners(int pid) {
  json_open("listeners", '[');
  enum answer answer = system_listeners(pid, write_listener);
  json_close(']');
  return answer;
}

static void write_path(const char *path) { json_text(NULL, path); }

static enum answer ask_files(int pid) {
  json_open("paths", '[');
  enum answer answer = system_files(pid, write_path);
  json_close(']');
  return answer;
}

static enum answer ask_terminal(int pid) {
  struct terminal terminal = {0};
  enum answer answer = system_terminal(pid, &terminal);
  if (answer != FOUND || !terminal.present) return answer;
  json_open("terminal", '{');
  json_digits("device", terminal.device);
  json_text("path", terminal.input_path);
  json_flag("foreground", terminal.foreground);
  json_close('}');
  return FOUND;
}

static const struct {
  const char *name;
  enum answer (*ask)(int pid);
} QUERIES[] = {
    {"processes", ask_process},   {"launches", ask_launch}, {"usage", ask_usage},
    {"listeners", ask_listeners}, {"files", ask_files},     {"terminals", ask_terminal},
};

/* Global, because system_processes passes no context to its callback. */
static enum answer (*ask)(int pid);

/* `listed` is the process's row if a listing has just given it, and otherwise NULL. */
static void write_record(int pid, const struct process *listed) {
  static const char *const ERRORS[] = {[MISSING] = "missing", [DENIED] = "denied", [FAILED] = "failed"};
  enum answer answer = FOUND;
  json_open(NULL, '{');
  json_number("pid", pid);
  if (listed && ask == ask_process) write_process(listed);
  else answer = ask(pid);
  if (answer != FOUND) json_text("error", ERRORS[answer]);
  if (answer == FAILED) json_number("code", system_error());
  json_close('}');
}

static void write_listed(const struct process *process) { write_record(process->pid, process); }

static void write_scope(void) {
  json_open(NULL, '{');
  json_text("machine", system_machine_id());
  json_text("boot", system_boot_id());
  json_close('}');
}

int main(int argc, char **argv) {
  const char *query = argc >= 3 && strcmp(argv[1], "1") == 0 ? argv[2] : "";
  for (size_t i = 0; i < sizeof QUERIES / sizeof *QUERIES; i++) {
    if (strcmp(query, QUERIES[i].name) == 0) ask = QUERIES[i].ask;
  }
  if (!ask && strcmp(query, "scope") != 0) {
    fputs("usage: lifesign-probe 1 scope|processes|launches|usage|listeners|files|terminals [PID]...\n", stderr);
    return 2;
  }
  json_open(NULL, '[');
  if (!ask) write_scope();
  else if (argc == 3 && !system_processes(write_listed)) return 1;
  for (int i = 3; ask && i < argc; i++) write_record(atoi(argv[i]), NULL);
  json_close(']');
  return fflush(stdout) != 0 || ferror(stdout);
}
