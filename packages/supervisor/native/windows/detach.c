#include "windows/detach.h"

#include <tlhelp32.h>

#include "windows/job_object.h"

static bool is_in(HANDLE job_object) {
  BOOL is_member;
  return IsProcessInJob(GetCurrentProcess(), job_object, &is_member) && is_member;
}

bool is_in_job_object(void) { return is_in(NULL); }

/* The keeper of the job that this process belongs to, or NULL. */
static HANDLE open_enclosing_keeper(void) {
  HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0), keeper = NULL;
  if (snapshot == INVALID_HANDLE_VALUE) return NULL;
  PROCESSENTRY32W entry = {.dwSize = sizeof entry};
  for (bool more = Process32FirstW(snapshot, &entry); more && !keeper; more = Process32NextW(snapshot, &entry)) {
    HANDLE job_object = job_object_open(entry.th32ProcessID);
    if (!job_object) continue;
    if (is_in(job_object)) keeper = OpenProcess(PROCESS_CREATE_PROCESS | PROCESS_DUP_HANDLE, FALSE, entry.th32ProcessID);
    CloseHandle(job_object);
  }
  CloseHandle(snapshot);
  return keeper;
}

int detach(struct process_plan plan, PROCESS_INFORMATION *process) {
  plan.flags |= CREATE_NO_WINDOW | GetPriorityClass(GetCurrentProcess());
  if (!is_in_job_object()) return process_create(plan, process);
  /*
   * A keeper's Job Object forbids breakaway, since Git Bash and Node would take their children out of one that allows
   * it. So a job that starts another makes that one a child of its own keeper, which is outside.
   */
  struct process_plan outside = plan;
  if (!(outside.parent = open_enclosing_keeper())) outside.flags |= CREATE_BREAKAWAY_FROM_JOB;
  return process_create(outside, process) == 0 ? 0 : process_create(plan, process);
}
