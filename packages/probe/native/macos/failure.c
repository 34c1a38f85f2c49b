#include "macos/failure.h"

#include <errno.h>

static int last_error;

enum answer failure(void) {
  last_error = errno;
  if (errno == ESRCH) return MISSING;
  return errno == EPERM || errno == EACCES ? DENIED : FAILED;
}

int64_t system_error(void) { return last_error; }
