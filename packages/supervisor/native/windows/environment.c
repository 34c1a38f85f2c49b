#include "windows/win32.h"

#include "windows/environment.h"
#include "windows/wide.h"

/* Windows asks for a block that is sorted by name, whatever the case and the locale. */
static int compare_names(const void *first, const void *second) {
  const wchar_t *a = *(wchar_t *const *)first, *b = *(wchar_t *const *)second;
  return CompareStringOrdinal(a, (int)wcscspn(a, L"="), b, (int)wcscspn(b, L"="), TRUE) - CSTR_EQUAL;
}

wchar_t *environment_block(char **variables) {
  size_t count = 0, converted = 0, size = 2;
  while (variables[count]) count++;
  wchar_t **entries = calloc(count + 1, sizeof *entries);
  if (!entries) return NULL;
  while (converted < count && (entries[converted] = wide_from_utf8(variables[converted]))) size += wcslen(entries[converted++]) + 1;
  qsort(entries, converted, sizeof *entries, compare_names);

  wchar_t *block = converted == count ? calloc(size, sizeof *block) : NULL, *end = block;
  for (size_t i = 0; i < converted; i++) {
    if (block) end += wcslen(wcscpy(end, entries[i])) + 1;
    free(entries[i]);
  }
  free(entries);
  return block;
}
