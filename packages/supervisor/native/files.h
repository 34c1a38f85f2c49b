/* Small files and pipes. Each function returns -1 with errno set on failure. */
#ifndef LIFESIGN_FILES_H
#define LIFESIGN_FILES_H

#include <stddef.h>
#include <sys/types.h>

/* Writes all the bytes at the start of the file. */
int overwrite(int file, const void *bytes, size_t length);

/* Creates or replaces a private file. */
int write_file(const char *path, const void *bytes, size_t length);

/* Reads up to size - 1 bytes and ends them with a NUL. Returns their count. */
ssize_t read_text(const char *path, char *text, size_t size);

/* Both ends are closed on exec. */
int make_pipe(int ends[2]);

/* Closes all but the three standard files. It cannot fail. */
void close_inherited(void);

#endif
