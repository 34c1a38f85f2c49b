#include "shared/interactive/connection.h"

#include <stdlib.h>
#include <string.h>

#include "shared/little_endian.h"

/* Output stops at the first size. The rest is room for the chunk that passes it, and for replies. */
enum { BEHIND_BYTES = 256 << 10, BACKLOG_BYTES = 320 << 10 };
enum { MAX_FIELDS = 16 };

static bool receive_into(struct connection *c, unsigned char *at, size_t wanted) {
  ptrdiff_t count = wanted > 0 ? stream_read(c->stream, at, wanted) : 0;
  if (count == STREAM_ENDED) c->broken = true;
  else c->received += (size_t)count;
  return (size_t)count == wanted;
}

bool connection_receive(struct connection *c, struct message *message) {
  if (c->received < MESSAGE_HEADER) {
    if (!receive_into(c, c->header + c->received, MESSAGE_HEADER - c->received)) return false;
    size_t length = (size_t)get_le(c->header + 1, 4), most = c->may_type ? 1 + MAX_INPUT_BYTES : MAX_FIELDS;
    c->incoming = (struct message){c->header[0], length, length <= most ? malloc(length + 1) : NULL};
    if (!c->incoming.payload) {
      c->broken = true;
      return false;
    }
  }
  size_t done = c->received - MESSAGE_HEADER;
  if (!receive_into(c, c->incoming.payload + done, c->incoming.length - done)) return false;
  *message = c->incoming;
  c->incoming.payload = NULL;
  c->received = 0;
  return true;
}

static void add_to_backlog(struct connection *c, struct bytes bytes, size_t skipped) {
  if (skipped >= bytes.length || c->broken) return;
  size_t length = bytes.length - skipped, held = c->backlog_end - c->backlog_start;
  if (!c->backlog) c->backlog = malloc(BACKLOG_BYTES);
  if (!c->backlog || held + length > BACKLOG_BYTES) {
    c->broken = true;
    return;
  }
  if (c->backlog_end + length > BACKLOG_BYTES) {
    memmove(c->backlog, c->backlog + c->backlog_start, held);
    c->backlog_start = 0;
    c->backlog_end = held;
  }
  memcpy(c->backlog + c->backlog_end, (const char *)bytes.start + skipped, length);
  c->backlog_end += length;
}

void connection_send(struct connection *c, enum message_type type, struct bytes fields, struct bytes rest) {
  if (c->broken) return;
  unsigned char start[MESSAGE_HEADER + MAX_FIELDS] = {(unsigned char)type};
  put_le(start + 1, fields.length + rest.length, 4);
  if (fields.length > 0) memcpy(start + MESSAGE_HEADER, fields.start, fields.length);
  struct bytes head = {start, MESSAGE_HEADER + fields.length};
  ptrdiff_t count = c->backlog ? 0 : stream_write(c->stream, head, rest);
  /* A caller that has closed its side may have sent input before, so only a read decides that it has gone. */
  if (count == STREAM_ENDED) return;
  add_to_backlog(c, head, (size_t)count);
  add_to_backlog(c, rest, (size_t)count > head.length ? (size_t)count - head.length : 0);
}

bool connection_is_behind(const struct connection *c) { return c->backlog_end - c->backlog_start >= BEHIND_BYTES; }

void connection_flush(struct connection *c) {
  if (!c->backlog) return;
  ptrdiff_t count = stream_write(c->stream, (struct bytes){c->backlog + c->backlog_start, c->backlog_end - c->backlog_start}, NO_BYTES);
  if (count != STREAM_ENDED && (c->backlog_start += (size_t)count) < c->backlog_end) return;
  free(c->backlog);
  c->backlog = NULL;
  c->backlog_start = c->backlog_end = 0;
}

void connection_close(struct connection *c) {
  file_close(c->stream);
  free(c->incoming.payload);
  free(c->backlog);
}
