#include "shared/launch.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "system/files.h"

/* Splits the file at its NULs: the folder, the argument count, the arguments and the variables. The list ends with NULL. */
static char **read_fields(size_t *count) {
  int64_t size = file_size("launch");
  char *text = size < 0 ? NULL : malloc((size_t)size + 1);
  ptrdiff_t length = text ? read_text("launch", text, (size_t)size + 1) : -1;
  if (length < 0) return NULL;
  *count = 0;
  for (ptrdiff_t i = 0; i < length; i++) *count += text[i] == '\0';
  char **fields = calloc(*count + 1, sizeof *fields);
  for (size_t i = 0; fields && i < *count; i++, text += strlen(text) + 1) fields[i] = text;
  return fields;
}

int launch_read(struct launch *launch) {
  size_t count;
  char **fields = read_fields(&count);
  if (!fields) return -1;
  size_t arguments = count > 2 ? strtoul(fields[1], NULL, 10) : 0;
  if (arguments == 0 || arguments > count - 2) {
    errno = EINVAL;
    return -1;
  }
  /* The arguments move down over their count, which leaves room for the NULL that ends them. */
  memmove(fields + 1, fields + 2, arguments * sizeof *fields);
  fields[1 + arguments] = NULL;
  *launch = (struct launch){fields[0], fields + 1, fields + 2 + arguments};
  return 0;
}
