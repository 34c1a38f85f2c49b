#include "windows/win32.h"

#include <string.h>

#include "shared/launch.h"
#include "system/clock.h"
#include "system/command.h"
#include "system/files.h"
#include "windows/descriptors.h"
#include "windows/environment.h"
#include "windows/errors.h"
#include "windows/job_object.h"
#include "windows/pipes.h"
#include "windows/port.h"
#include "windows/priority.h"
#include "windows/process.h"
#include "windows/pseudoconsole.h"
#include "windows/wide.h"

/* A process leaves its Job Object a moment before its handles close. A pseudoconsole has a last screen to draw. */
enum { PIPE_ENDS_WITHIN_MS = 250, TERMINAL_ENDS_WITHIN_MS = 5000 };
/* The longest current folder that Windows gives a process, without its closing backslash. */
enum { MAX_FOLDER_CHARACTERS = MAX_PATH - 2, LONG_PREFIX_CHARACTERS = 4 };

/* The command's process, until it has been reaped. */
static PROCESS_INFORMATION child;
static HANDLE exit_watch;

/* Reads the file "command-line": the program's path and the command line, each ended by a NUL. The starter has done the search and the quoting. */
static int read_command_line(struct process_plan *plan) {
  int64_t size = file_size("command-line");
  char *text = size < 0 ? NULL : calloc((size_t)size + 2, 1);
  if (text && read_text("command-line", text, (size_t)size + 1) >= 0) {
    wchar_t *program = wide_from_utf8(text);
    plan->program = program && wcslen(program) >= MAX_PATH ? wide_long_path(program) : program;
    plan->command_line = wide_from_utf8(text + strlen(text) + 1);
  }
  free(text);
  return plan->program && plan->command_line ? 0 : -1;
}

static int choose_folder(struct process_plan *plan, const char *path) {
  static wchar_t short_form[LONG_PREFIX_CHARACTERS + MAX_FOLDER_CHARACTERS + 1];
  wchar_t *long_form = (plan->folder = wide_from_utf8(path)) ? wide_long_path(plan->folder) : NULL;
  DWORD attributes = long_form ? GetFileAttributesW(long_form) : INVALID_FILE_ATTRIBUTES;
  if (attributes == INVALID_FILE_ATTRIBUTES) return fail_with_last_error();
  errno = ENOTDIR;
  if (!(attributes & FILE_ATTRIBUTE_DIRECTORY)) return -1;
  if (wcslen(plan->folder) <= MAX_FOLDER_CHARACTERS) return 0;

  /* A longer folder on a drive can still be reached by its 8.3 names, if that drive keeps them. */
  DWORD room = sizeof short_form / sizeof *short_form, length = GetShortPathNameW(long_form, short_form, room);
  plan->folder = short_form + LONG_PREFIX_CHARACTERS;
  errno = ENAMETOOLONG;
  return length > 0 && length < room && plan->folder[1] == L':' ? 0 : -1;
}

static int connect_streams(struct process_plan *plan, struct command *command, struct command_setup setup) {
  if (setup.terminal) {
    plan->terminal = pseudoconsole_handle();
    command->output[0] = setup.terminal->device;
    return 0;
  }
  HANDLE *streams = plan->streams;
  int input = setup.input >= 0 ? setup.input : input_file_open("\\\\.\\NUL");
  if (input < 0 || !DuplicateHandle(GetCurrentProcess(), descriptor_of(input)->handle, GetCurrentProcess(), streams, 0, FALSE, DUPLICATE_SAME_ACCESS)) {
    return fail_with_last_error();
  }
  file_close(input);
  for (int i = 0; i < 2; i++) {
    if ((command->output[i] = pipe_create(PIPE_ACCESS_INBOUND, &streams[1 + i])) < 0) return -1;
  }
  return 0;
}

static bool fail_at(enum start_step step, struct start_failure *failure) {
  *failure = (struct start_failure){step, errno};
  return false;
}

