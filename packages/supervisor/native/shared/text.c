#include "shared/text.h"

#include <stdarg.h>
#include <stdio.h>

void text_add(struct text *text, const char *format, ...) {
  va_list values;
  va_start(values, format);
  int count = vsnprintf(text->bytes + text->length, text->size - text->length, format, values);
  va_end(values);
  if (count > 0) text->length += (size_t)count;
  if (text->length >= text->size) text->length = text->size - 1;
}
