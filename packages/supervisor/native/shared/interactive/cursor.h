/* Follows the cursor through a terminal's output, without keeping any text. Rows and columns count from 0. */
#ifndef LIFESIGN_CURSOR_H
#define LIFESIGN_CURSOR_H

#include "shared/interactive/escapes.h"
#include "system/terminal.h"

struct position {
  int row, column;
};

struct cursor {
  struct terminal_size size;
  struct position at; /* the column is one past the last while a full line waits to wrap */
  int top, bottom;    /* the scroll region */
  bool wraps, relative; /* autowrap, and origin mode, in which rows count from the top of the region */
};

void cursor_reset(struct cursor *cursor, struct terminal_size size);
void cursor_resize(struct cursor *cursor, struct terminal_size size);

/* Moves to the nearest place on the screen. */
void cursor_move(struct cursor *cursor, struct position to);
void cursor_home(struct cursor *cursor);

/* Prints `count` characters that are each one column wide. */
void cursor_print_narrow(struct cursor *cursor, size_t count);
void cursor_print(struct cursor *cursor, uint32_t character);
void cursor_control(struct cursor *cursor, unsigned char control);
void cursor_reverse_index(struct cursor *cursor);

/* Applies a CSI sequence that has no prefix and no intermediate. Those that do not move the cursor are ignored. */
void cursor_csi(struct cursor *cursor, const struct escapes *sequence);

/* The position as a terminal reports and accepts it, counting from 1. */
struct position cursor_address(const struct cursor *cursor);

#endif