/* Without a terminal, the command shares the keeper's console, which has no window. */
bool command_create(struct command *command, struct command_setup setup, struct start_failure *failure) {
  *command = (struct command){.output = {-1, -1}};
  DWORD priority_class = priority_class_for(setup.conditions);
  struct process_plan plan = {.flags = CREATE_SUSPENDED | priority_class, .job_object = job_object_own()};
  struct launch launch;
  if (launch_read(&launch) < 0 || read_command_line(&plan) < 0) return fail_at(STEP_RECORD, failure);
  if (choose_folder(&plan, launch.folder) < 0) return fail_at(STEP_CWD, failure);
  errno = ENOENT;
  bool created = plan.program[0] && connect_streams(&plan, command, setup) == 0 && (plan.environment = environment_block(launch.environment)) &&
                 process_create(plan, &child) == 0;
  if (!created) return fail_at(STEP_EXEC, failure);
  free(plan.environment);
  for (int i = 0; i < 3 && plan.streams[i]; i++) CloseHandle(plan.streams[i]);
  command->pid = (int)child.dwProcessId;
  command->unrestored.nice = setup.conditions->has_nice && GetPriorityClass(child.hProcess) != priority_class;
  return true;
}

void command_abandon(struct command *command) {
  (void)command;
  if (TerminateProcess(child.hProcess, TERMINATED_CODE)) WaitForSingleObject(child.hProcess, INFINITE);
}

static void CALLBACK wake_on_exit(void *context, BOOLEAN timed_out) {
  (void)context, (void)timed_out;
  port_wake();
}

bool command_release(struct command *command, struct start_failure *failure) {
  if (!RegisterWaitForSingleObject(&exit_watch, child.hProcess, wake_on_exit, NULL, INFINITE, WT_EXECUTEONLYONCE | WT_EXECUTEINWAITTHREAD) ||
      ResumeThread(child.hThread) == (DWORD)-1) {
    fail_with_last_error();
    command_abandon(command);
    return fail_at(STEP_EXEC, failure);
  }
  /* Until here, a keeper that dies takes the process along, so that none stays suspended for ever. */
  job_object_outlive_keeper();
  CloseHandle(child.hThread);
  return true;
}

/* Only the command's own end is seen. The keeper is not the parent of the processes that it leaves behind. */
bool reap_child(struct child_exit *exit) {
  DWORD code;
  if (!child.hProcess || WaitForSingleObject(child.hProcess, 0) != WAIT_OBJECT_0 || !GetExitCodeProcess(child.hProcess, &code)) return false;
  *exit = (struct child_exit){(int)child.dwProcessId, code, -1, EXITED};
  UnregisterWaitEx(exit_watch, INVALID_HANDLE_VALUE);
  CloseHandle(child.hProcess);
  child.hProcess = NULL;
  return true;
}

void command_end_output(const struct command *command, const struct terminal *terminal) {
  if (terminal) pseudoconsole_close();
  int64_t deadline = monotonic_ms() + (terminal ? TERMINAL_ENDS_WITHIN_MS : PIPE_ENDS_WITHIN_MS);
  for (int i = 0; i < 2; i++) {
    if (command->output[i] >= 0) descriptor_of(command->output[i])->await_end_until = deadline;
  }
}

struct usage children_usage(void) {
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION times;
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION peaks;
  if (!QueryInformationJobObject(job_object_own(), JobObjectBasicAccountingInformation, &times, sizeof times, NULL) ||
      !QueryInformationJobObject(job_object_own(), JobObjectExtendedLimitInformation, &peaks, sizeof peaks, NULL)) {
    return (struct usage){0, 0};
  }
  return (struct usage){(int64_t)peaks.PeakProcessMemoryUsed, (times.TotalUserTime.QuadPart + times.TotalKernelTime.QuadPart) / TICKS_A_MS};
}
