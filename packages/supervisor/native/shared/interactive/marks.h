/* The file "terminal/marks": places in the log from which a screen can be rebuilt, each with the terminal's state there. */
#ifndef LIFESIGN_MARKS_H
#define LIFESIGN_MARKS_H

#include "shared/interactive/screen.h"

enum { MARK_BYTES = 512 };

enum mark_kind { MARK_START, MARK_CLEAR, MARK_CLEAR_ALTERNATE, MARK_ENTER, MARK_LEAVE, MARK_RESIZE, MARK_PERIODIC, MARK_KINDS };

struct marks {
  int file;
  uint64_t serial, counts[MARK_KINDS];
  uint64_t interval, next_periodic; /* in bytes of output */
};

/* Creates the file, with its first mark. Returns 0, or -1 with errno set. */
int marks_create(struct marks *marks, const struct screen *screen, uint64_t log_cap);

/* A mark that the disk refuses is lost, and readers use an earlier one. */
void marks_add(struct marks *marks, enum mark_kind kind, const struct screen *screen, uint64_t offset);

void marks_add_periodic_if_due(struct marks *marks, const struct screen *screen, uint64_t offset);

/* Adds a mark's line, without recording it. */
void marks_describe(const struct marks *marks, enum mark_kind kind, const struct screen *screen, uint64_t offset, struct text *text);

#endif
