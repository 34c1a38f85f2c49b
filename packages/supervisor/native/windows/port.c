#include "windows/port.h"

HANDLE port_handle(void) {
  static HANDLE port;
  if (!port) port = CreateIoCompletionPort(INVALID_HANDLE_VALUE, NULL, 0, 1);
  return port;
}

void port_wake(void) { PostQueuedCompletionStatus(port_handle(), 0, FROM_THREAD, NULL); }
