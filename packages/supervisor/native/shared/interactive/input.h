/* The queue of what is to be written to the job's input. Each entry goes in whole before the next, and none is ever stored on disk. */
#ifndef LIFESIGN_INPUT_H
#define LIFESIGN_INPUT_H

#include "shared/interactive/connection.h"
#include "system/terminal.h"

/* The first byte of an INPUT message. */
enum { INPUT_THEN_EOF = 1, INPUT_WHOLE_LINES = 2 };

struct input_entry;

struct input {
  int stream;                      /* -1 once a pipe is closed */
  const struct terminal *terminal; /* NULL for a pipe */
  struct input_entry *first;
  size_t line_length;  /* what has been typed since the last line ended */
  size_t answer_bytes; /* the memory of the queued answers */
  uint64_t written;
  int64_t typed_at; /* when a caller's input last went in, in epoch milliseconds, or 0 */
};

/* Queues an INPUT message, and sends TAKEN when it is done. A caller may have one queued at a time. */
void input_add(struct input *input, struct connection *sender, struct message message);

/* Queues the answer to a query. It is dropped if the job has long stopped reading. */
void input_add_answer(struct input *input, struct bytes answer);

/* Discards what is left of a caller's entry, and tells the caller how much had gone in. */
void input_cancel(struct input *input, struct connection *sender);

/* Writes as much as the job's input takes. */
void input_flush(struct input *input);

/* Discards everything, and tells each sender that the input has closed. */
void input_end(struct input *input);

#endif
