/* The keeper's own signal handling. */
#ifndef LIFESIGN_POSIX_SIGNALS_H
#define LIFESIGN_POSIX_SIGNALS_H

#include <stdbool.h>

/* Returns a pipe from which each caught signal is read as one byte, or -1 with errno set. */
int signals_catch(void);

/* Whether SIGTERM or SIGINT has ever been caught. */
bool signals_told_to_end(void);

/* Gives the signals their default actions again. For a child, between fork and exec. */
void signals_reset(void);

#endif
