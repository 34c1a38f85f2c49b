#include "shared/json.h"

#include <inttypes.h>
#include <stdio.h>

static bool needs_comma;

static void begin_value(const char *key) {
  if (needs_comma) putchar(',');
  if (key) printf("\"%s\":", key);
  needs_comma = true;
}

void json_open(const char *key, char bracket) {
  begin_value(key);
  putchar(bracket);
  needs_comma = false;
}

void json_close(char bracket) {
  putchar(bracket);
  needs_comma = true;
}

static bool is_plain(unsigned char byte) { return byte >= ' ' && byte != '"' && byte != '\\'; }

void json_text(const char *key, const char *text) {
  begin_value(key);
  if (!text) {
    fputs("null", stdout);
    return;
  }
  putchar('"');
  while (*text) {
    size_t plain = 0;
    while (is_plain((unsigned char)text[plain])) plain++;
    fwrite(text, 1, plain, stdout);
    text += plain;
    if (*text) printf("\\u%04x", (unsigned)*text++);
  }
  putchar('"');
}

void json_number(const char *key, int64_t number) {
  begin_value(key);
  printf("%" PRId64, number);
}

void json_digits(const char *key, uint64_t number) {
  begin_value(key);
  printf("\"%" PRIu64 "\"", number);
}

void json_flag(const char *key, bool flag) {
  begin_value(key);
  fputs(flag ? "true" : "false", stdout);
}
