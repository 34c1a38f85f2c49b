#include "windows/calls.h"

#include <stdlib.h>

static DWORD last_failure;

int64_t system_error(void) { return last_failure; }

enum answer failure(DWORD code) {
  last_failure = code;
  return code == ERROR_ACCESS_DENIED ? DENIED : FAILED;
}

enum answer open_process(int pid, DWORD rights, HANDLE *process) {
  *process = OpenProcess(rights | PROCESS_QUERY_LIMITED_INFORMATION, FALSE, (DWORD)pid);
  if (!*process) return GetLastError() == ERROR_INVALID_PARAMETER ? MISSING : failure(GetLastError());
  /* Windows ignores the two low bits of the PID, and so opens a neighbour for one that no process has. */
  if (GetProcessId(*process) == (DWORD)pid) return FOUND;
  CloseHandle(*process);
  return MISSING;
}

void *reallocate(void *memory, size_t bytes) {
  void *resized = realloc(memory, bytes);
  if (!resized) exit(1);
  return resized;
}

char *to_utf8(const wchar_t *text, size_t length) {
  /* One UTF-16 unit takes at most three bytes. */
  char *converted = reallocate(NULL, 3 * length + 1);
  converted[WideCharToMultiByte(CP_UTF8, 0, text, (int)length, converted, (int)(3 * length), NULL, NULL)] = '\0';
  return converted;
}
