#include "shared/fields.h"

#include <string.h>

enum { LONGEST_VALUE = 4096 };

struct reader {
  const char *at, *end;
};

static bool is_same(struct span a, struct span b) {
  return a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0;
}

bool is_listed(struct span word, const char *list) {
  for (size_t length; *list; list += length + (list[length] == ' ')) {
    length = strcspn(list, " ");
    if (is_same(word, (struct span){list, length})) return true;
  }
  return false;
}

static bool is_space(char byte) {
  return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

static void skip_spaces(struct reader *reader) {
  while (reader->at < reader->end && is_space(*reader->at)) reader->at++;
}

/* Moves past the next byte that is no space, if it is this one. */
static bool take(struct reader *reader, char byte) {
  skip_spaces(reader);
  if (reader->at == reader->end || *reader->at != byte) return false;
  reader->at++;
  return true;
}

/* Moves past the closing quote of a string that has been opened. */
static bool finish_string(struct reader *reader) {
  while (reader->at < reader->end) {
    char byte = *reader->at++;
    if (byte == '"') return true;
    if (byte == '\\' && reader->at < reader->end) reader->at++;
  }
  return false;
}

/* Moves to the comma or brace that follows a value of the top-level object. */
static bool skip_value(struct reader *reader) {
  for (size_t depth = 0; reader->at < reader->end;) {
    char byte = *reader->at;
    if (depth == 0 && (byte == ',' || byte == '}')) return true;
    reader->at++;
    if (byte == '"' && !finish_string(reader)) return false;
    if (byte == '{' || byte == '[') depth++;
    if ((byte == '}' || byte == ']') && depth-- == 0) return false;
  }
  return false;
}

/* One string or one bare word, so that nothing else can hide in it. */
static bool is_scalar(struct span value) {
  struct reader reader = {value.bytes, value.bytes + value.length};
  if (take(&reader, '"')) return finish_string(&reader) && reader.at == reader.end;
  while (reader.at < reader.end && *reader.at && strchr("+-.0123456789Eaeflnrstu", *reader.at)) reader.at++;
  return value.length > 0 && reader.at == reader.end;
}

static bool add(struct fields *fields, struct field field) {
  if (fields->count == MOST_FIELDS || field.value.length > LONGEST_VALUE || !is_scalar(field.value)) return false;
  for (size_t index = 0; index < fields->count; index++)
    if (is_same(fields->at[index].name, field.name)) return false;
  fields->at[fields->count++] = field;
  return true;
}

bool fields_pick(struct span json, const char *names, struct fields *fields) {
  struct reader reader = {json.bytes, json.bytes + json.length};
  fields->count = 0;
  if (!take(&reader, '{')) return false;
  do {
    struct field field;
    if (!take(&reader, '"')) return false;
    field.name.bytes = reader.at;
    if (!finish_string(&reader)) return false;
    field.name.length = (size_t)(reader.at - 1 - field.name.bytes);
    /* An escape could spell one of the names. */
    if (memchr(field.name.bytes, '\\', field.name.length) || !take(&reader, ':')) return false;
    skip_spaces(&reader);
    field.value.bytes = reader.at;
    if (!skip_value(&reader)) return false;
    field.value.length = (size_t)(reader.at - field.value.bytes);
    while (field.value.length > 0 && is_space(field.value.bytes[field.value.length - 1])) field.value.length--;
    if (is_listed(field.name, names) && !add(fields, field)) return false;
  } while (take(&reader, ','));
  if (!take(&reader, '}')) return false;
  skip_spaces(&reader);
  return reader.at == reader.end;
}

struct span field_text(const struct field *field) {
  struct span value = field->value;
  return value.bytes[0] == '"' ? (struct span){value.bytes + 1, value.length - 2} : (struct span){"", 0};
}

struct span fields_text(const struct fields *fields, const char *name) {
  for (size_t index = 0; index < fields->count; index++)
    if (is_same(fields->at[index].name, (struct span){name, strlen(name)})) return field_text(&fields->at[index]);
  return (struct span){"", 0};
}
