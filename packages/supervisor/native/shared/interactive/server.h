/* Serves a job's open input and its terminal to the callers on its socket. A job with neither has no server. */
#ifndef LIFESIGN_SERVER_H
#define LIFESIGN_SERVER_H

#include "shared/log.h"
#include "system/events.h"
#include "system/terminal.h"

enum { MAX_CONNECTIONS = 64, SERVER_WATCHES = 2 + MAX_CONNECTIONS };

struct server;

/*
 * Creates the socket and the other files in the current folder. `input` is the stream to which the job's input is
 * written, and `terminal` is NULL if that is a pipe. Returns NULL with errno set on failure.
 */
struct server *server_create(int input, const struct terminal *terminal, struct terminal_size size, const struct log *log);

/* Call once the command runs. */
void server_note_start(struct server *server);

/* A reader wants to know whether the job is blocked reading its terminal. */
void server_request_inspection(struct server *server);

/* Shows output to the viewers, and answers its queries. Call it just before the same bytes go into the log. */
void server_show_output(struct server *server, const char *bytes, size_t length);

/* Fills in what to wait for, and returns the count. Brings the deadline forward if the server has one. */
size_t server_watch(const struct server *server, struct watch *watches, int64_t *deadline);

/* Serves what the wait found ready, and whatever is due. */
void server_serve(struct server *server, const struct watch *watches);

/* Closes every connection, after a last try at what is unsent. */
void server_destroy(struct server *server);

#endif
