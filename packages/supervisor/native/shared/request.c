#include "shared/request.h"

#include <stdlib.h>
#include <string.h>

#include "system/files.h"

static const char NO_REQUEST[] = "               \n";

int request_create(void) { return write_file("request", NO_REQUEST, strlen(NO_REQUEST)); }

int64_t request_read_grace(void) {
  char text[sizeof NO_REQUEST + 1];
  if (read_text("request", text, sizeof text) != (ptrdiff_t)strlen(NO_REQUEST) || strncmp(text, "stop ", 5) != 0) return -1;
  return strspn(text + 5, "0123456789") == 10 && text[15] == '\n' ? strtoll(text + 5, NULL, 10) : -1;
}
