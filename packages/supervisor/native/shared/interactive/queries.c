#include "shared/interactive/queries.h"

#include <string.h>

#include "system/clock.h"

/* Programs that wait for an answer give up after one or two seconds. */
enum { ANSWER_WITHIN_MS = 500 };

/* The attributes are those of the emulator that rebuilds the screen. */
static void answer_by_keeper(struct queries *queries, struct open_query query) {
  char buffer[32];
  struct text text = TEXT_IN(buffer);
  switch (query.kind) {
    case ASKS_POSITION: text_add(&text, "\33[%d;%dR", query.value.row, query.value.column); break;
    case ASKS_EXTENDED_POSITION: text_add(&text, "\33[?%d;%dR", query.value.row, query.value.column); break;
    case ASKS_STATUS: text_add(&text, "\33[0n"); break;
    case ASKS_ATTRIBUTES: text_add(&text, "\33[?1;2c"); break;
    case ASKS_VERSION: text_add(&text, "\33[>0;276;0c"); break;
    case ASKS_SIZE: text_add(&text, "\33[8;%d;%dt", query.value.row, query.value.column); break;
    default: return;
  }
  input_add_answer(queries->input, (struct bytes){buffer, text.length});
}

static void forget_first(struct queries *queries, int count) {
  queries->count -= count;
  memmove(queries->open, queries->open + count, (size_t)queries->count * sizeof *queries->open);
}

static void answer_first(struct queries *queries, int count) {
  for (int i = 0; i < count; i++) answer_by_keeper(queries, queries->open[i]);
  forget_first(queries, count);
}

void queries_set_answerer(struct queries *queries, const struct connection *viewer) {
  if (viewer == queries->answerer) return;
  queries->answerer = viewer;
  queries->others_accepted_until = 0;
  answer_first(queries, queries->count);
}

void queries_ask(struct queries *queries, enum screen_event kind, const struct screen *screen) {
  struct terminal_size size = screen->cursor.size;
  struct position value = kind == ASKS_SIZE ? (struct position){size.rows, size.columns} : cursor_address(&screen->cursor);
  struct open_query query = {kind, value, monotonic_ms() + ANSWER_WITHIN_MS};
  if (queries->count == MAX_OPEN_QUERIES) queries_set_answerer(queries, NULL);
  if (!queries->answerer) answer_by_keeper(queries, query);
  else if (kind == ASKS_OTHER) queries->others_accepted_until = query.deadline;
  else queries->open[queries->count++] = query;
}

/* The kind of query that a reply answers. */
static enum screen_event classify(struct bytes reply) {
  const char *bytes = reply.start;
  if (reply.length < 4 || bytes[0] != '\33' || bytes[1] != '[') return ASKS_OTHER;
  char first = bytes[2], final = bytes[reply.length - 1];
  if (final == 'R') return first == '?' ? ASKS_EXTENDED_POSITION : ASKS_POSITION;
  if (final == 'c') return first == '>' ? ASKS_VERSION : ASKS_ATTRIBUTES;
  if (final == 'n' && first != '?') return ASKS_STATUS;
  return final == 't' && first == '8' ? ASKS_SIZE : ASKS_OTHER;
}

/* A program that has turned on mode 2031 or 2048 is told of a change of colour scheme or size without asking. */
static bool is_notification(struct bytes reply) {
  return reply.length > 7 && (memcmp(reply.start, "\33[?997;", 7) == 0 || memcmp(reply.start, "\33[48;", 5) == 0);
}

void queries_reply(struct queries *queries, const struct connection *viewer, struct bytes reply) {
  if (viewer != queries->answerer) return;
  enum screen_event kind = classify(reply);
  if (kind == ASKS_OTHER) {
    if (monotonic_ms() < queries->others_accepted_until || is_notification(reply)) input_add_answer(queries->input, reply);
    return;
  }
  for (int i = 0; i < queries->count; i++) {
    if (queries->open[i].kind != kind) continue;
    /* A terminal answers in order, so it has skipped the earlier queries. */
    answer_first(queries, i);
    forget_first(queries, 1);
    input_add_answer(queries->input, reply);
    return;
  }
}

int64_t queries_deadline(const struct queries *queries) { return queries->count > 0 ? queries->open[0].deadline : NEVER; }

void queries_expire(struct queries *queries) {
  if (queries->count > 0 && monotonic_ms() >= queries_deadline(queries)) queries_set_answerer(queries, NULL);
}
