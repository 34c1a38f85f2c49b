/* A process's command line, environment and folder, which Windows keeps only in that process's own memory. */
#include "windows/calls.h"

#include <stdlib.h>
#include <wchar.h>
#include <winternl.h>

#define MAX_ENVIRONMENT_BYTES (4 << 20)

/*
 * The start of RTL_USER_PROCESS_PARAMETERS on a 64-bit system. Microsoft documents its command line. The folder and the
 * environment lie in what winternl.h calls reserved, at the places that they have always had.
 */
struct parameters {
  BYTE before_folder[0x38];
  UNICODE_STRING folder;
  BYTE before_command_line[0x28];
  UNICODE_STRING command_line;
  void *environment;
};

_Static_assert(offsetof(struct parameters, command_line) == offsetof(RTL_USER_PROCESS_PARAMETERS, CommandLine),
               "the command line is where winternl.h has it");

static bool read_parameters(HANDLE process, struct parameters *parameters) {
  PROCESS_BASIC_INFORMATION basic;
  void *address;
  return NT_SUCCESS(NtQueryInformationProcess(process, ProcessBasicInformation, &basic, sizeof basic, NULL)) &&
         basic.PebBaseAddress &&
         ReadProcessMemory(process, &basic.PebBaseAddress->ProcessParameters, &address, sizeof address, NULL) &&
         ReadProcessMemory(process, address, parameters, sizeof *parameters, NULL);
}

/* A copy of text in the process's memory, followed by two NULs. NULL if it cannot be read. The caller frees it. */
static wchar_t *read_text(HANDLE process, const void *address, size_t bytes) {
  wchar_t *text = reallocate(NULL, bytes + 2 * sizeof *text);
  if (ReadProcessMemory(process, address, text, bytes, NULL)) {
    wmemset(text + bytes / sizeof *text, L'\0', 2);
    return text;
  }
  free(text);
  return NULL;
}

/* shell32.dll takes milliseconds to load, which the other queries are spared. */
static wchar_t **split_command_line(const wchar_t *line, int *count) {
  typedef wchar_t **(WINAPI * splitter)(const wchar_t *, int *);
  HMODULE shell = LoadLibraryExW(L"shell32.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
  splitter split = shell ? (splitter)(void (*)(void))GetProcAddress(shell, "CommandLineToArgvW") : NULL;
  return split ? split(line, count) : NULL;
}

static struct strings read_command(HANDLE process, UNICODE_STRING place) {
  struct strings command = {0};
  wchar_t *line = read_text(process, place.Buffer, place.Length);
  int count;
  /* For an empty line, CommandLineToArgvW gives the path of this program. */
  wchar_t **words = line && *line ? split_command_line(line, &count) : NULL;
  if (words) {
    /* The words are no longer than the line that they came from, so they fit in its place. */
    size_t length = 0;
    for (int i = 0; i < count; i++) {
      wcscpy(line + length, words[i]);
      length += wcslen(words[i]) + 1;
    }
    command = (struct strings){to_utf8(line, length), (size_t)count};
    LocalFree(words);
  }
  free(line);
  return command;
}

/* The block ends with an empty entry, somewhere in the region of memory that holds it. */
static struct strings read_environment(HANDLE process, const char *address) {
  struct strings environment = {0};
  MEMORY_BASIC_INFORMATION region;
  if (!VirtualQueryEx(process, address, &region, sizeof region)) return environment;
  size_t bytes = region.RegionSize - (size_t)(address - (const char *)region.BaseAddress);
  wchar_t *block = read_text(process, address, bytes < MAX_ENVIRONMENT_BYTES ? bytes : MAX_ENVIRONMENT_BYTES);
  if (!block) return environment;
  size_t length = 0;
  for (; block[length]; length += wcslen(block + length) + 1) environment.count++;
  environment.first = to_utf8(block, length);
  free(block);
  return environment;
}

static const char *read_folder(HANDLE process, UNICODE_STRING place) {
  /* A 32-bit process keeps its folder elsewhere, and what stands here is not that. */
  BOOL is_32_bit;
  if (!IsWow64Process(process, &is_32_bit) || is_32_bit) return NULL;
  wchar_t *path = read_text(process, place.Buffer, place.Length);
  if (!path) return NULL;
  size_t length = wcslen(path);
  if (length > wcslen(L"C:\\") && path[length - 1] == L'\\') length--;
  char *folder = to_utf8(path, length);
  free(path);
  return folder;
}

enum answer system_launch(int pid, struct launch *launch) {
  static struct launch last;
  free((void *)last.command.first);
  free((void *)last.environment.first);
  free((void *)last.cwd);
  last = (struct launch){0};

  HANDLE process;
  enum answer answer = open_process(pid, PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, &process);
  if (answer != FOUND) return answer;
  struct parameters parameters;
  if (read_parameters(process, &parameters)) {
    last.command = read_command(process, parameters.command_line);
    last.environment = read_environment(process, parameters.environment);
    last.cwd = read_folder(process, parameters.folder);
  }
  CloseHandle(process);
  *launch = last;
  return FOUND;
}
