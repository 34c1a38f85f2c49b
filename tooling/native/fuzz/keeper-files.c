/* Gives the same bytes to the keeper as its file "launch", as its file "request" and, split at NULs, as its arguments. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "shared/arguments.h"
#include "shared/request.h"

/* launch_read never frees, so its two blocks are noted here. */
static void *text_block, *list_block;
#define malloc(size) (text_block = malloc(size))
#define calloc(count, size) (list_block = calloc(count, size))
#include "shared/launch.c"
#undef malloc
#undef calloc

static void try_launch(const char *bytes, size_t length) {
  struct launch launch;
  text_block = list_block = NULL;
  assert(write_file("launch", bytes, length) == 0);
  if (launch_read(&launch) == 0) {
    size_t used = strlen(launch.folder) + 1;
    assert(launch.arguments[0] && memcmp(launch.folder, bytes, used) == 0);
    used += strlen(bytes + used) + 1; /* the count */
    char **lists[] = {launch.arguments, launch.environment};
    for (int i = 0; i < 2; i++) {
      for (char **word = lists[i]; *word; used += strlen(*word++) + 1) assert(strcmp(*word, bytes + used) == 0);
    }
    assert(!memchr(bytes + used, '\0', length - used));
  }
  free(text_block);
  free(list_block);
}

static void try_request(const char *bytes, size_t length) {
  assert(write_file("request", bytes, length) == 0);
  int64_t grace = request_read_grace();
  assert(grace == -1 || (length == 16 && grace >= 0 && grace <= 9999999999));
}

static void try_arguments(const char *bytes, size_t length) {
  char *words[64];
  int count = 0;
  /* Each word has a block of its own, so that a read past its end is caught. */
  for (size_t at = 0; at < length && count < 64; at += strlen(words[count++]) + 1) words[count] = strndup(bytes + at, length - at);
  struct arguments parsed;
  if (arguments_parse(&parsed, count, words) && !parsed.refused) {
    assert(parsed.conditions.umask <= 0777 && abs(parsed.conditions.nice) <= 20 && parsed.conditions.limit_count <= MAX_LIMITS);
    assert(parsed.input != INPUT_TERMINAL || (parsed.size.columns >= MIN_TERMINAL_SIDE && parsed.size.rows <= MAX_TERMINAL_SIDE));
  }
  while (count > 0) free(words[--count]);
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t length) {
  try_launch(bytes, length);
  try_request(bytes, length);
  try_arguments(bytes, length);
  return 0;
}
