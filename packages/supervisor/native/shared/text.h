/* A short text that is built piece by piece. */
#ifndef LIFESIGN_TEXT_H
#define LIFESIGN_TEXT_H

#include <stddef.h>

/* Writes into the caller's buffer, and always ends it with a NUL. What does not fit is cut off. */
struct text {
  char *bytes;
  size_t size, length;
};

#define TEXT_IN(buffer) ((struct text){(buffer), sizeof(buffer), 0})

void text_add(struct text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
