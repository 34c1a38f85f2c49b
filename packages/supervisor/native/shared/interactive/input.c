#include "shared/interactive/input.h"

#include <stdlib.h>
#include <string.h>

#include "shared/little_endian.h"
#include "system/clock.h"

enum result { TAKEN, CANCELLED, CLOSED, LINE_TOO_LONG };
enum { MAX_ANSWER_BYTES = 16 << 10 };

struct input_entry {
  struct input_entry *next;
  struct connection *sender; /* NULL for an answer */
  int flags;
  bool begun;
  size_t length, done;
  char bytes[];
};

static struct input_entry *append(struct input *input, struct connection *sender, int flags, struct bytes bytes) {
  struct input_entry *entry = malloc(sizeof *entry + bytes.length + MAX_EOF_KEYS), **end = &input->first;
  if (!entry) return NULL;
  *entry = (struct input_entry){.sender = sender, .flags = flags, .length = bytes.length};
  memcpy(entry->bytes, bytes.start, bytes.length);
  while (*end) end = &(*end)->next;
  return *end = entry;
}

static struct input_entry **find(struct input *input, const struct connection *sender) {
  struct input_entry **link = &input->first;
  while (*link && (*link)->sender != sender) link = &(*link)->next;
  return link;
}

static void finish(struct input *input, struct input_entry **link, enum result result) {
  struct input_entry *entry = *link;
  unsigned char fields[5] = {(unsigned char)result};
  put_le(fields + 1, entry->done, 4);
  if (entry->sender) connection_send(entry->sender, MESSAGE_TAKEN, (struct bytes){fields, sizeof fields}, NO_BYTES);
  else input->answer_bytes -= sizeof *entry + entry->length;
  *link = entry->next;
  free(entry);
}

void input_add(struct input *input, struct connection *sender, struct message message) {
  bool valid = message.length > 0 && !*find(input, sender);
  if (!valid || !append(input, sender, message.payload[0], (struct bytes){message.payload + 1, message.length - 1})) sender->broken = true;
  input_flush(input);
}

void input_add_answer(struct input *input, struct bytes answer) {
  if (input->answer_bytes >= MAX_ANSWER_BYTES || !append(input, NULL, 0, answer)) return;
  input->answer_bytes += sizeof(struct input_entry) + answer.length;
  input_flush(input);
}

void input_cancel(struct input *input, struct connection *sender) {
  struct input_entry **link = find(input, sender);
  if (*link) finish(input, link, CANCELLED);
}

/* Follows the length of the line that is being typed, and returns the greatest that it reaches. */
static size_t follow_lines(size_t *line_length, const char *bytes, size_t length) {
  static const char ENDS_LINE[] = {'\n', '\r', 'C' & 0x1f, 'D' & 0x1f, 'U' & 0x1f};
  size_t longest = 0;
  for (size_t i = 0; i < length; i++) {
    *line_length = memchr(ENDS_LINE, bytes[i], sizeof ENDS_LINE) ? 0 : *line_length + 1;
    if (*line_length > longest) longest = *line_length;
  }
  return longest;
}

/* Fits an entry to the terminal's present mode. Returns false if the kernel would drop part of a line in silence. */
static bool fit_to_terminal(struct input *input, struct input_entry *entry) {
  size_t limit = terminal_line_limit(input->terminal);
  if (limit == 0) input->line_length = 0;
  size_t line_length = input->line_length, longest = follow_lines(&line_length, entry->bytes, entry->length);
  if (limit > 0 && longest > limit && (entry->flags & INPUT_WHOLE_LINES)) return false;
  if (entry->flags & INPUT_THEN_EOF) entry->length += terminal_eof_keys(input->terminal, line_length > 0, entry->bytes + entry->length);
  return true;
}

static void close_pipe(struct input *input) {
  if (input->terminal || input->stream < 0) return;
  file_close(input->stream);
  input->stream = -1;
}

/* Returns false if the job's input is full. */
static bool write_first(struct input *input) {
  struct input_entry *entry = input->first;
  if (input->terminal && !entry->begun && entry->flags && !fit_to_terminal(input, entry)) {
    finish(input, &input->first, LINE_TOO_LONG);
    return true;
  }
  entry->begun = true;
  while (entry->done < entry->length) {
    struct bytes rest = {entry->bytes + entry->done, entry->length - entry->done};
    ptrdiff_t count = input->stream < 0 ? STREAM_ENDED : stream_write(input->stream, rest, NO_BYTES);
    if (count == 0) return false;
    if (count == STREAM_ENDED) {
      close_pipe(input);
      finish(input, &input->first, CLOSED);
      return true;
    }
    if (input->terminal) follow_lines(&input->line_length, rest.start, (size_t)count);
    entry->done += (size_t)count;
    if (entry->sender) input->typed_at = wall_ms();
    input->written += (size_t)count;
  }
  if (entry->flags & INPUT_THEN_EOF) close_pipe(input);
  finish(input, &input->first, TAKEN);
  return true;
}

void input_flush(struct input *input) {
  while (input->first && write_first(input)) continue;
}

void input_end(struct input *input) {
  while (input->first) finish(input, &input->first, CLOSED);
}
