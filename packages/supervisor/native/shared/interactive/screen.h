/*
 * The state of a job's terminal, apart from its text: the cursor, the style and the modes that a program sets once.
 * A replay of only the log's tail would miss these, and a query for the cursor needs an answer with nobody attached.
 */
#ifndef LIFESIGN_SCREEN_H
#define LIFESIGN_SCREEN_H

#include "shared/interactive/cursor.h"
#include "shared/interactive/style.h"

enum { KEYBOARD_STACK_DEPTH = 8 };

enum screen_event {
  SCREEN_NOTHING,
  SCREEN_CLEARED,
  SCREEN_ENTERED_ALTERNATE,
  SCREEN_LEFT_ALTERNATE,
  /* The queries that the keeper can answer. */
  ASKS_POSITION,
  ASKS_EXTENDED_POSITION,
  ASKS_STATUS,
  ASKS_ATTRIBUTES,
  ASKS_VERSION,
  ASKS_SIZE,
  /* A query that only a real terminal can answer, such as for its colours. */
  ASKS_OTHER,
};

/* What a terminal keeps apart for its primary and its alternate screen. */
struct screen_buffer {
  struct position saved_position;
  struct style saved_style;
  int keyboard_depth;
  unsigned char keyboard_flags[KEYBOARD_STACK_DEPTH]; /* the kitty keyboard protocol's stack; entry 0 is never popped */
};

struct screen {
  struct escapes escapes;
  struct cursor cursor;
  struct style style;
  struct screen_buffer buffers[2];
  bool alternate, cursor_hidden, application_keypad, inserts, draws_lines;
  uint32_t modes; /* one bit for each of STICKY_MODES */
  int cursor_shape, modify_other_keys;
};

void screen_init(struct screen *screen, struct terminal_size size);

/* Follows output up to the first event, and returns how many bytes that took. */
size_t screen_follow(struct screen *screen, const char *bytes, size_t length, enum screen_event *event);

/* Whether a replay can start here: outside any sequence or character, and with no line about to wrap. */
bool screen_is_settled(const struct screen *screen);

/* Adds the escape sequences that put a fresh terminal in this state. They take under 400 bytes. */
void screen_describe(const struct screen *screen, struct text *text);

#endif
