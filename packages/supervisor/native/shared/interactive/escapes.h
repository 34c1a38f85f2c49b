/* Splits a terminal's output into characters, controls and escape sequences. It can stop and go on at any byte. */
#ifndef LIFESIGN_ESCAPES_H
#define LIFESIGN_ESCAPES_H

#include <stdbool.h>
#include <stdint.h>

enum { MAX_PARAMETERS = 32 };

enum token {
  TOKEN_NONE,      /* the byte did not complete anything */
  TOKEN_CHARACTER, /* `character` */
  TOKEN_CONTROL,   /* the byte itself */
  TOKEN_ESCAPE,    /* ESC, `intermediate` and `final` */
  TOKEN_CSI,       /* CSI, `prefix`, the parameters, `intermediate` and `final` */
  TOKEN_STRING,    /* an OSC, DCS or APC string, of which `final` is the opening letter and `asks` says whether it may be a query */
};

struct escapes {
  enum { IN_TEXT, IN_CHARACTER, IN_ESCAPE, IN_CSI, IN_STRING } state;
  uint32_t character;
  int missing_bytes; /* of the UTF-8 character */
  unsigned char prefix, intermediate, final, previous;
  bool asks;
  int count, parameters[MAX_PARAMETERS];
  uint32_t after_colon; /* one bit for each parameter that belongs to the one before it */
};

enum token escapes_step(struct escapes *escapes, unsigned char byte);

/* A parameter of the latest CSI sequence, or `fallback` if it is missing or 0. */
static inline int escapes_parameter(const struct escapes *escapes, int index, int fallback) {
  return index < escapes->count && escapes->parameters[index] ? escapes->parameters[index] : fallback;
}

#endif
