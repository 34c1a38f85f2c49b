/* Picks a few short fields out of a JSON object. It checks only the outline: whoever reads the fields parses them. */
#ifndef LIFESIGN_HOOK_FIELDS_H
#define LIFESIGN_HOOK_FIELDS_H

#include <stdbool.h>
#include <stddef.h>

/* Bytes that belong to someone else. */
struct span {
  const char *bytes;
  size_t length;
};

enum { MOST_FIELDS = 16 };

struct fields {
  size_t count;
  struct field {
    struct span name;  /* without its quotes */
    struct span value; /* as JSON */
  } at[MOST_FIELDS];
};

/* Whether a word is in a list of words that have a space between them. */
bool is_listed(struct span word, const char *list);

/*
 * Finds the top-level fields that are in the list `names`. False unless `json` is one whole object, in which each of
 * those occurs at most once, and is a short string, a number, a boolean or null.
 */
bool fields_pick(struct span json, const char *names, struct fields *fields);

/* A string's characters without the quotes, escapes left as they are. Empty for any other value. */
struct span field_text(const struct field *field);

/* The text of the field with this name. Empty if there is none. */
struct span fields_text(const struct fields *fields, const char *name);

#endif
