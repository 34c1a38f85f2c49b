#include "shared/interactive/cursor.h"

enum { TAB_WIDTH = 8 };

struct range {
  uint32_t first, last;
};

/* The large blocks only, in order. A miss moves the reported column until the line ends, and changes no text. */
static const struct range ZERO_WIDTH[] = {
    {0x80, 0x9f}, {0x300, 0x36f}, {0x1ab0, 0x1aff}, {0x1dc0, 0x1dff}, {0x200b, 0x200f}, {0x2060, 0x2064}, {0x20d0, 0x20ff},
    {0x3099, 0x309a}, {0xfe00, 0xfe0f}, {0xfe20, 0xfe2f}, {0xfeff, 0xfeff}, {0xe0000, 0xe01ef},
};
static const struct range WIDE[] = {
    {0x1100, 0x115f}, {0x231a, 0x231b}, {0x23f3, 0x23f3}, {0x26a1, 0x26a1}, {0x2705, 0x2705}, {0x2728, 0x2728}, {0x274c, 0x274c},
    {0x2753, 0x2755}, {0x2757, 0x2757}, {0x2b50, 0x2b50}, {0x2e80, 0xa4cf}, {0xac00, 0xd7a3}, {0xf900, 0xfaff}, {0xfe30, 0xfe6f},
    {0xff00, 0xff60}, {0xffe0, 0xffe6}, {0x1f300, 0x1f64f}, {0x1f680, 0x1f6ff}, {0x1f7e0, 0x1f7eb}, {0x1f900, 0x1faff}, {0x20000, 0x3fffd},
};

static bool is_in(uint32_t character, const struct range *ranges, size_t count) {
  for (size_t i = 0; i < count && ranges[i].first <= character; i++) {
    if (character <= ranges[i].last) return true;
  }
  return false;
}

static int clamp(int value, int least, int most) { return value < least ? least : value > most ? most : value; }

void cursor_reset(struct cursor *c, struct terminal_size size) { *c = (struct cursor){.size = size, .bottom = size.rows - 1, .wraps = true}; }

void cursor_move(struct cursor *c, struct position to) {
  c->at.row = c->relative ? clamp(to.row, c->top, c->bottom) : clamp(to.row, 0, c->size.rows - 1);
  c->at.column = clamp(to.column, 0, c->size.columns - 1);
}

void cursor_home(struct cursor *c) { cursor_move(c, (struct position){0, 0}); }

void cursor_resize(struct cursor *c, struct terminal_size size) {
  c->size = size;
  c->top = 0;
  c->bottom = size.rows - 1;
  cursor_move(c, c->at);
}

/* Vertical moves stop at the edge of the scroll region, unless they start beyond it. */
static void move_down(struct cursor *c, int rows) {
  int limit = c->at.row <= c->bottom ? c->bottom : c->size.rows - 1;
  cursor_move(c, (struct position){clamp(c->at.row + rows, 0, limit), c->at.column});
}

static void move_up(struct cursor *c, int rows) {
  int limit = c->at.row >= c->top ? c->top : 0;
  cursor_move(c, (struct position){clamp(c->at.row - rows, limit, c->at.row), c->at.column});
}

static void move_to_column(struct cursor *c, int column) { c->at.column = clamp(column, 0, c->size.columns - 1); }

void cursor_print_narrow(struct cursor *c, size_t count) {
  int column = c->at.column + (int)count, columns = c->size.columns;
  if (column > columns && c->wraps) {
    move_down(c, (column - 1) / columns);
    column = (column - 1) % columns + 1;
  }
  c->at.column = column < columns ? column : columns;
}

void cursor_print(struct cursor *c, uint32_t character) {
  if (is_in(character, ZERO_WIDTH, sizeof ZERO_WIDTH / sizeof *ZERO_WIDTH)) return;
  bool wide = is_in(character, WIDE, sizeof WIDE / sizeof *WIDE);
  /* A wide character is not split: it skips the last column. */
  cursor_print_narrow(c, !wide ? 1 : c->at.column == c->size.columns - 1 ? 3 : 2);
}

void cursor_control(struct cursor *c, unsigned char control) {
  int column = c->at.column, last = c->size.columns - 1;
  if (control == '\r') c->at.column = 0;
  else if (control == '\n' || control == '\v' || control == '\f') move_down(c, 1);
  else if (control == '\b') move_to_column(c, (column < last ? column : last) - 1);
  else if (control == '\t' && column <= last) move_to_column(c, (column / TAB_WIDTH + 1) * TAB_WIDTH);
}

void cursor_reverse_index(struct cursor *c) { move_up(c, 1); }

static void set_region(struct cursor *c, int first_row, int last_row) {
  if (last_row > c->size.rows) last_row = c->size.rows;
  if (first_row >= last_row) return;
  c->top = first_row - 1;
  c->bottom = last_row - 1;
  cursor_home(c);
}

void cursor_csi(struct cursor *c, const struct escapes *sequence) {
  int n = escapes_parameter(sequence, 0, 1), origin = c->relative ? c->top : 0;
  int column = clamp(c->at.column, 0, c->size.columns - 1);
  switch (sequence->final) {
    case 'A': move_up(c, n); break;
    case 'B':
    case 'e': move_down(c, n); break;
    case 'C':
    case 'a': move_to_column(c, column + n); break;
    case 'D': move_to_column(c, column - n); break;
    case 'E': move_down(c, n); c->at.column = 0; break;
    case 'F': move_up(c, n); c->at.column = 0; break;
    case 'G':
    case '`': move_to_column(c, n - 1); break;
    case 'H':
    case 'f': cursor_move(c, (struct position){origin + n - 1, escapes_parameter(sequence, 1, 1) - 1}); break;
    case 'I': move_to_column(c, (column / TAB_WIDTH + n) * TAB_WIDTH); break;
    case 'Z': move_to_column(c, ((column + TAB_WIDTH - 1) / TAB_WIDTH - n) * TAB_WIDTH); break;
    case 'L':
    case 'M': if (c->at.row >= c->top && c->at.row <= c->bottom) c->at.column = 0; break;
    case 'b': cursor_print_narrow(c, (size_t)n); break;
    case 'd': cursor_move(c, (struct position){origin + n - 1, column}); break;
    case 'r': set_region(c, n, escapes_parameter(sequence, 1, c->size.rows)); break;
    default: break;
  }
}

struct position cursor_address(const struct cursor *c) {
  return (struct position){clamp(c->at.row - (c->relative ? c->top : 0), 0, c->size.rows) + 1, clamp(c->at.column + 1, 1, c->size.columns)};
}
