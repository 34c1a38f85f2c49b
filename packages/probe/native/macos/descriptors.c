/* What a process has open. libproc tells that of this user's processes only. Its calls return 0 on failure. */
#include <arpa/inet.h>
#include <errno.h>
#include <libproc.h>
#include <stdlib.h>
#include <sys/param.h>

#include "macos/failure.h"
#include "macos/kernel.h"

/* The process's descriptors, for the caller to free. NULL with errno set on failure. */
static struct proc_fdinfo *list_descriptors(int pid, size_t *count) {
  /* The size that the kernel gives has room for some more descriptors. */
  int size = proc_pidinfo(pid, PROC_PIDLISTFDS, 0, NULL, 0);
  struct proc_fdinfo *list = size > 0 ? malloc((size_t)size) : NULL;
  if (!list) return NULL;
  errno = 0;
  *count = (size_t)proc_pidinfo(pid, PROC_PIDLISTFDS, 0, list, size) / sizeof *list;
  if (*count > 0 || errno == 0) return list;
  free(list);
  return NULL;
}

static bool read_file(int pid, int descriptor, struct vnode_fdinfowithpath *file) {
  return proc_pidfdinfo(pid, descriptor, PROC_PIDFDVNODEPATHINFO, file, sizeof *file) == sizeof *file && *file->pvip.vip_path;
}

enum answer system_listeners(int pid, void (*each)(const char *address, int port)) {
  size_t count;
  struct proc_fdinfo *list = list_descriptors(pid, &count);
  if (!list) return failure();
  for (size_t i = 0; i < count; i++) {
    struct socket_fdinfo info;
    if (list[i].proc_fdtype != PROX_FDTYPE_SOCKET) continue;
    if (proc_pidfdinfo(pid, list[i].proc_fd, PROC_PIDFDSOCKETINFO, &info, sizeof info) != sizeof info) continue;
    if (info.psi.soi_kind != SOCKINFO_TCP || info.psi.soi_proto.pri_tcp.tcpsi_state != TSI_S_LISTEN) continue;
    const struct in_sockinfo *bound = &info.psi.soi_proto.pri_tcp.tcpsi_ini;
    char address[INET6_ADDRSTRLEN];
    /* A socket for both families has both flags. */
    if (bound->insi_vflag & INI_IPV6) inet_ntop(AF_INET6, &bound->insi_laddr.ina_6, address, sizeof address);
    else inet_ntop(AF_INET, &bound->insi_laddr.ina_46.i46a_addr4, address, sizeof address);
    each(address, ntohs((uint16_t)bound->insi_lport));
  }
  free(list);
  return FOUND;
}

enum answer system_files(int pid, void (*each)(const char *path)) {
  size_t count;
  struct proc_fdinfo *list = list_descriptors(pid, &count);
  if (!list) return failure();
  for (size_t i = 0; i < count; i++) {
    struct vnode_fdinfowithpath file;
    if (list[i].proc_fdtype == PROX_FDTYPE_VNODE && read_file(pid, list[i].proc_fd, &file)) each(file.pvip.vip_path);
  }
  free(list);
  return FOUND;
}

enum answer system_terminal(int pid, struct terminal *terminal) {
  static struct vnode_fdinfowithpath input;
  struct kinfo_proc row;
  if (!kernel_read(pid, &row)) return failure();
  if (row.kp_eproc.e_tdev == NODEV) return FOUND;
  uint32_t device = (uint32_t)row.kp_eproc.e_tdev;
  bool is_input = read_file(pid, 0, &input) && input.pvip.vip_vi.vi_stat.vst_rdev == device;
  *terminal = (struct terminal){true, device, is_input ? input.pvip.vip_path : NULL, row.kp_eproc.e_tpgid == row.kp_eproc.e_pgid};
  return FOUND;
}
