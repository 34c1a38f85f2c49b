#include "shared/arguments.h"

#include <stdlib.h>
#include <string.h>

enum { VERSION = 1, FOLDER, TIMEOUT, GRACE, MAX_LOG, KEEP_CHILDREN, OOM_COUNTER, FIRST_OPTION };
enum { MIN_LOG_BYTES = 65536 };

const char USAGE[] =
    "usage: lifesign-keeper 1 FOLDER TIMEOUT_MS GRACE_MS MAX_LOG_BYTES KEEP_CHILDREN OOM_COUNTER\n"
    "       lifesign-keeper 2 FOLDER TIMEOUT_MS GRACE_MS MAX_LOG_BYTES KEEP_CHILDREN OOM_COUNTER [KEY=VALUE]...\n";

const char CAPABILITIES[] = "";

/* A whole number of up to 15 digits, or -1. */
static int64_t parse_number(const char *text) {
  size_t digits = strspn(text, "0123456789");
  return digits > 0 && digits <= 15 && text[digits] == '\0' ? strtoll(text, NULL, 10) : -1;
}

bool arguments_parse(struct arguments *arguments, int count, char **words) {
  if (count < FIRST_OPTION) return false;
  *arguments = (struct arguments){
      .version = strcmp(words[VERSION], "1") == 0 ? 1 : strcmp(words[VERSION], "2") == 0 ? 2 : 0,
      .folder = words[FOLDER],
      .timeout_ms = parse_number(words[TIMEOUT]),
      .grace_ms = parse_number(words[GRACE]),
      .max_log_bytes = parse_number(words[MAX_LOG]),
      .keep_children = parse_number(words[KEEP_CHILDREN]) == 1,
      .oom_counter = words[OOM_COUNTER],
  };
  if (arguments->version == 0 || (arguments->version == 1 && count > FIRST_OPTION)) return false;
  if (count > FIRST_OPTION) arguments->refused = words[FIRST_OPTION];
  return arguments->timeout_ms >= 0 && arguments->grace_ms >= 0 && arguments->max_log_bytes >= MIN_LOG_BYTES;
}
