#include "windows/win32.h"

#include <string.h>

#include "system/files.h"
#include "windows/access.h"
#include "windows/descriptors.h"
#include "windows/errors.h"
#include "windows/wide.h"

/* Readers, virus scanners and indexers open files for a moment, in which those cannot be replaced or deleted. */
enum { RENAME_TRIES = 100, DELETE_TRIES = 10, RETRY_MS = 10 };

/* Ends with a backslash. It is not the process's current folder, which could neither be long nor be removed. */
static wchar_t *entered_folder;

/* The caller frees the result. */
static wchar_t *resolve(const char *path) {
  wchar_t *given = wide_from_utf8(path);
  if (!given) return NULL;
  bool is_absolute = path[0] == '\\' || path[0] == '/' || (path[0] && path[1] == ':');
  for (wchar_t *slash = given; (slash = wcschr(slash, L'/'));) *slash = L'\\';
  wchar_t *resolved = is_absolute || !entered_folder ? wide_long_path(given) : wide_join(entered_folder, given);
  free(given);
  return resolved;
}

/* Frees a path after the call that took it, and turns that call's result into 0, or -1 with errno set. */
static int conclude(wchar_t *path, bool succeeded) {
  int result = succeeded ? 0 : fail_with_last_error();
  free(path);
  return result;
}

static bool waits_to_retry(int *tries_left) {
  DWORD error = GetLastError();
  if ((error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION) || --*tries_left == 0) return false;
  Sleep(RETRY_MS);
  return true;
}

/* Others may always read, rename and delete the file. They may write it only if the keeper does not. */
static int open_file(const char *path, DWORD rights, DWORD disposition) {
  wchar_t *name = resolve(path);
  DWORD sharing = FILE_SHARE_READ | FILE_SHARE_DELETE | (rights == GENERIC_READ ? FILE_SHARE_WRITE : 0);
  int file = descriptor_add(name ? CreateFileW(name, rights, sharing, NULL, disposition, FILE_ATTRIBUTE_NORMAL, NULL) : INVALID_HANDLE_VALUE);
  free(name);
  return file;
}

static HANDLE handle_of(int file) { return descriptor_of(file)->handle; }

int folder_create(const char *path) {
  wchar_t *name = resolve(path);
  return conclude(name, name && CreateDirectoryW(name, NULL));
}

int folder_enter(const char *path) {
  wchar_t *name = resolve(path);
  if (!name || GetFileAttributesW(name) == INVALID_FILE_ATTRIBUTES) return conclude(name, false);
  /* Windows ignores the modes that the starter gave the folder and its files. */
  access_restrict_folder(name);
  entered_folder = wide_join(name, L"\\");
  return conclude(name, entered_folder);
}

int file_create(const char *path) { return open_file(path, GENERIC_WRITE, CREATE_NEW); }

int file_open(const char *path) { return open_file(path, GENERIC_WRITE, OPEN_EXISTING); }

int input_file_open(const char *path) { return open_file(path, GENERIC_READ, OPEN_EXISTING); }

int file_write_at(int file, uint64_t position, const void *bytes, size_t length) {
  OVERLAPPED at = {0};
  at.Offset = (DWORD)position;
  at.OffsetHigh = (DWORD)(position >> 32);
  DWORD count;
  return WriteFile(handle_of(file), bytes, (DWORD)length, &count, &at) ? 0 : fail_with_last_error();
}

int file_append(int file, struct bytes header, struct bytes payload) {
  /* Windows gathers only whole pages, so the two parts are copied together. */
  char *bytes = malloc(header.length + payload.length);
  if (!bytes) return -1;
  memcpy(bytes, header.start, header.length);
  memcpy(bytes + header.length, payload.start, payload.length);
  const uint64_t end_of_file = UINT64_MAX;
  int result = file_write_at(file, end_of_file, bytes, header.length + payload.length);
  free(bytes);
  return result;
}

int file_truncate(int file, uint64_t size) {
  FILE_END_OF_FILE_INFO end = {.EndOfFile.QuadPart = (LONGLONG)size};
  return SetFileInformationByHandle(handle_of(file), FileEndOfFileInfo, &end, sizeof end) ? 0 : fail_with_last_error();
}

int file_sync(int file) { return FlushFileBuffers(handle_of(file)) ? 0 : fail_with_last_error(); }

int file_rename(const char *from, const char *to) {
  wchar_t *source = resolve(from), *target = resolve(to);
  bool done = false;
  for (int tries = RENAME_TRIES; source && target && !(done = MoveFileExW(source, target, MOVEFILE_REPLACE_EXISTING)) && waits_to_retry(&tries);) continue;
  int result = conclude(source, done);
  free(target);
  return result;
}

int file_delete(const char *path) {
  wchar_t *name = resolve(path);
  bool done = false;
  for (int tries = DELETE_TRIES; name && !(done = DeleteFileW(name)) && waits_to_retry(&tries);) continue;
  return conclude(name, done);
}

int64_t file_size(const char *path) {
  wchar_t *name = resolve(path);
  WIN32_FILE_ATTRIBUTE_DATA status = {0};
  if (conclude(name, name && GetFileAttributesExW(name, GetFileExInfoStandard, &status)) < 0) return -1;
  return (int64_t)((uint64_t)status.nFileSizeHigh << 32 | status.nFileSizeLow);
}

bool file_exists(const char *path) { return file_size(path) >= 0; }

int write_file(const char *path, const void *bytes, size_t length) {
  int file = open_file(path, GENERIC_WRITE, CREATE_ALWAYS);
  if (file < 0) return -1;
  int result = file_write_at(file, 0, bytes, length);
  file_close(file);
  return result;
}

ptrdiff_t read_text(const char *path, char *text, size_t size) {
  int file = open_file(path, GENERIC_READ, OPEN_EXISTING);
  if (file < 0) return -1;
  DWORD count = 0;
  ptrdiff_t result = ReadFile(handle_of(file), text, (DWORD)(size - 1), &count, NULL) ? (ptrdiff_t)count : fail_with_last_error();
  text[count] = '\0';
  file_close(file);
  return result;
}
