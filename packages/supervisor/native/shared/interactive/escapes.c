#include "shared/interactive/escapes.h"

#include <string.h>

enum { BEL = 0x07, CAN = 0x18, SUB = 0x1a, ESC = 0x1b, DEL = 0x7f, MAX_VALUE = 65535 };

static enum token step_text(struct escapes *e, unsigned char byte) {
  if (e->state == IN_CHARACTER && (byte & 0xc0) == 0x80) {
    e->character = e->character << 6 | (byte & 0x3f);
    if (--e->missing_bytes > 0) return TOKEN_NONE;
    e->state = IN_TEXT;
    return TOKEN_CHARACTER;
  }
  e->state = IN_TEXT;
  if (byte < DEL) {
    e->character = byte;
    return TOKEN_CHARACTER;
  }
  if (byte < 0xc2 || byte > 0xf4) return TOKEN_NONE;
  e->state = IN_CHARACTER;
  e->missing_bytes = byte < 0xe0 ? 1 : byte < 0xf0 ? 2 : 3;
  e->character = byte & (0x3fu >> e->missing_bytes);
  return TOKEN_NONE;
}

static enum token step_escape(struct escapes *e, unsigned char byte) {
  if (byte < '0') {
    e->intermediate = byte;
    return TOKEN_NONE;
  }
  e->final = byte;
  if (!e->intermediate && byte == '[') {
    e->state = IN_CSI;
    e->prefix = 0;
    e->count = 1;
    e->parameters[0] = 0;
    e->after_colon = 0;
    return TOKEN_NONE;
  }
  if (!e->intermediate && strchr("]P_^X", byte)) {
    e->state = IN_STRING;
    e->previous = 0;
    e->asks = false;
    return TOKEN_NONE;
  }
  e->state = IN_TEXT;
  return TOKEN_ESCAPE;
}

static enum token step_csi(struct escapes *e, unsigned char byte) {
  int *last = &e->parameters[e->count - 1];
  if (byte >= '@') {
    e->final = byte;
    e->state = IN_TEXT;
    return TOKEN_CSI;
  }
  if (byte < '0') {
    e->intermediate = byte;
  } else if (byte <= '9') {
    *last = *last * 10 + (byte - '0');
    if (*last > MAX_VALUE) *last = MAX_VALUE;
  } else if (byte > ';') {
    e->prefix = byte;
  } else if (e->count < MAX_PARAMETERS) {
    if (byte == ':') e->after_colon |= 1u << e->count;
    e->parameters[e->count++] = 0;
  }
  return TOKEN_NONE;
}

/* Queries are OSC with ";?", DCS with "$q" or "+q", and the APC of the kitty graphics protocol. */
static void step_string(struct escapes *e, unsigned char byte) {
  if (e->final == ']') e->asks |= byte == '?' && (e->previous == ';' || e->previous == '=');
  if (e->final == 'P') e->asks |= byte == 'q' && (e->previous == '$' || e->previous == '+');
  if (e->final == '_') e->asks = true;
  e->previous = byte;
}

enum token escapes_step(struct escapes *e, unsigned char byte) {
  bool in_string = e->state == IN_STRING;
  if (byte == ESC) {
    e->state = IN_ESCAPE;
    e->intermediate = 0;
    return in_string ? TOKEN_STRING : TOKEN_NONE;
  }
  if (byte == CAN || byte == SUB || (in_string && byte == BEL && e->final == ']')) {
    e->state = IN_TEXT;
    return byte == BEL ? TOKEN_STRING : TOKEN_NONE;
  }
  if (in_string) {
    step_string(e, byte);
    return TOKEN_NONE;
  }
  if (byte < ' ') {
    if (e->state == IN_CHARACTER) e->state = IN_TEXT;
    return TOKEN_CONTROL;
  }
  if (e->state == IN_TEXT || e->state == IN_CHARACTER) return step_text(e, byte);
  if (byte == DEL) return TOKEN_NONE;
  return e->state == IN_ESCAPE ? step_escape(e, byte) : step_csi(e, byte);
}
