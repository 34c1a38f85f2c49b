/*
 * Sees that each query to the terminal gets one answer. With a typist attached, the answer is that person's terminal's,
 * so that the job learns what it can really do. With nobody attached, or if the typist is slow, it is the keeper's.
 */
#ifndef LIFESIGN_QUERIES_H
#define LIFESIGN_QUERIES_H

#include "shared/interactive/input.h"
#include "shared/interactive/screen.h"

enum { MAX_OPEN_QUERIES = 16 };

struct open_query {
  enum screen_event kind;
  struct position value; /* the cursor's position, or the size, when the job asked */
  int64_t deadline;
};

struct queries {
  struct input *input;
  const struct connection *answerer; /* NULL: the keeper */
  int count;
  struct open_query open[MAX_OPEN_QUERIES];
  int64_t others_accepted_until; /* for replies to the queries that the keeper cannot answer */
};

void queries_ask(struct queries *queries, enum screen_event kind, const struct screen *screen);

/* Passes a viewer's reply on to the job, unless it comes from the wrong viewer or too late. */
void queries_reply(struct queries *queries, const struct connection *viewer, struct bytes reply);

/* Hands later queries to another viewer, or with NULL to the keeper. The keeper answers those that are open. */
void queries_set_answerer(struct queries *queries, const struct connection *viewer);

/* Takes over from a viewer that has not answered in time. */
void queries_expire(struct queries *queries);

int64_t queries_deadline(const struct queries *queries);

#endif
