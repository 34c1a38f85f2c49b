/* Reads the file "launch": the command's folder, arguments and environment. */
#ifndef LIFESIGN_LAUNCH_H
#define LIFESIGN_LAUNCH_H

struct launch {
  const char *folder;
  char **arguments, **environment; /* each ends with NULL */
};

/* Returns 0, or -1 with errno set. The memory is never freed. */
int launch_read(struct launch *launch);

#endif
