/* Text and paths in UTF-16, as Windows takes them. The caller frees each result, which is NULL on failure. */
#ifndef LIFESIGN_WINDOWS_WIDE_H
#define LIFESIGN_WINDOWS_WIDE_H

#include <wchar.h>

wchar_t *wide_from_utf8(const char *text);
char *wide_to_utf8(const wchar_t *text);

wchar_t *wide_join(const wchar_t *first, const wchar_t *second);

/* An absolute path in the form that starts with \\?\, which may be longer than 260 characters. */
wchar_t *wide_long_path(const wchar_t *path);

#endif
