#include "windows/process.h"

#include "windows/errors.h"

enum { MAX_ATTRIBUTES = 4, MAX_PATH_CHARACTERS = 32768 };

static bool set(STARTUPINFOEXW *startup, DWORD_PTR attribute, void *value, size_t size) {
  return UpdateProcThreadAttribute(startup->lpAttributeList, 0, attribute, value, size, NULL, NULL);
}

static bool create(struct process_plan *plan, STARTUPINFOEXW *startup, HANDLE *inherited, size_t count, PROCESS_INFORMATION *process) {
  if (count > 0 && !set(startup, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited, count * sizeof *inherited)) return false;
  if (plan->job_object && !set(startup, PROC_THREAD_ATTRIBUTE_JOB_LIST, &plan->job_object, sizeof plan->job_object)) return false;
  if (plan->parent && !set(startup, PROC_THREAD_ATTRIBUTE_PARENT_PROCESS, &plan->parent, sizeof plan->parent)) return false;
  if (plan->terminal && !set(startup, PROC_THREAD_ATTRIBUTE_PSEUDOCONSOLE, plan->terminal, sizeof plan->terminal)) return false;
  DWORD flags = plan->flags | EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT;
  return CreateProcessW(plan->program, plan->command_line, NULL, NULL, count > 0, flags, plan->environment, plan->folder, &startup->StartupInfo, process);
}

int process_create(struct process_plan plan, PROCESS_INFORMATION *process) {
  STARTUPINFOEXW startup = {.StartupInfo = {.cb = sizeof startup}};
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(NULL, MAX_ATTRIBUTES, 0, &size);
  if (!(startup.lpAttributeList = malloc(size))) return -1;
  InitializeProcThreadAttributeList(startup.lpAttributeList, MAX_ATTRIBUTES, 0, &size);

  /* A process inherits from its parent, so that is where the inheritable copies go, until it has been created. */
  HANDLE parent = plan.parent ? plan.parent : GetCurrentProcess(), copies[3];
  HANDLE *streams[] = {&startup.StartupInfo.hStdInput, &startup.StartupInfo.hStdOutput, &startup.StartupInfo.hStdError};
  size_t count = 0;
  bool copied = true;
  for (int i = 0; i < 3 && copied; i++) {
    if (!plan.streams[i] || plan.streams[i] == INVALID_HANDLE_VALUE) continue;
    copied = DuplicateHandle(GetCurrentProcess(), plan.streams[i], parent, streams[i], 0, TRUE, DUPLICATE_SAME_ACCESS);
    if (copied) copies[count++] = *streams[i];
  }
  if (count > 0) startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  int result = copied && create(&plan, &startup, copies, count, process) ? 0 : fail_with_last_error();
  while (count > 0) DuplicateHandle(parent, copies[--count], NULL, NULL, 0, FALSE, DUPLICATE_CLOSE_SOURCE);
  DeleteProcThreadAttributeList(startup.lpAttributeList);
  free(startup.lpAttributeList);
  return result;
}

const wchar_t *process_own_program(void) {
  static wchar_t path[MAX_PATH_CHARACTERS];
  GetModuleFileNameW(NULL, path, MAX_PATH_CHARACTERS);
  return path;
}

int64_t process_start_ticks(HANDLE process) {
  FILETIME created, exited, kernel, user;
  return GetProcessTimes(process, &created, &exited, &kernel, &user) ? ticks_of(created) : -1;
}
