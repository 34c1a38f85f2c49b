#include "macos/strays.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "shared/text.h"
#include "system/files.h"

enum { LINE_BYTES = 40 };

static bool is_stray(const struct members *members, const struct member *member) {
  if (member->scans_since_end > 0 || member->pid == members->command->pid) return false;
  if (member->session != members->command->pid) return true;
  /* An orphan can leave the session later, of which the keeper would not hear. */
  for (const struct member *other = members->list; other < members->list + members->count; other++) {
    if (other->pid == member->parent) return other->scans_since_end > 0 || other->exiting;
  }
  return true;
}

void strays_save(const struct members *members) {
  static char *saved;
  size_t size = members->count * LINE_BYTES + 1;
  struct text text = {calloc(1, size), size, 0};
  if (!text.bytes) return;
  for (const struct member *member = members->list; member < members->list + members->count; member++) {
    if (is_stray(members, member)) text_add(&text, "%d %" PRId64 "\n", member->pid, member->start / 1000000);
  }
  /* The file lies in a folder of its own, so that watchers of the job's folder do not hear of each process. */
  bool is_new = strcmp(text.bytes, saved ? saved : "") != 0;
  if (is_new) folder_create("tree");
  if (is_new && write_file("tree/draft", text.bytes, text.length) == 0 && file_rename("tree/draft", "tree/members") == 0) {
    free(saved);
    saved = text.bytes;
  } else {
    free(text.bytes);
  }
}
