#include "shared/interactive/screen.h"

#include <string.h>

/* The DEC private modes that are off at first and are only remembered. The first four choose what the mouse reports, and exclude each other. */
static const int STICKY_MODES[] = {9, 1000, 1002, 1003, 1, 5, 12, 45, 1004, 1005, 1015, 1006, 1016, 1007, 2004, 2031, 2048};
enum { STICKY_MODE_COUNT = sizeof STICKY_MODES / sizeof *STICKY_MODES, MOUSE_MODES = 0xf, KEYBOARD_FLAGS = 0x1f };

/* One number for a CSI sequence's prefix, intermediate and final byte. */
#define CSI(prefix, intermediate, final) ((prefix) << 16 | (intermediate) << 8 | (final))

void screen_init(struct screen *s, struct terminal_size size) {
  *s = (struct screen){0};
  cursor_reset(&s->cursor, size);
}

static void save_cursor(struct screen *s) {
  s->buffers[s->alternate].saved_position = s->cursor.at;
  s->buffers[s->alternate].saved_style = s->style;
}

static void restore_cursor(struct screen *s) {
  cursor_move(&s->cursor, s->buffers[s->alternate].saved_position);
  s->style = s->buffers[s->alternate].saved_style;
}

static void set_sticky_mode(struct screen *s, int mode, bool on) {
  for (int i = 0; i < STICKY_MODE_COUNT; i++) {
    if (STICKY_MODES[i] != mode) continue;
    uint32_t bit = 1u << i;
    s->modes &= bit & MOUSE_MODES ? ~(uint32_t)MOUSE_MODES : ~bit;
    if (on) s->modes |= bit;
  }
}

static void set_private_mode(struct screen *s, int mode, bool on) {
  switch (mode) {
    case 6: s->cursor.relative = on; cursor_home(&s->cursor); break;
    case 7: s->cursor.wraps = on; break;
    case 25: s->cursor_hidden = !on; break;
    case 66: s->application_keypad = on; break;
    case 47:
    case 1047: s->alternate = on; break;
    case 1048:
    case 1049:
      if (on) save_cursor(s);
      if (mode == 1049) s->alternate = on;
      if (!on) restore_cursor(s);
      break;
    default: set_sticky_mode(s, mode, on);
  }
}

static enum screen_event set_private_modes(struct screen *s, bool on) {
  bool was_alternate = s->alternate;
  for (int i = 0; i < s->escapes.count; i++) set_private_mode(s, s->escapes.parameters[i], on);
  return s->alternate == was_alternate ? SCREEN_NOTHING : s->alternate ? SCREEN_ENTERED_ALTERNATE : SCREEN_LEFT_ALTERNATE;
}

static void push_keyboard_flags(struct screen_buffer *buffer, int flags) {
  /* A full stack forgets its oldest entry. */
  if (buffer->keyboard_depth == KEYBOARD_STACK_DEPTH - 1) memmove(buffer->keyboard_flags, buffer->keyboard_flags + 1, KEYBOARD_STACK_DEPTH - 1);
  else buffer->keyboard_depth++;
  buffer->keyboard_flags[buffer->keyboard_depth] = flags & KEYBOARD_FLAGS;
}

static void pop_keyboard_flags(struct screen_buffer *buffer, int count) {
  if (count > buffer->keyboard_depth) buffer->keyboard_flags[0] = 0;
  buffer->keyboard_depth = count > buffer->keyboard_depth ? 0 : buffer->keyboard_depth - count;
}

static void set_keyboard_flags(struct screen_buffer *buffer, int flags, int how) {
  enum { ADD = 2, REMOVE = 3 };
  unsigned char *top = &buffer->keyboard_flags[buffer->keyboard_depth];
  *top = (how == ADD ? *top | flags : how == REMOVE ? *top & ~flags : flags) & KEYBOARD_FLAGS;
}

