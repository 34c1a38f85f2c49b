#define _DEFAULT_SOURCE /* for the limits that POSIX does not name */

#include "system/conditions.h"

#include <stddef.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

static const struct {
  char name[MAX_LIMIT_NAME];
  int resource;
} RESOURCES[] = {
    {"as", RLIMIT_AS},           {"core", RLIMIT_CORE},     {"cpu", RLIMIT_CPU},       {"data", RLIMIT_DATA},
    {"fsize", RLIMIT_FSIZE},     {"nofile", RLIMIT_NOFILE}, {"nproc", RLIMIT_NPROC},   {"rss", RLIMIT_RSS},
    {"memlock", RLIMIT_MEMLOCK}, {"stack", RLIMIT_STACK},
#ifdef __linux__
    {"locks", RLIMIT_LOCKS},     {"nice", RLIMIT_NICE},     {"rtprio", RLIMIT_RTPRIO}, {"rttime", RLIMIT_RTTIME},
    {"msgqueue", RLIMIT_MSGQUEUE}, {"sigpending", RLIMIT_SIGPENDING},
#endif
};

/* The limits that could end the keeper, or cost it the log or the exit record. */
static const int RELAXED[] = {RLIMIT_AS, RLIMIT_CPU, RLIMIT_DATA, RLIMIT_FSIZE, RLIMIT_NOFILE, RLIMIT_NPROC};

#define COUNT(array) (sizeof(array) / sizeof *(array))

static struct rlimit inherited_limits[COUNT(RELAXED)];
static mode_t inherited_umask;
static int inherited_nice;

void conditions_relax(void) {
  inherited_umask = umask(077);
  inherited_nice = getpriority(PRIO_PROCESS, 0);
  if (inherited_nice > 0) setpriority(PRIO_PROCESS, 0, 0);
  for (size_t i = 0; i < COUNT(RELAXED); i++) {
    struct rlimit *inherited = &inherited_limits[i];
    getrlimit(RELAXED[i], inherited);
    if (inherited->rlim_cur == RLIM_INFINITY) continue;
    /* Only a privileged keeper can raise a hard limit. */
    if (setrlimit(RELAXED[i], &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY}) == 0) continue;
    setrlimit(RELAXED[i], &(struct rlimit){inherited->rlim_max, inherited->rlim_max});
  }
}

/* The system's number for a limit, or -1 if it has no such limit. */
static int find_resource(const struct limit *limit) {
  size_t length = (size_t)limit->name_length;
  for (size_t i = 0; i < COUNT(RESOURCES); i++) {
    if (strlen(RESOURCES[i].name) == length && memcmp(RESOURCES[i].name, limit->argument, length) == 0) return RESOURCES[i].resource;
  }
  return -1;
}

static rlim_t to_rlim(uint64_t value) { return value >= (uint64_t)RLIM_INFINITY ? RLIM_INFINITY : (rlim_t)value; }

/* Returns false if the limit could not be set exactly. It is then as near as the present hard limit allows. */
static bool apply_limit(const struct limit *limit) {
  int resource = find_resource(limit);
  struct rlimit wanted = {to_rlim(limit->soft), to_rlim(limit->hard)}, present;
  if (resource < 0 || getrlimit(resource, &present) < 0) return false;
  if (setrlimit(resource, &wanted) == 0) return true;
  if (wanted.rlim_max > present.rlim_max) wanted.rlim_max = present.rlim_max;
  if (wanted.rlim_cur > wanted.rlim_max) wanted.rlim_cur = wanted.rlim_max;
  setrlimit(resource, &wanted);
  return false;
}

/* Returns false if the niceness could not be set exactly. It is then the lowest that the system allows. */
static bool apply_nice(int wanted) {
  int value = wanted;
  while (setpriority(PRIO_PROCESS, 0, value) < 0 && value < 19) value++;
  return getpriority(PRIO_PROCESS, 0) == wanted;
}

static bool names_resource(const struct conditions *conditions, int resource) {
  for (int i = 0; i < conditions->limit_count; i++) {
    if (find_resource(&conditions->limits[i]) == resource) return true;
  }
  return false;
}

struct unrestored conditions_apply(const struct conditions *conditions) {
  struct unrestored unrestored = {0};
  umask(conditions->has_umask ? (mode_t)conditions->umask : inherited_umask);
  /* The limit on niceness can rise or fall below, so the niceness is tried both before and after. */
  if (conditions->has_nice) unrestored.nice = !apply_nice(conditions->nice);
  else if (inherited_nice > 0) apply_nice(inherited_nice);
  for (size_t i = 0; i < COUNT(RELAXED); i++) {
    if (!names_resource(conditions, RELAXED[i])) setrlimit(RELAXED[i], &inherited_limits[i]);
  }
  for (int i = 0; i < conditions->limit_count; i++) {
    if (!apply_limit(&conditions->limits[i])) unrestored.limits |= 1u << i;
  }
  if (unrestored.nice) unrestored.nice = !apply_nice(conditions->nice);
  return unrestored;
}
