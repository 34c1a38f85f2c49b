#include "windows/ctrl_break.h"

#include <wchar.h>

#include "windows/job_object.h"
#include "windows/process.h"

enum { MAX_ATTACHED = 4096, DELIVERY_MS = 500, LINE_CHARACTERS = 64 };

static HANDLE delivered;

void ctrl_break_request(void) {
  wchar_t line[LINE_CHARACTERS];
  swprintf(line, LINE_CHARACTERS, L"lifesign-keeper %ls %lu", CTRL_BREAK_MODE, GetCurrentProcessId());
  PROCESS_INFORMATION sender;
  if (process_create((struct process_plan){.program = process_own_program(), .command_line = line, .flags = DETACHED_PROCESS}, &sender) < 0) return;
  CloseHandle(sender.hThread);
  CloseHandle(sender.hProcess);
}

static BOOL WINAPI note_delivery(DWORD event) { return event == CTRL_BREAK_EVENT && SetEvent(delivered); }

static bool is_gone(DWORD pid) {
  HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, pid);
  if (!process) return GetLastError() == ERROR_INVALID_PARAMETER;
  bool exited = WaitForSingleObject(process, 0) == WAIT_OBJECT_0;
  CloseHandle(process);
  return exited;
}

/* A process that has exited in the meantime is no stranger. */
static bool is_stranger(DWORD pid, const JOBOBJECT_BASIC_PROCESS_ID_LIST *members, DWORD keeper) {
  return pid != keeper && pid != GetCurrentProcessId() && !job_object_lists(members, pid) && !is_gone(pid);
}

/* Sends to the console that this process is attached to, and strikes that console's processes from `unreached`. */
static void send_to_console(HANDLE job_object, DWORD keeper, ULONG_PTR *unreached, DWORD unreached_count) {
  static DWORD attached[MAX_ATTACHED];
  DWORD count = GetConsoleProcessList(attached, MAX_ATTACHED);
  JOBOBJECT_BASIC_PROCESS_ID_LIST *members = count == 0 || count > MAX_ATTACHED ? NULL : job_object_list(job_object);
  if (!members) return;
  /* A member may have attached itself to someone else's console. */
  bool has_stranger = false;
  for (DWORD i = 0; i < count; i++) {
    has_stranger |= is_stranger(attached[i], members, keeper);
    for (DWORD j = 0; j < unreached_count; j++) {
      if (unreached[j] == attached[i]) unreached[j] = 0;
    }
  }
  free(members);
  /* The event reaches this process too, and changing consoles drops its handler. So it waits for its own copy. */
  if (!has_stranger && SetConsoleCtrlHandler(note_delivery, TRUE) && GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, 0)) WaitForSingleObject(delivered, DELIVERY_MS);
}

int ctrl_break_send(DWORD keeper) {
  HANDLE job_object = job_object_open(keeper);
  JOBOBJECT_BASIC_PROCESS_ID_LIST *list = job_object ? job_object_list(job_object) : NULL;
  if (!list || !(delivered = CreateEventW(NULL, FALSE, FALSE, NULL))) return 1;
  ULONG_PTR *unreached = list->ProcessIdList;
  for (DWORD i = 0; i < list->NumberOfProcessIdsInList; i++) {
    if (!unreached[i] || !AttachConsole((DWORD)unreached[i])) continue;
    send_to_console(job_object, keeper, unreached, list->NumberOfProcessIdsInList);
    FreeConsole();
  }
  return 0;
}
