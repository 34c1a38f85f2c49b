/* How the world reaches the keeper: through the lifeline and the request file, or by a signal. */
#ifndef LIFESIGN_REQUESTS_H
#define LIFESIGN_REQUESTS_H

#include <stdint.h>

/* Creates the request file and the lifeline. Returns the lifeline, or -1 with errno set. */
int lifeline_create(void);

/* The grace that the latest stop request asked for, or -1 if there is none. */
int64_t requested_grace(void);

/* Returns a pipe from which each caught signal is read as one byte, or -1 with errno set. */
int signals_listen(void);

/* For a child, between fork and exec. */
void signals_restore(void);

#endif
