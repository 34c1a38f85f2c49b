/* Listening TCP sockets, from the system's tables, which name the process that bound each. */
#include <winsock2.h>
#include <ws2tcpip.h>

#include <iphlpapi.h>
#include <stdlib.h>

#include "windows/calls.h"

/* Fills `*table` with the listeners of one family of addresses, unless it has been filled before. */
static DWORD read_once(void **table, ULONG family) {
  if (*table) return NO_ERROR;
  DWORD bytes = 16384, status;
  void *buffer = NULL;
  do {
    buffer = reallocate(buffer, bytes);
    status = GetExtendedTcpTable(buffer, &bytes, FALSE, family, TCP_TABLE_OWNER_PID_LISTENER, 0);
  } while (status == ERROR_INSUFFICIENT_BUFFER);
  if (status == NO_ERROR) *table = buffer;
  else free(buffer);
  return status;
}

static void report(int family, const void *address, DWORD port, void (*each)(const char *address, int port)) {
  char text[INET6_ADDRSTRLEN];
  if (inet_ntop(family, address, text, sizeof text)) each(text, ntohs((u_short)port));
}

enum answer system_listeners(int pid, void (*each)(const char *address, int port)) {
  static void *tables[2];
  DWORD status = read_once(&tables[0], AF_INET);
  if (status != NO_ERROR) return failure(status);
  /* A system without IPv6 has no such table. */
  status = read_once(&tables[1], AF_INET6);
  if (status != NO_ERROR && status != ERROR_NOT_SUPPORTED) return failure(status);

  const MIB_TCPTABLE_OWNER_PID *v4 = tables[0];
  for (const MIB_TCPROW_OWNER_PID *row = v4->table; row < v4->table + v4->dwNumEntries; row++) {
    if (row->dwOwningPid == (DWORD)pid) report(AF_INET, &row->dwLocalAddr, row->dwLocalPort, each);
  }
  const MIB_TCP6TABLE_OWNER_PID *v6 = tables[1];
  if (!v6) return FOUND;
  for (const MIB_TCP6ROW_OWNER_PID *row = v6->table; row < v6->table + v6->dwNumEntries; row++) {
    if (row->dwOwningPid == (DWORD)pid) report(AF_INET6, row->ucLocalAddr, row->dwLocalPort, each);
  }
  return FOUND;
}
