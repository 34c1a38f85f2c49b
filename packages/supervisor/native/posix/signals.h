/* The keeper's own signal handling. */
#ifndef LIFESIGN_POSIX_SIGNALS_H
#define LIFESIGN_POSIX_SIGNALS_H

/* Returns a pipe from which each caught signal is read as one byte, or -1 with errno set. */
int signals_catch(void);

/* Gives the signals their default actions again. For a child, between fork and exec. */
void signals_reset(void);

#endif
