#pragma once
#include <stddef.h>
#include <sys/proc.h>
#include <sys/time.h>
#include <sys/types.h>

enum { CTL_KERN = 1, KERN_ARGMAX = 8, KERN_PROC = 14, KERN_PROCARGS2 = 49, KERN_PROC_ALL = 0, KERN_PROC_PID = 1 };

struct kinfo_proc {
  struct {
    struct timeval p_starttime;
    int p_flag;
    char p_stat, p_comm[17];
    pid_t p_pid;
  } kp_proc;
  struct {
    pid_t e_ppid, e_pgid, e_tpgid;
    dev_t e_tdev;
  } kp_eproc;
};

int sysctl(int *name, unsigned length, void *old, size_t *old_size, void *new, size_t new_size);
int sysctlbyname(const char *name, void *old, size_t *old_size, void *new, size_t new_size);
