#include "shared/turn.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "system.h"

enum { MOST_ANCESTORS = 8, LARGEST_FILE = 64 * 1024 };
enum line { VERSION, BOOT, PID_NAMESPACE, START, DEPTH, FIELDS, EVENT_FIELD, EVENTS, TOOL_FIELD, ASKING_TOOLS, CONVERSATIONS, ORIGIN, LINES };

/* The lines stay valid until the next call. False unless the file has them all. */
static bool read_lines(const char *path, const char *lines[LINES]) {
  static char text[LARGEST_FILE + 1];
  int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return false;
  ssize_t length = read(file, text, LARGEST_FILE);
  close(file);
  text[length > 0 ? length : 0] = '\0';
  char *at = text;
  for (int line = 0; line < LINES; line++) {
    lines[line] = at;
    if (!(at = strchr(at, '\n'))) return false;
    *at++ = '\0';
  }
  return true;
}

bool turn_find(const char *home, const char *agent_kind, struct turn *turn) {
  struct process ancestor;
  pid_t below = getpid(), pid = getppid();
  for (int depth = 0; depth < MOST_ANCESTORS && process_read(pid, &ancestor); depth++, below = pid, pid = ancestor.parent) {
    char path[PATH_MAX];
    const char *lines[LINES];
    if (snprintf(path, sizeof path, "%s/hooks/turns/%s-%d", home, agent_kind, pid) >= (int)sizeof path) return false;
    if (!read_lines(path, lines)) continue;
    /* At another depth the hook is that of an agent which this one has started. */
    if (strcmp(lines[VERSION], "1") != 0 || strcmp(lines[START], ancestor.start) != 0 || atoi(lines[DEPTH]) != depth) return false;
    *turn = (struct turn){
        .agent = pid,
        .lineage = below,
        .fields = lines[FIELDS],
        .event_field = lines[EVENT_FIELD],
        .events = lines[EVENTS],
        .tool_field = lines[TOOL_FIELD],
        .asking_tools = lines[ASKING_TOOLS],
        .conversations = lines[CONVERSATIONS],
        .origin = lines[ORIGIN],
    };
    return scope_is_current(lines[BOOT], lines[PID_NAMESPACE]);
  }
  return false;
}
