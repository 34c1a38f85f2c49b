/*
 * Files and streams. A function that fails returns -1 with errno set, unless it says otherwise.
 * New files and folders are private to the user, and the command inherits no descriptor that is opened here.
 */
#ifndef LIFESIGN_SYSTEM_FILES_H
#define LIFESIGN_SYSTEM_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct bytes {
  const void *start;
  size_t length;
};

#define NO_BYTES ((struct bytes){NULL, 0})

int folder_create(const char *path);
int folder_enter(const char *path);

/* Both return a descriptor for writing. file_create fails if the file exists, and file_open if it does not. */
int file_create(const char *path);
int file_open(const char *path);

/* Leaves errno as it is, so that a caller can still report an earlier failure. */
void file_close(int file);

/* Writes all the bytes at a position in the file. */
int file_write_at(int file, uint64_t position, const void *bytes, size_t length);

/* Appends a header and its payload in one system call. A short write is a failure. */
int file_append(int file, struct bytes header, struct bytes payload);

int file_truncate(int file, uint64_t size);
int file_sync(int file);
int file_rename(const char *from, const char *to);
int file_delete(const char *path);
bool file_exists(const char *path);
int64_t file_size(const char *path);

/* Creates a file with these bytes, or replaces its content. */
int write_file(const char *path, const void *bytes, size_t length);

/* Reads up to size - 1 bytes from the start of a file and ends them with a NUL. Returns their count. */
ptrdiff_t read_text(const char *path, char *text, size_t size);

enum { STREAM_ENDED = -1 };

/* Reads from a pipe, a terminal or a socket without blocking. Returns the count, 0 if nothing is there yet, or STREAM_ENDED. */
ptrdiff_t stream_read(int stream, void *bytes, size_t size);

/* Writes two parts without blocking. Returns the count, 0 if the stream is full, or STREAM_ENDED. */
ptrdiff_t stream_write(int stream, struct bytes first, struct bytes second);

/* Opens a file for the command to read as its input. */
int input_file_open(const char *path);

/* Creates a pipe for the command's input: ends[0] is the command's, and ends[1] the keeper's, which does not block. */
int input_pipe_create(int ends[2]);

#endif
