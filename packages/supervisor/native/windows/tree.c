#include "windows/job_object.h"

#include <inttypes.h>
#include <wchar.h>

#include "shared/text.h"
#include "system/files.h"
#include "system/tree.h"
#include "windows/ctrl_break.h"
#include "windows/port.h"
#include "windows/process.h"

/* The Job Object does report that it is empty, but Windows does not promise to deliver that message. */
const bool TREE_END_WAKES_KEEPER = false;

enum { NAME_CHARACTERS = 40, MEMBER_LINE_BYTES = 32 };

static HANDLE own;

static const wchar_t *name_for(DWORD keeper, wchar_t name[NAME_CHARACTERS]) {
  swprintf(name, NAME_CHARACTERS, L"lifesign-keeper-%lu", keeper);
  return name;
}

static bool set_limits(HANDLE job_object, DWORD flags) {
  /* A process that crashes then exits, where it would otherwise wait behind a dialog that nobody may see. */
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags = flags | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
  return SetInformationJobObject(job_object, JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

HANDLE job_object_create(const wchar_t *name) {
  SetLastError(ERROR_SUCCESS);
  HANDLE job_object = CreateJobObjectW(NULL, name);
  if (!job_object || (GetLastError() != ERROR_ALREADY_EXISTS && set_limits(job_object, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE))) return job_object;
  CloseHandle(job_object);
  return NULL;
}

HANDLE job_object_own(void) { return own; }

void job_object_outlive_keeper(void) { set_limits(own, 0); }

HANDLE job_object_open(DWORD keeper) {
  wchar_t name[NAME_CHARACTERS];
  return OpenJobObjectW(JOB_OBJECT_QUERY, FALSE, name_for(keeper, name));
}

JOBOBJECT_BASIC_PROCESS_ID_LIST *job_object_list(HANDLE job_object) {
  for (size_t room = 64;; room *= 4) {
    JOBOBJECT_BASIC_PROCESS_ID_LIST *list;
    size_t size = sizeof *list + room * sizeof *list->ProcessIdList;
    if (!(list = calloc(1, size))) return NULL;
    bool listed = QueryInformationJobObject(job_object, JobObjectBasicProcessIdList, list, (DWORD)size, NULL);
    if (listed && list->NumberOfProcessIdsInList < room) return list;
    bool needs_room = listed || GetLastError() == ERROR_MORE_DATA;
    free(list);
    if (!needs_room) return NULL;
  }
}

bool job_object_lists(const JOBOBJECT_BASIC_PROCESS_ID_LIST *list, DWORD pid) {
  const ULONG_PTR *pids = list->ProcessIdList;
  for (DWORD i = 0; i < list->NumberOfProcessIdsInList; i++) {
    if (pids[i] == pid) return true;
  }
  return false;
}

static HANDLE open_to_query(DWORD pid) { return OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, pid); }

/* A PID can change hands between the list and its opening. An open handle pins it, so a second list confirms it. */
static bool describe_members(const JOBOBJECT_BASIC_PROCESS_ID_LIST *list, struct text *text) {
  const ULONG_PTR *pids = list->ProcessIdList;
  DWORD count = list->NumberOfProcessIdsInList;
  HANDLE *processes = calloc(count + 1, sizeof *processes);
  if (!processes) return false;
  for (DWORD i = 0; i < count; i++) processes[i] = open_to_query((DWORD)pids[i]);
  JOBOBJECT_BASIC_PROCESS_ID_LIST *confirmed = job_object_list(own);
  for (DWORD i = 0; i < count; i++) {
    if (!processes[i]) continue;
    int64_t ticks = confirmed && job_object_lists(confirmed, (DWORD)pids[i]) ? process_start_ticks(processes[i]) : -1;
    if (ticks >= 0) text_add(text, "%d %" PRId64 "\n", (int)pids[i], ticks);
    CloseHandle(processes[i]);
  }
  bool described = confirmed != NULL;
  free(confirmed);
  free(processes);
  return described;
}

/* The file lies in a folder of its own, so that watchers of the job's folder do not hear of each process. */
void job_object_save_members(void) {
  static int file = -1;
  if (file < 0 && folder_create("tree") == 0) file = file_create("tree/members");
  JOBOBJECT_BASIC_PROCESS_ID_LIST *list = file < 0 ? NULL : job_object_list(own);
  if (!list) return;
  size_t size = (list->NumberOfProcessIdsInList + 1) * MEMBER_LINE_BYTES;
  struct text text = {malloc(size), size, 0};
  if (text.bytes && describe_members(list, &text) && file_write_at(file, 0, text.bytes, text.length) == 0) file_truncate(file, text.length);
  free(text.bytes);
  free(list);
}

int tree_init(void) {
  wchar_t name[NAME_CHARACTERS];
  own = job_object_create(name_for(GetCurrentProcessId(), name));
  JOBOBJECT_ASSOCIATE_COMPLETION_PORT port = {(void *)FROM_JOB_OBJECT, port_handle()};
  return own && port.CompletionPort && SetInformationJobObject(own, JobObjectAssociateCompletionPortInformation, &port, sizeof port) ? 0 : -1;
}

/* The keeper holds its command's handle, so that PID is still the command's. */
int64_t tree_start_ticks(int pid) {
  HANDLE process = open_to_query((DWORD)pid);
  if (!process) return -1;
  int64_t ticks = process_start_ticks(process);
  CloseHandle(process);
  return ticks;
}

static bool count_members(JOBOBJECT_BASIC_ACCOUNTING_INFORMATION *counts) {
  return QueryInformationJobObject(own, JobObjectBasicAccountingInformation, counts, sizeof *counts, NULL);
}

/* False for a process that cannot be opened, which may be one that is still being created. */
static bool has_exited(DWORD pid) {
  HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, pid);
  if (!process) return false;
  bool exited = WaitForSingleObject(process, 0) == WAIT_OBJECT_0;
  CloseHandle(process);
  return exited;
}

static bool have_all_exited(void) {
  JOBOBJECT_BASIC_PROCESS_ID_LIST *list = job_object_list(own);
  if (!list) return false;
  const ULONG_PTR *pids = list->ProcessIdList;
  bool exited = true;
  for (DWORD i = 0; exited && i < list->NumberOfProcessIdsInList; i++) exited = has_exited((DWORD)pids[i]);
  free(list);
  return exited;
}

bool tree_remains(int leader) {
  (void)leader;
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION before, after;
  if (!count_members(&before)) return true;
  if (before.ActiveProcesses == 0) return false;
  /* A process that has exited may count as active while anyone holds its handle. The total shows a start in the meantime. */
  return !have_all_exited() || !count_members(&after) || after.TotalProcesses != before.TotalProcesses;
}

bool tree_has_survivor(int leader) { return tree_remains(leader); }

void tree_terminate(int leader, bool leader_reaped, int signal) {
  (void)leader, (void)leader_reaped, (void)signal;
  ctrl_break_request();
}

/* Never called: Ctrl-Break cannot go to one process alone, so this keeper lacks the capability "stop". */
void tree_terminate_leader(int leader, int signal) { tree_terminate(leader, false, signal); }

void tree_kill(int leader, bool leader_reaped) {
  (void)leader, (void)leader_reaped;
  TerminateJobObject(own, TERMINATED_CODE);
}
