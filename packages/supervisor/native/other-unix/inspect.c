/* POSIX has no way to ask what another process is blocked in. */
#include "system/terminal.h"

void terminal_inspect(const struct terminal *terminal, struct inspection *inspection) {
  (void)terminal;
  *inspection = (struct inspection){0};
}
