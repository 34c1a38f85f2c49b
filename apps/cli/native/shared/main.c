/*
 * The hook recorder: lifesign-hook NODE PROGRAM hook AGENT [EVENT]
 * Nearly all hooks say only that a working agent has begun or finished a tool call. It writes those to the spool, without
 * the tool's input or output. For any other, and whenever it is in doubt, it becomes the full hook: its own arguments.
 */
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "shared/payload.h"
#include "shared/spool.h"
#include "system.h"

enum { AGENT_ARGUMENT = 4, EVENT_ARGUMENT = 5 };

static const char *variable(const char *name) {
  const char *value = getenv(name);
  return value ? value : "";
}

/* Finds the state folder as `defaultHome` does. A path that needs resolving is left to the full hook. */
static bool find_home(char home[PATH_MAX]) {
  int length;
  if (*variable("LIFESIGN_HOME")) length = snprintf(home, PATH_MAX, "%s", variable("LIFESIGN_HOME"));
  else if (*variable("XDG_STATE_HOME") == '/') length = snprintf(home, PATH_MAX, "%s/lifesign", variable("XDG_STATE_HOME"));
  else if (*variable("HOME")) length = snprintf(home, PATH_MAX, "%s/%s", variable("HOME"), USUAL_STATE_FOLDER);
  else return false;
  return length < PATH_MAX && home[0] == '/';
}

/* It goes into a file's name and into JSON as it is. */
static bool is_plain(const char *word) {
  return word[strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")] == '\0';
}

static bool is_of_working_conversation(const struct call *call) {
  for (size_t index = 0; index < call->fields->count; index++)
    if (is_listed(field_text(&call->fields->at[index]), call->turn->conversations)) return true;
  return !*call->turn->conversations;
}

static bool is_routine(const struct call *call) {
  const struct turn *turn = call->turn;
  struct span event = *turn->event_field ? fields_text(call->fields, turn->event_field) : (struct span){call->event, strlen(call->event)};
  struct span tool = fields_text(call->fields, turn->tool_field);
  return is_listed(event, turn->events) && !is_listed(tool, turn->asking_tools) && !memchr(tool.bytes, '\\', tool.length) &&
         is_of_working_conversation(call);
}

/* `lifesign doctor` shows when each agent's hook last fired. */
static void note_fired(const char *home, const char *agent_kind) {
  char path[PATH_MAX];
  if (snprintf(path, sizeof path, "%s/hooks/%s.fired", home, agent_kind) < (int)sizeof path) utimensat(AT_FDCWD, path, NULL, 0);
}

/* Returns whether the full hook must run. Standard input is then as it was. */
static bool needs_full_hook(const char *agent_kind, const char *event) {
  char home[PATH_MAX];
  struct turn turn;
  struct fields fields;
  struct call call = {.agent_kind = agent_kind, .event = event, .turn = &turn, .fields = &fields};
  clock_gettime(CLOCK_REALTIME, &call.at);
  if (!is_plain(agent_kind) || !is_plain(event) || !find_home(home) || !turn_find(home, agent_kind, &turn) || !spool_has_room(home))
    return true;
  struct span payload = payload_read();
  if (!fields_pick(payload, turn.fields, &fields) || !is_routine(&call) || !spool_write(home, &call)) return payload_put_back(payload);
  note_fired(home, agent_kind);
  return false;
}

/* An agent reads a hook's output and exit code as orders, so there is no output, and the code is 0. */
int main(int argc, char **argv) {
  if (argc < 2) return EXIT_SUCCESS;
  if (argc <= AGENT_ARGUMENT || needs_full_hook(argv[AGENT_ARGUMENT], argc > EVENT_ARGUMENT ? argv[EVENT_ARGUMENT] : ""))
    execv(argv[1], argv + 1);
  return EXIT_SUCCESS;
}
