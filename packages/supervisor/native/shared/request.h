/* The file "request". To stop a job, a caller overwrites it, and then writes a byte to the keeper's lifeline. */
#ifndef LIFESIGN_REQUEST_H
#define LIFESIGN_REQUEST_H

#include <stdint.h>

/* Creates the file at its full size, so that a request needs no free space. Returns 0, or -1 with errno set. */
int request_create(void);

/* The grace that the latest stop request asked for, or -1 if there is none. */
int64_t request_read_grace(void);

#endif
