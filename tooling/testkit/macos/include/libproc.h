#pragma once
#include <netinet/in.h>
#include <stdint.h>

enum { PROC_PIDLISTFDS = 1, PROC_PIDVNODEPATHINFO = 9 };
enum { PROC_PIDFDVNODEPATHINFO = 2, PROC_PIDFDSOCKETINFO = 3, PROC_PIDFDPIPEINFO = 6 };
enum { PROX_FDTYPE_VNODE = 1, PROX_FDTYPE_SOCKET = 2, PROX_FDTYPE_PIPE = 6 };
enum { SOCKINFO_TCP = 2, TSI_S_LISTEN = 1, INI_IPV4 = 1, INI_IPV6 = 2, RUSAGE_INFO_V2 = 2 };

struct proc_fdinfo {
  int32_t proc_fd;
  uint32_t proc_fdtype;
};

struct vnode_info_path {
  struct {
    struct {
      uint32_t vst_rdev;
    } vi_stat;
  } vip_vi;
  char vip_path[1024];
};

struct proc_vnodepathinfo {
  struct vnode_info_path pvi_cdir;
};

struct vnode_fdinfowithpath {
  struct vnode_info_path pvip;
};

struct in_sockinfo {
  int insi_lport;
  uint8_t insi_vflag;
  union {
    struct {
      uint32_t i46a_pad32[3];
      struct in_addr i46a_addr4;
    } ina_46;
    struct in6_addr ina_6;
  } insi_laddr;
};

struct socket_fdinfo {
  struct {
    int soi_kind;
    union {
      struct {
        struct in_sockinfo tcpsi_ini;
        int tcpsi_state;
      } pri_tcp;
    } soi_proto;
  } psi;
};

struct pipe_fdinfo {
  struct {
    uint64_t pipe_handle, pipe_peerhandle;
  } pipeinfo;
};

/* In sys/resource.h on macOS. */
typedef void *rusage_info_t;
struct rusage_info_v2 {
  uint64_t ri_user_time, ri_system_time, ri_child_user_time, ri_child_system_time, ri_phys_footprint;
};

int proc_pidinfo(int pid, int flavor, uint64_t argument, void *buffer, int size);
int proc_pidfdinfo(int pid, int descriptor, int flavor, void *buffer, int size);
int proc_pid_rusage(int pid, int flavor, rusage_info_t *buffer);
