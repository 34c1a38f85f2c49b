#include "shared/interactive/style.h"

enum { PALETTE = 5, RGB = 2, UNDERLINE = 4 };

/* How many of the parameters after `index` are joined to it by colons. */
static int count_joined(const struct escapes *sequence, int index) {
  int count = 0;
  while (index + count + 1 < sequence->count && (sequence->after_colon >> (index + count + 1) & 1)) count++;
  return count;
}

/* Reads the colour that SGR 38, 48 or 58 at `index` introduces. Returns how many further parameters it has. */
static int read_colour(const struct escapes *sequence, int index, struct colour *colour) {
  int model = escapes_parameter(sequence, index + 1, 0), joined = count_joined(sequence, index);
  int values = model == RGB ? 3 : model == PALETTE ? 1 : 0;
  /* The form with colons may name a colour space before red, green and blue. */
  int first = index + 2 + (model == RGB && joined > 4);
  if (values > 0) *colour = (struct colour){(unsigned char)(2 + values), {(unsigned char)sequence->parameters[index], (unsigned char)model}};
  for (int i = 0; i < values; i++) colour->parameters[2 + i] = (unsigned char)escapes_parameter(sequence, first + i, 0);
  return joined > 0 ? joined : 1 + values;
}

static void apply_simple(struct style *style, int code) {
  struct colour colour = {code != 39 && code != 49, {(unsigned char)code}};
  if (code == 0) *style = (struct style){0};
  else if (code <= 9) style->attributes |= (uint16_t)(1 << code);
  else if (code == 22) style->attributes &= (uint16_t)~(1 << 1 | 1 << 2);
  else if (code >= 23 && code <= 29) style->attributes &= (uint16_t)~(1 << (code - 20));
  else if ((code >= 30 && code <= 39) || (code >= 90 && code <= 97)) style->foreground = colour;
  else if ((code >= 40 && code <= 49) || (code >= 100 && code <= 107)) style->background = colour;
}

void style_apply(struct style *style, const struct escapes *sequence) {
  struct colour of_underline;
  for (int i = 0; i < sequence->count; i++) {
    int code = sequence->parameters[i];
    if (code == 38 || code == 48 || code == 58) {
      i += read_colour(sequence, i, code == 38 ? &style->foreground : code == 48 ? &style->background : &of_underline);
      continue;
    }
    int joined = count_joined(sequence, i);
    bool ends_underline = code == UNDERLINE && joined > 0 && sequence->parameters[i + 1] == 0;
    apply_simple(style, ends_underline ? 20 + UNDERLINE : code);
    i += joined;
  }
}

void style_describe(const struct style *style, struct text *text) {
  if (!style->attributes && !style->foreground.count && !style->background.count) return;
  text_add(text, "\33[0");
  for (int code = 1; code <= 9; code++) {
    if (style->attributes >> code & 1) text_add(text, ";%d", code);
  }
  for (int i = 0; i < style->foreground.count; i++) text_add(text, ";%d", style->foreground.parameters[i]);
  for (int i = 0; i < style->background.count; i++) text_add(text, ";%d", style->background.parameters[i]);
  text_add(text, "m");
}
