#include "shared/arguments.h"

#include <stdlib.h>
#include <string.h>

enum { VERSION = 1, FOLDER, TIMEOUT, GRACE, MAX_LOG, KEEP_CHILDREN, OOM_COUNTER, FIRST_OPTION };
enum { MIN_LOG_BYTES = 65536, MAX_SIGNAL = 31 };

const char USAGE[] =
    "usage: lifesign-keeper 1 FOLDER TIMEOUT_MS GRACE_MS MAX_LOG_BYTES KEEP_CHILDREN OOM_COUNTER\n"
    "       lifesign-keeper 2 FOLDER TIMEOUT_MS GRACE_MS MAX_LOG_BYTES KEEP_CHILDREN OOM_COUNTER [KEY=VALUE]...\n";

/* A whole number of up to 15 digits, or -1. */
static int64_t parse_number(const char *text) {
  size_t digits = strspn(text, "0123456789");
  return digits > 0 && digits <= 15 && text[digits] == '\0' ? strtoll(text, NULL, 10) : -1;
}

/* The text after a prefix, or NULL if the text does not start with it. */
static const char *after(const char *prefix, const char *text) {
  return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static bool parse_umask(struct conditions *conditions, const char *text) {
  size_t digits = strspn(text, "01234567");
  if (digits == 0 || digits > 4 || text[digits] != '\0') return false;
  conditions->has_umask = true;
  conditions->umask = (int)strtol(text, NULL, 8);
  return conditions->umask <= 0777;
}

static bool parse_nice(struct conditions *conditions, const char *text) {
  bool negative = text[0] == '-';
  int64_t size = parse_number(text + negative);
  if (size < 0 || size > 20) return false;
  conditions->has_nice = true;
  conditions->nice = (int)(negative ? -size : size);
  return true;
}

/* Reads a number or "unlimited", and returns the text after it, or NULL. */
static const char *parse_limit_value(const char *text, uint64_t *value) {
  size_t digits = strspn(text, "0123456789");
  *value = digits > 0 ? strtoull(text, NULL, 10) : UNLIMITED;
  return digits == 0 ? after("unlimited", text) : digits <= 20 ? text + digits : NULL;
}

/* Reads NAME=SOFT:HARD. Whether the system has a limit of that name is found out when it is applied. */
static bool parse_limit(struct conditions *conditions, const char *text) {
  size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz");
  if (length == 0 || length > MAX_LIMIT_NAME || text[length] != '=' || conditions->limit_count == MAX_LIMITS) return false;
  struct limit limit = {.argument = text, .name_length = (int)length};
  const char *rest = parse_limit_value(text + length + 1, &limit.soft);
  rest = rest && *rest == ':' ? parse_limit_value(rest + 1, &limit.hard) : NULL;
  conditions->limits[conditions->limit_count++] = limit;
  return rest && *rest == '\0' && limit.soft <= limit.hard;
}

/* Reads a terminal's width or height, and returns the text after it, or NULL. */
static const char *parse_side(const char *text, int *side) {
  size_t digits = strspn(text, "0123456789");
  *side = digits <= 4 ? atoi(text) : 0;
  return digits > 0 && *side >= MIN_TERMINAL_SIDE && *side <= MAX_TERMINAL_SIDE ? text + digits : NULL;
}

/* Reads COLUMNSxROWS. */
static bool parse_size(struct terminal_size *size, const char *text) {
  const char *rest = parse_side(text, &size->columns);
  rest = rest && *rest == 'x' ? parse_side(rest + 1, &size->rows) : NULL;
  return rest && *rest == '\0';
}

/* A job has one input, so a second of these options is refused. */
static bool parse_input(struct arguments *arguments, const char *word) {
  const char *size = after("tty=", word);
  if (arguments->input != INPUT_EMPTY) return false;
  if (size && parse_size(&arguments->size, size)) arguments->input = INPUT_TERMINAL;
  if (strcmp(word, "stdin=1") == 0) arguments->input = INPUT_PIPE;
  if ((arguments->input_file = after("input=", word))) arguments->input = INPUT_FILE;
  return arguments->input != INPUT_EMPTY;
}

static bool parse_stop_signal(struct arguments *arguments, const char *text) {
  int64_t number = parse_number(text);
  if (number < 1 || number > MAX_SIGNAL) return false;
  arguments->stop_signal = (int)number;
  return true;
}

static bool can(const char *capability) { return strstr(CAPABILITIES, capability) != NULL; }

static bool parse_option(struct arguments *arguments, const char *word) {
  const char *value;
  if ((value = after("umask=", word))) return can("umask") && parse_umask(&arguments->conditions, value);
  if ((value = after("nice=", word))) return parse_nice(&arguments->conditions, value);
  if ((value = after("limit.", word))) return can("limits") && parse_limit(&arguments->conditions, value);
  if ((value = after("stop.signal=", word))) return can("stop") && parse_stop_signal(arguments, value);
  if ((value = after("stop.scope=", word))) return arguments->stop_main_first = can("stop") && strcmp(value, "main") == 0;
  return parse_input(arguments, word);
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
  for (int i = FIRST_OPTION; i < count && !arguments->refused; i++) {
    if (!parse_option(arguments, words[i])) arguments->refused = words[i];
  }
  return arguments->timeout_ms >= 0 && arguments->grace_ms >= 0 && arguments->max_log_bytes >= MIN_LOG_BYTES;
}
