/* The completion port on which the keeper sleeps. Pipes, the Job Object and other threads all report to it. */
#ifndef LIFESIGN_WINDOWS_PORT_H
#define LIFESIGN_WINDOWS_PORT_H

#include "windows/win32.h"

/* Where a packet comes from. */
enum port_key { FROM_PIPE = 1, FROM_JOB_OBJECT, FROM_THREAD };

/* Creates the port on the first call. NULL if that fails. */
HANDLE port_handle(void);

/* Makes events_wait return with an event. Any thread may call it. */
void port_wake(void);

#endif
