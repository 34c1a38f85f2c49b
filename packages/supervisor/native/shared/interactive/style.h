/* The colours and attributes that a terminal gives to the next text, as SGR sequences set them. */
#ifndef LIFESIGN_STYLE_H
#define LIFESIGN_STYLE_H

#include "shared/interactive/escapes.h"
#include "shared/text.h"

/* The SGR parameters that select a colour, such as {31}, {38, 5, 208} or {48, 2, 0, 0, 0}. None for the default. */
struct colour {
  unsigned char count, parameters[5];
};

struct style {
  uint16_t attributes; /* bit N is set by SGR N, from 1 (bold) to 9 (crossed out) */
  struct colour foreground, background;
};

void style_apply(struct style *style, const struct escapes *sequence);

/* Adds the sequence that gives a fresh terminal this style. */
void style_describe(const struct style *style, struct text *text);

#endif
