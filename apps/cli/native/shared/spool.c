#include "shared/spool.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "system.h"

enum { MOST_WAITING = 50, MOST_CHILDREN = 64 };

bool spool_has_room(const char *home) {
  char path[PATH_MAX];
  if (snprintf(path, sizeof path, "%s/spool", home) >= (int)sizeof path) return false;
  DIR *folder = opendir(path);
  if (!folder) return mkdir(path, 0700) == 0;
  int waiting = 0;
  for (const struct dirent *entry; waiting < MOST_WAITING && (entry = readdir(folder));) {
    const char *suffix = strrchr(entry->d_name, '.');
    waiting += suffix && (strcmp(suffix, ".call") == 0 || strcmp(suffix, ".json") == 0);
  }
  closedir(folder);
  return waiting < MOST_WAITING;
}

/* If the agent is killed before anyone looks, only this shows that these processes were its own. */
static void print_children(FILE *file, const struct turn *turn) {
  pid_t children[MOST_CHILDREN];
  size_t count = process_children(turn->agent, children, MOST_CHILDREN);
  const char *comma = "";
  for (size_t index = 0; index < count; index++) {
    struct process child;
    if (children[index] == turn->lineage || !process_read(children[index], &child) || child.parent != turn->agent) continue;
    fprintf(file, "%s{\"pid\":%d,\"start\":\"%s\"}", comma, children[index], child.start);
    comma = ",";
  }
}

static void print_call(FILE *file, const struct call *call, long long milliseconds) {
  fprintf(file, "{\"version\":1,\"at\":%lld.%03ld,\"agent\":\"%s\",\"event\":\"%s\",\"origin\":%s,\"payload\":{", milliseconds,
          call->at.tv_nsec / 1000 % 1000, call->agent_kind, call->event, call->turn->origin);
  for (size_t index = 0; index < call->fields->count; index++) {
    const struct field *field = &call->fields->at[index];
    fprintf(file, "%s\"%.*s\":", index > 0 ? "," : "", (int)field->name.length, field->name.bytes);
    fwrite(field->value.bytes, 1, field->value.length, file);
  }
  fputs("},\"children\":[", file);
  print_children(file, call->turn);
  fputs("]}\n", file);
}

bool spool_write(const char *home, const struct call *call) {
  char path[PATH_MAX], draft[PATH_MAX + sizeof ".draft"];
  long long milliseconds = (long long)call->at.tv_sec * 1000 + call->at.tv_nsec / 1000000;
  if (snprintf(path, sizeof path, "%s/spool/%015lld-%d-%09ld.call", home, milliseconds, getpid(), call->at.tv_nsec) >= (int)sizeof path)
    return false;
  snprintf(draft, sizeof draft, "%s.draft", path);
  mode_t usual = umask(0077);
  FILE *file = fopen(draft, "wx");
  umask(usual);
  if (!file) return false;
  print_call(file, call, milliseconds);
  bool written = !ferror(file);
  if (fclose(file) == 0 && written && rename(draft, path) == 0) return true;
  unlink(draft);
  return false;
}