/* DECSTR, which leaves the screen, the cursor's position and the mouse as they are. */
static void soft_reset(struct screen *s) {
  struct position at = s->cursor.at;
  cursor_reset(&s->cursor, s->cursor.size);
  s->cursor.at = at;
  s->style = (struct style){0};
  s->cursor_hidden = s->application_keypad = s->inserts = s->draws_lines = false;
  set_sticky_mode(s, 1, false);
}

static enum screen_event classify_query(int sequence, int first) {
  switch (sequence) {
    case CSI(0, 0, 'n'): return first == 6 ? ASKS_POSITION : first == 5 ? ASKS_STATUS : SCREEN_NOTHING;
    case CSI('?', 0, 'n'): return first == 6 ? ASKS_EXTENDED_POSITION : ASKS_OTHER;
    case CSI(0, 0, 'c'): return first == 0 ? ASKS_ATTRIBUTES : SCREEN_NOTHING;
    case CSI('>', 0, 'c'): return first == 0 ? ASKS_VERSION : SCREEN_NOTHING;
    case CSI(0, 0, 't'): return first == 18 ? ASKS_SIZE : first >= 11 && first <= 21 ? ASKS_OTHER : SCREEN_NOTHING;
    case CSI('=', 0, 'c'):
    case CSI('>', 0, 'q'):
    case CSI('?', 0, 'u'):
    case CSI('?', 0, 'm'):
    case CSI('?', 0, 'S'):
    case CSI('?', '$', 'p'):
    case CSI(0, '$', 'p'): return ASKS_OTHER;
    default: return SCREEN_NOTHING;
  }
}

static enum screen_event apply_csi(struct screen *s) {
  const struct escapes *e = &s->escapes;
  struct screen_buffer *buffer = &s->buffers[s->alternate];
  int sequence = CSI(e->prefix, e->intermediate, e->final), first = e->parameters[0];
  bool at_home = s->cursor.at.row == 0 && s->cursor.at.column == 0;
  switch (sequence) {
    case CSI(0, 0, 'm'): style_apply(&s->style, e); break;
    case CSI(0, 0, 'J'): return first == 2 || (first == 0 && at_home) ? SCREEN_CLEARED : SCREEN_NOTHING;
    case CSI('?', 0, 'h'):
    case CSI('?', 0, 'l'): return set_private_modes(s, e->final == 'h');
    case CSI(0, 0, 'h'):
    case CSI(0, 0, 'l'): if (first == 4) s->inserts = e->final == 'h'; break;
    case CSI(0, 0, 's'): save_cursor(s); break;
    case CSI(0, 0, 'u'): restore_cursor(s); break;
    case CSI('>', 0, 'u'): push_keyboard_flags(buffer, first); break;
    case CSI('<', 0, 'u'): pop_keyboard_flags(buffer, escapes_parameter(e, 0, 1)); break;
    case CSI('=', 0, 'u'): set_keyboard_flags(buffer, first, escapes_parameter(e, 1, 1)); break;
    case CSI('>', 0, 'm'): if (first == 4 || first == 0) s->modify_other_keys = escapes_parameter(e, 1, 0); break;
    case CSI(0, ' ', 'q'): s->cursor_shape = first; break;
    case CSI(0, '!', 'p'): soft_reset(s); break;
    default:
      if (!e->prefix && !e->intermediate) cursor_csi(&s->cursor, e);
      return classify_query(sequence, first);
  }
  return SCREEN_NOTHING;
}

static enum screen_event apply_escape(struct screen *s) {
  if (s->escapes.intermediate == '(') s->draws_lines = s->escapes.final == '0';
  if (s->escapes.intermediate) return SCREEN_NOTHING;
  switch (s->escapes.final) {
    case '7': save_cursor(s); break;
    case '8': restore_cursor(s); break;
    case '=':
    case '>': s->application_keypad = s->escapes.final == '='; break;
    case 'D': cursor_control(&s->cursor, '\n'); break;
    case 'E': cursor_control(&s->cursor, '\n'); cursor_control(&s->cursor, '\r'); break;
    case 'M': cursor_reverse_index(&s->cursor); break;
    case 'c': screen_init(s, s->cursor.size); return SCREEN_CLEARED;
    default: break;
  }
  return SCREEN_NOTHING;
}

