#include <stdio.h>
#include <sys/sysctl.h>
#include <time.h>
#include <unistd.h>
#include <uuid/uuid.h>

#include "system.h"

/* The hardware's UUID. A Mac's host name is no use here, since it follows the network. */
const char *system_machine_id(void) {
  static char text[2 * sizeof(uuid_t) + 1];
  uuid_t id;
  if (gethostuuid(id, &(struct timespec){.tv_sec = 1}) < 0) return NULL;
  for (size_t i = 0; i < sizeof id; i++) snprintf(text + 2 * i, 3, "%02x", id[i]);
  return text;
}

/* kern.boottime moves when the clock is stepped. This id does not. */
const char *system_boot_id(void) {
  static char text[64];
  size_t size = sizeof text - 1;
  return sysctlbyname("kern.bootsessionuuid", text, &size, NULL, 0) == 0 && *text ? text : NULL;
}
