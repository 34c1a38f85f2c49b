/* Descriptor handling that the POSIX files share. */
#ifndef LIFESIGN_POSIX_DESCRIPTORS_H
#define LIFESIGN_POSIX_DESCRIPTORS_H

/* Creates a pipe whose ends are closed on exec. Returns 0, or -1 with errno set. */
int make_pipe(int ends[2]);

void set_nonblocking(int file);

/* Makes a descriptor non-blocking and closed on exec. Returns 0, or -1 with errno set. */
int prepare_stream(int file);

#endif
