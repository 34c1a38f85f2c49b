#include <libproc.h>
#include <mach/mach_time.h>
#include <sys/resource.h>
#include <sys/sysctl.h>

#include "macos/failure.h"

/* The kernel counts CPU time in ticks, which are nanoseconds only on Intel. */
static double nanoseconds_per_tick(void) {
  int translated = 0;
  size_t size = sizeof translated;
  /* Rosetta gives an Intel program the Intel rate, while the counts stay those of Apple's 24 MHz clock. */
  if (sysctlbyname("sysctl.proc_translated", &translated, &size, NULL, 0) == 0 && translated) return 125.0 / 3;
  mach_timebase_info_data_t rate = {1, 1};
  mach_timebase_info(&rate);
  return (double)rate.numer / rate.denom;
}

enum answer system_usage(int pid, struct usage *usage) {
  struct rusage_info_v2 info;
  if (proc_pid_rusage(pid, RUSAGE_INFO_V2, (rusage_info_t *)&info) < 0) return failure();
  uint64_t ticks = info.ri_user_time + info.ri_system_time + info.ri_child_user_time + info.ri_child_system_time;
  /* The footprint is what Activity Monitor shows. It leaves out shared libraries, so a tree's can be added up. */
  *usage = (struct usage){(int64_t)((double)ticks * nanoseconds_per_tick() / 1e6), (int64_t)info.ri_phys_footprint};
  return FOUND;
}