static bool is_printable_ascii(char byte) { return (unsigned char)(byte - ' ') < 0x7f - ' '; }

size_t screen_follow(struct screen *s, const char *bytes, size_t length, enum screen_event *event) {
  size_t done = 0;
  for (*event = SCREEN_NOTHING; done < length && *event == SCREEN_NOTHING;) {
    /* Most output is plain text, which is taken a run at a time. */
    size_t run = 0;
    if (s->escapes.state == IN_TEXT) {
      while (done + run < length && is_printable_ascii(bytes[done + run])) run++;
    }
    if (run > 0) cursor_print_narrow(&s->cursor, run);
    if ((done += run) == length) break;

    unsigned char byte = (unsigned char)bytes[done++];
    switch (escapes_step(&s->escapes, byte)) {
      case TOKEN_CHARACTER: cursor_print(&s->cursor, s->escapes.character); break;
      case TOKEN_CONTROL: cursor_control(&s->cursor, byte); break;
      case TOKEN_ESCAPE: *event = apply_escape(s); break;
      case TOKEN_CSI: *event = apply_csi(s); break;
      case TOKEN_STRING: if (s->escapes.asks) *event = ASKS_OTHER; break;
      case TOKEN_NONE: break;
    }
  }
  return done;
}

bool screen_is_settled(const struct screen *s) { return s->escapes.state == IN_TEXT && s->cursor.at.column < s->cursor.size.columns; }

/* Leaves the cursor at the saved position, with the default style. `save` is the sequence that saves it. */
static void describe_buffer(const struct screen_buffer *buffer, const char *save, bool always_save, struct text *text) {
  if (buffer->keyboard_flags[0]) text_add(text, "\33[=%du", buffer->keyboard_flags[0]);
  for (int i = 1; i <= buffer->keyboard_depth; i++) text_add(text, "\33[>%du", buffer->keyboard_flags[i]);
  struct position saved = buffer->saved_position;
  if (always_save || saved.row || saved.column) text_add(text, "\33[%d;%dH%s", saved.row + 1, saved.column + 1, save);
}

void screen_describe(const struct screen *s, struct text *text) {
  const struct cursor *cursor = &s->cursor;
  describe_buffer(&s->buffers[0], s->alternate ? "\33[?1049h" : "\0337", s->alternate, text);
  if (s->alternate) describe_buffer(&s->buffers[1], "\0337", false, text);
  for (int i = 0; i < STICKY_MODE_COUNT; i++) {
    if (s->modes >> i & 1) text_add(text, "\33[?%dh", STICKY_MODES[i]);
  }
  if (s->cursor_hidden) text_add(text, "\33[?25l");
  if (!cursor->wraps) text_add(text, "\33[?7l");
  if (s->application_keypad) text_add(text, "\33=");
  if (s->inserts) text_add(text, "\33[4h");
  if (s->draws_lines) text_add(text, "\33(0");
  if (s->cursor_shape) text_add(text, "\33[%d q", s->cursor_shape);
  if (s->modify_other_keys) text_add(text, "\33[>4;%dm", s->modify_other_keys);
  if (cursor->top > 0 || cursor->bottom < cursor->size.rows - 1) text_add(text, "\33[%d;%dr", cursor->top + 1, cursor->bottom + 1);
  if (cursor->relative) text_add(text, "\33[?6h");
  style_describe(&s->style, text);
  struct position address = cursor_address(cursor);
  text_add(text, "\33[%d;%dH", address.row, address.column);
}
