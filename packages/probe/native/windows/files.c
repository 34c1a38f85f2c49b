/* A process's open files. Its handles are small multiples of four, so each is tried in turn, and copied to ask its path. */
#include "windows/calls.h"

#include <stdlib.h>
#include <wchar.h>

/* Windows gives out closed handles again, so the search ends after this many in a row that are not in use. */
#define LONGEST_GAP 1024
#define LONGEST_PATH 32768

/* Takes the prefix off \\?\C:\path and \\?\UNC\server\path, in place. */
static wchar_t *usual_form(wchar_t *path) {
  if (wcsncmp(path, L"\\\\?\\UNC\\", 8) != 0) return wcsncmp(path, L"\\\\?\\", 4) == 0 ? path + 4 : path;
  path[6] = L'\\';
  return path + 6;
}

static void report(HANDLE handle, void (*each)(const char *path)) {
  static wchar_t buffer[LONGEST_PATH];
  /* Asking for the name of a pipe waits for as long as a read of that pipe does. */
  if (GetFileType(handle) != FILE_TYPE_DISK) return;
  DWORD length = GetFinalPathNameByHandleW(handle, buffer, LONGEST_PATH, FILE_NAME_NORMALIZED);
  if (length == 0 || length >= LONGEST_PATH) return;
  const wchar_t *usual = usual_form(buffer);
  char *path = to_utf8(usual, wcslen(usual));
  each(path);
  free(path);
}

enum answer system_files(int pid, void (*each)(const char *path)) {
  HANDLE process, copy;
  enum answer answer = open_process(pid, PROCESS_DUP_HANDLE, &process);
  if (answer != FOUND) return answer;
  for (uintptr_t value = 4, unused = 0; unused++ < LONGEST_GAP; value += 4) {
    if (!DuplicateHandle(process, (HANDLE)value, GetCurrentProcess(), &copy, 0, FALSE, DUPLICATE_SAME_ACCESS)) continue;
    unused = 0;
    report(copy, each);
    CloseHandle(copy);
  }
  CloseHandle(process);
  return FOUND;
}
