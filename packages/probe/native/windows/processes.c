/*
 * The process table, from NtQuerySystemInformation. It shows every process with its creation time, even one that this
 * user may not open, so such a process is alive and verified like any other.
 */
#include "windows/calls.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <winternl.h>

#define LENGTH_MISMATCH ((NTSTATUS)0xC0000004)
/* Windows counts time in units of 100 ns, from 1601. */
#define UNITS_PER_MS 10000
#define MS_BEFORE_1970 11644473600000

typedef const SYSTEM_PROCESS_INFORMATION *row;

static row after(row current) {
  return current->NextEntryOffset ? (row)(const void *)((const char *)current + current->NextEntryOffset) : NULL;
}

/* Reads the table once for each run. It leaves out the first row, which counts idle time and is no process. */
static row first_row(void) {
  static void *table;
  for (ULONG bytes = 1 << 20; !table; bytes *= 2) {
    void *buffer = reallocate(NULL, bytes);
    NTSTATUS status = NtQuerySystemInformation(SystemProcessInformation, buffer, bytes, NULL);
    if (NT_SUCCESS(status)) table = buffer;
    else free(buffer);
    if (!table && status != LENGTH_MISMATCH) {
      failure(RtlNtStatusToDosError(status));
      return NULL;
    }
  }
  row first = table;
  return first->UniqueProcessId ? first : after(first);
}

static int pid_in(HANDLE field) { return (int)(uintptr_t)field; }

static row row_of(int pid) {
  row current = first_row();
  while (current && pid_in(current->UniqueProcessId) != pid) current = after(current);
  return current;
}

/* A process that has exited keeps its PID for as long as anyone holds a handle to it. */
static bool has_exited(int pid) {
  HANDLE process;
  enum answer answer = open_process(pid, SYNCHRONIZE, &process);
  if (answer != FOUND) return answer == MISSING;
  bool exited = WaitForSingleObject(process, 0) == WAIT_OBJECT_0;
  CloseHandle(process);
  return exited;
}

/* Without ".exe", so that a program has the same name on every system. */
static const char *name_in(row found) {
  static char *name;
  free(name);
  name = to_utf8(found->ImageName.Buffer, found->ImageName.Length / sizeof(wchar_t));
  char *extension = strrchr(name, '.');
  if (extension && _stricmp(extension, ".exe") == 0) *extension = '\0';
  return name;
}

/* Windows has no sessions of processes, and does not show their groups. Each process stands as its own group. */
static struct process process_in(row found) {
  int pid = pid_in(found->UniqueProcessId);
  return (struct process){
      .pid = pid,
      .parent = pid_in(found->InheritedFromUniqueProcessId),
      .group = pid,
      .session = -1,
      .start = (uint64_t)found->CreateTime.QuadPart,
      .started_at = found->CreateTime.QuadPart / UNITS_PER_MS - MS_BEFORE_1970,
      .name = name_in(found),
      .zombie = has_exited(pid),
  };
}

/* The table leaves out a process that has exited. Opening its PID proves that, and shows any that the table hides. */
static enum answer answer_without_row(int pid) {
  if (!first_row()) return FAILED;
  return has_exited(pid) ? MISSING : DENIED;
}

enum answer system_process(int pid, struct process *process) {
  row found = row_of(pid);
  if (!found) return answer_without_row(pid);
  *process = process_in(found);
  return FOUND;
}

bool system_processes(void (*each)(const struct process *process)) {
  for (row current = first_row(); current; current = after(current)) {
    struct process process = process_in(current);
    each(&process);
  }
  return first_row() != NULL;
}

enum answer system_usage(int pid, struct usage *usage) {
  row found = row_of(pid);
  if (!found) return answer_without_row(pid);
  usage->cpu_ms = (found->UserTime.QuadPart + found->KernelTime.QuadPart) / UNITS_PER_MS;
  usage->memory_bytes = (int64_t)found->VirtualMemoryCounters.WorkingSetSize;
  return FOUND;
}

/*
 * Windows has no id for a boot, and the boot time that it reports moves when the clock is set. The creation time of
 * its first process, System, stays the same for as long as the kernel runs.
 */
const char *system_boot_id(void) {
  static char id[24];
  row first = first_row();
  if (!first) return NULL;
  snprintf(id, sizeof id, "%" PRIu64, (uint64_t)first->CreateTime.QuadPart);
  return id;
}

const char *system_machine_id(void) {
  static char id[64];
  DWORD bytes = sizeof id;
  const char *key = "SOFTWARE\\Microsoft\\Cryptography";
  LSTATUS status = RegGetValueA(HKEY_LOCAL_MACHINE, key, "MachineGuid", RRF_RT_REG_SZ, NULL, id, &bytes);
  return status == ERROR_SUCCESS ? id : NULL;
}

/* A console can be examined only from a process that is attached to it. */
enum answer system_terminal(int pid, struct terminal *terminal) {
  (void)pid;
  (void)terminal;
  return failure(ERROR_NOT_SUPPORTED);
}
