#include "windows/win32.h"

#include "windows/wide.h"

wchar_t *wide_from_utf8(const char *text) {
  int size = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
  wchar_t *wide = size > 0 ? malloc((size_t)size * sizeof *wide) : NULL;
  if (wide) MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size);
  return wide;
}

char *wide_to_utf8(const wchar_t *text) {
  int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
  char *bytes = size > 0 ? malloc((size_t)size) : NULL;
  if (bytes) WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, size, NULL, NULL);
  return bytes;
}

wchar_t *wide_join(const wchar_t *first, const wchar_t *second) {
  wchar_t *joined = malloc((wcslen(first) + wcslen(second) + 1) * sizeof *joined);
  return joined ? wcscat(wcscpy(joined, first), second) : NULL;
}

wchar_t *wide_long_path(const wchar_t *path) {
  /* Windows does not tidy a path in the long form, so forward slashes and dots are resolved first. */
  DWORD size = GetFullPathNameW(path, 0, NULL, NULL);
  wchar_t *full = size > 0 ? calloc(size, sizeof *full) : NULL;
  if (!full) return NULL;
  GetFullPathNameW(path, size, full, NULL);
  if (wcsncmp(full, L"\\\\?\\", 4) == 0 || wcsncmp(full, L"\\\\.\\", 4) == 0) return full;
  wchar_t *result = wcsncmp(full, L"\\\\", 2) == 0 ? wide_join(L"\\\\?\\UNC", full + 1) : wide_join(L"\\\\?\\", full);
  free(full);
  return result;
}
