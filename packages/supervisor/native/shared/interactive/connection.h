/* One caller on the job's socket, and the framing of its messages. docs/keeper.md describes the protocol. */
#ifndef LIFESIGN_CONNECTION_H
#define LIFESIGN_CONNECTION_H

#include "system/files.h"

enum { PROTOCOL_VERSION = 1, MESSAGE_HEADER = 5, MAX_INPUT_BYTES = 1 << 20 };

enum message_type {
  /* From the caller. */
  MESSAGE_PROVE = 1,
  MESSAGE_WATCH,
  MESSAGE_INPUT,
  MESSAGE_CANCEL,
  MESSAGE_RESIZE,
  MESSAGE_ANSWER,
  /* From the keeper. */
  MESSAGE_HELLO = 65,
  MESSAGE_DENIED,
  MESSAGE_STATE,
  MESSAGE_OUTPUT,
  MESSAGE_RESIZED,
  MESSAGE_TAKEN,
};

struct message {
  int type;
  size_t length;
  unsigned char *payload; /* for the receiver to free */
};

struct connection {
  int stream;
  uint64_t token; /* what the caller must write to the file "access" before it may type */
  bool may_type, watches;
  bool broken;                        /* it is to be closed */
  bool missed_output, missed_resize; /* it fell too far behind, and is sent neither until it has caught up */

  unsigned char header[MESSAGE_HEADER];
  size_t received; /* of the header and the payload together */
  struct message incoming;

  char *backlog; /* what the socket has not taken yet, or NULL */
  size_t backlog_start, backlog_end;
};

/* Returns true with the next whole message. A caller that has gone or sends too much is marked broken. */
bool connection_receive(struct connection *connection, struct message *message);

/* Sends a message whose payload is in two parts. What the socket does not take goes into the backlog. */
void connection_send(struct connection *connection, enum message_type type, struct bytes fields, struct bytes rest);

/* Whether so much is unsent that the caller should be sent no more output. */
bool connection_is_behind(const struct connection *connection);

/* Sends as much of the backlog as the socket takes. */
void connection_flush(struct connection *connection);

void connection_close(struct connection *connection);

#endif
