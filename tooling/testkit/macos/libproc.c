#include <arpa/inet.h>
#include <dirent.h>
#include <errno.h>
#include <libproc.h>
#include <mach/mach_time.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "proc.h"

/* XNU's private flavor, whose record has the process's own id and its first parent's as the third and fourth word. */
enum { UNIQUE_IDS = 17, UNIQUE_IDS_SIZE = 56 };
/* Apple's clock ticks 24 million times a second, and Linux counts in hundredths. */
enum { TICKS_PER_COUNT = 240000 };

static int fail(int error) {
  errno = error;
  return 0;
}

static bool may_inspect(int pid) {
  char folder[8];
  return read_proc_link(pid, "cwd", folder, sizeof folder);
}

static uint32_t type_of(int pid, int descriptor, char target[1024], struct stat *status) {
  char file[32], path[64];
  snprintf(file, sizeof file, "fd/%d", descriptor);
  snprintf(path, sizeof path, "/proc/%d/%s", pid, file);
  if (!read_proc_link(pid, file, target, 1024) || stat(path, status) < 0) return 0;
  if (*target == '/') return PROX_FDTYPE_VNODE;
  return S_ISSOCK(status->st_mode) ? PROX_FDTYPE_SOCKET : S_ISFIFO(status->st_mode) ? PROX_FDTYPE_PIPE : 0;
}

static int list_descriptors(int pid, struct proc_fdinfo *list, int size) {
  char path[1024];
  struct stat status;
  snprintf(path, sizeof path, "/proc/%d/fd", pid);
  DIR *folder = opendir(path);
  if (!folder) return fail(ESRCH);
  int count = list ? 0 : 20, each = (int)sizeof *list;
  for (const struct dirent *entry; (entry = readdir(folder)) && (!list || count < size / each);) {
    if (*entry->d_name == '.') continue;
    if (list) list[count] = (struct proc_fdinfo){atoi(entry->d_name), type_of(pid, atoi(entry->d_name), path, &status)};
    count++;
  }
  closedir(folder);
  return count * each;
}

static int give_unique_ids(int pid, uint64_t *words) {
  static const char KEY[] = "STAND_IN_FORKED_BY=";
  static char variables[1 << 16];
  struct stat_line line;
  if (!read_stat(pid, &line)) return fail(ESRCH);
  words[2] = (uint64_t)pid;
  words[3] = (uint64_t)line.field[PARENT];
  const char *end = variables + read_proc_file(pid, "environ", variables, sizeof variables);
  for (const char *at = variables; at < end; at += strlen(at) + 1) {
    if (!strncmp(at, KEY, strlen(KEY))) words[3] = (uint64_t)atoi(at + strlen(KEY));
  }
  return UNIQUE_IDS_SIZE;
}

int proc_pidinfo(int pid, int flavor, uint64_t argument, void *buffer, int size) {
  (void)argument;
  if (flavor == UNIQUE_IDS) return size == UNIQUE_IDS_SIZE ? give_unique_ids(pid, buffer) : fail(ENOMEM);
  if (!may_inspect(pid)) return 0;
  if (flavor == PROC_PIDLISTFDS) return list_descriptors(pid, buffer, size);
  if (flavor != PROC_PIDVNODEPATHINFO) return fail(EINVAL);
  return read_proc_link(pid, "cwd", ((struct proc_vnodepathinfo *)buffer)->pvi_cdir.vip_path, 1024) ? size : 0;
}

/* Linux takes milliseconds to print a table of sockets, so each is read once, and not again for every socket. */
static FILE *open_table(uint8_t family) {
  static char tables[2][1 << 22];
  static size_t lengths[2];
  bool is_ipv6 = family & INI_IPV6;
  if (!lengths[is_ipv6]) lengths[is_ipv6] = read_proc_file(getpid(), is_ipv6 ? "net/tcp6" : "net/tcp", tables[is_ipv6], sizeof *tables - 1) + 1;
  return fmemopen(tables[is_ipv6], lengths[is_ipv6], "r");
}

/* Fills in the socket if it is in its family's table, which prints addresses as 32-bit words. */
static void find_socket(uint8_t family, unsigned long inode, struct socket_fdinfo *info) {
  FILE *rows = open_table(family);
  char row[256], address[33];
  unsigned port, state;
  for (unsigned long found; rows && fgets(row, sizeof row, rows);) {
    if (sscanf(row, "%*s %32[0-9A-F]:%x %*s %x %*s %*s %*s %*s %*s %lu", address, &port, &state, &found) != 4 || found != inode) continue;
    struct in_sockinfo *bound = &info->psi.soi_proto.pri_tcp.tcpsi_ini;
    uint32_t words[4] = {0};
    sscanf(address, "%8x%8x%8x%8x", &words[0], &words[1], &words[2], &words[3]);
    *bound = (struct in_sockinfo){.insi_lport = htons((uint16_t)port), .insi_vflag = family};
    if (family == INI_IPV4) bound->insi_laddr.ina_46.i46a_addr4.s_addr = words[0];
    else memcpy(&bound->insi_laddr.ina_6, words, sizeof words);
    info->psi.soi_kind = SOCKINFO_TCP;
    info->psi.soi_proto.pri_tcp.tcpsi_state = state == 0xA ? TSI_S_LISTEN : 0;
  }
  if (rows) fclose(rows);
}

int proc_pidfdinfo(int pid, int descriptor, int flavor, void *buffer, int size) {
  char target[1024];
  struct stat status;
  uint32_t type = type_of(pid, descriptor, target, &status);
  memset(buffer, 0, (size_t)size);
  if (flavor == PROC_PIDFDVNODEPATHINFO && type == PROX_FDTYPE_VNODE) {
    struct vnode_info_path *file = &((struct vnode_fdinfowithpath *)buffer)->pvip;
    strcpy(file->vip_path, target);
    file->vip_vi.vi_stat.vst_rdev = (uint32_t)status.st_rdev;
  } else if (flavor == PROC_PIDFDSOCKETINFO && type == PROX_FDTYPE_SOCKET) {
    find_socket(INI_IPV4, status.st_ino, buffer);
    find_socket(INI_IPV6 | INI_IPV4, status.st_ino, buffer);
  } else if (flavor == PROC_PIDFDPIPEINFO && type == PROX_FDTYPE_PIPE) {
    /* Each end has a handle of its own. The link's mode says which end this is. */
    struct stat link;
    snprintf(target, sizeof target, "/proc/%d/fd/%d", pid, descriptor);
    uint64_t handle = 2 * status.st_ino + (lstat(target, &link) == 0 && (link.st_mode & S_IWUSR));
    *(struct pipe_fdinfo *)buffer = (struct pipe_fdinfo){{handle, handle ^ 1}};
  } else {
    return fail(EBADF);
  }
  return size;
}

int proc_pid_rusage(int pid, int flavor, rusage_info_t *buffer) {
  struct stat_line line;
  if (flavor != RUSAGE_INFO_V2) return fail(EINVAL) - 1;
  if (!may_inspect(pid) || !read_stat(pid, &line)) return -1;
  uint64_t times[4];
  for (int i = 0; i < 4; i++) times[i] = (uint64_t)line.field[USER_TIME + i] * TICKS_PER_COUNT;
  uint64_t memory = (uint64_t)(line.field[RESIDENT] * sysconf(_SC_PAGESIZE));
  *(struct rusage_info_v2 *)buffer = (struct rusage_info_v2){times[0], times[1], times[2], times[3], memory};
  return 0;
}

int mach_timebase_info(mach_timebase_info_data_t *rate) {
  *rate = (mach_timebase_info_data_t){125, 3};
  return 0;
}
