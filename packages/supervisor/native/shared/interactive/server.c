#include "shared/interactive/server.h"

#include <errno.h>
#include <stdlib.h>

#include "shared/interactive/marks.h"
#include "shared/interactive/queries.h"
#include "shared/interactive/waiting.h"
#include "shared/little_endian.h"
#include "system/clock.h"
#include "system/memory.h"
#include "system/sockets.h"

/* Viewers stay for long, so they may take only half of the connections. */
enum { MAX_VIEWERS = MAX_CONNECTIONS / 2 };
enum { TOKEN_BYTES = 8, ACCEPT_AGAIN_MS = 100, MESSAGES_A_TURN = 16 };
enum { WATCH_LISTENER, WATCH_INPUT, WATCH_CONNECTIONS };
enum denial { DENIED_ACCESS, DENIED_NO_TERMINAL, DENIED_TOO_MANY };

struct server {
  int listener;
  int64_t accept_again_at; /* 0 unless accepting has failed */
  uint64_t last_token;
  struct connection *connections[MAX_CONNECTIONS]; /* by their slot in the file "access" */
  int slots_used;                                  /* one more than the highest slot in use */
  struct input input;
  uint64_t input_noted;
  const struct log *log;

  /* The rest is for a terminal only. */
  const struct terminal *terminal;
  struct screen screen;
  struct marks marks;
  struct queries queries;
  struct waiting waiting;
};

static bool create_files(struct server *server) {
  unsigned char blank[MAX_CONNECTIONS * TOKEN_BYTES] = {0};
  if (write_file("access", blank, sizeof blank) < 0 || (server->listener = socket_listen("socket")) < 0) return false;
  if (!server->terminal) return true;
  return folder_create("terminal") == 0 && marks_create(&server->marks, &server->screen, server->log->cap) == 0 && waiting_create(&server->waiting) == 0;
}

struct server *server_create(int input, const struct terminal *terminal, struct terminal_size size, const struct log *log) {
  memory_return_large_blocks();
  struct server *server = calloc(1, sizeof *server);
  if (!server) return NULL;
  server->input = (struct input){.stream = input, .terminal = terminal};
  server->queries.input = &server->input;
  server->terminal = terminal;
  server->log = log;
  screen_init(&server->screen, size);
  if (create_files(server)) return server;
  int error = errno;
  free(server);
  errno = error;
  return NULL;
}

void server_note_start(struct server *server) {
  if (server->terminal) waiting_note_activity(&server->waiting, false);
}

void server_request_inspection(struct server *server) {
  if (server->terminal) waiting_request(&server->waiting);
}

static void send_output(const struct server *server, struct connection *viewer, struct bytes output) {
  unsigned char fields[8];
  put_le(fields, server->log->written, 8);
  connection_send(viewer, MESSAGE_OUTPUT, (struct bytes){fields, sizeof fields}, output);
}

static void send_size(const struct server *server, struct connection *caller) {
  unsigned char fields[12];
  put_le(fields, server->log->written, 8);
  put_le(fields + 8, (uint64_t)server->screen.cursor.size.columns, 2);
  put_le(fields + 10, (uint64_t)server->screen.cursor.size.rows, 2);
  connection_send(caller, MESSAGE_RESIZED, (struct bytes){fields, sizeof fields}, NO_BYTES);
}

static bool must_skip(const struct connection *viewer) { return viewer->missed_output || viewer->missed_resize || connection_is_behind(viewer); }

/* An OUTPUT without bytes tells a viewer where the output goes on, even if the job has fallen silent. */
static void resume_if_caught_up(const struct server *server, struct connection *viewer) {
  if (viewer->backlog) return;
  if (viewer->missed_output) send_output(server, viewer, NO_BYTES);
  if (viewer->missed_resize) send_size(server, viewer);
  viewer->missed_output = viewer->missed_resize = false;
}

static void follow_output(struct server *server, const char *bytes, size_t length) {
  struct screen *screen = &server->screen;
  uint64_t offset = server->log->written;
  for (size_t done = 0; done < length;) {
    enum screen_event event;
    /* Every read may end inside an escape sequence, so a mark that is overdue goes to the first byte that allows one. */
    bool overdue = offset >= server->marks.next_periodic;
    done += screen_follow(screen, bytes + done, overdue ? 1 : length - done, &event);
    if (event == SCREEN_CLEARED) marks_add(&server->marks, screen->alternate ? MARK_CLEAR_ALTERNATE : MARK_CLEAR, screen, offset + done);
    else if (event == SCREEN_ENTERED_ALTERNATE) marks_add(&server->marks, MARK_ENTER, screen, offset + done);
    else if (event == SCREEN_LEFT_ALTERNATE) marks_add(&server->marks, MARK_LEAVE, screen, offset + done);
    else if (event != SCREEN_NOTHING) queries_ask(&server->queries, event, screen);
    if (overdue) marks_add_periodic_if_due(&server->marks, screen, offset + done);
  }
  marks_add_periodic_if_due(&server->marks, screen, offset + length);
}

void server_show_output(struct server *server, const char *bytes, size_t length) {
  if (!server->terminal) return;
  for (int slot = 0; slot < server->slots_used; slot++) {
    struct connection *viewer = server->connections[slot];
    if (!viewer || !viewer->watches) continue;
    if (!must_skip(viewer)) {
      send_output(server, viewer, (struct bytes){bytes, length});
      continue;
    }
    viewer->missed_output = true;
    if (server->queries.answerer == viewer) queries_set_answerer(&server->queries, NULL);
  }
  follow_output(server, bytes, length);
  waiting_note_activity(&server->waiting, false);
}

static void deny(struct connection *caller, enum denial reason) {
  unsigned char byte = (unsigned char)reason;
  connection_send(caller, MESSAGE_DENIED, (struct bytes){&byte, 1}, NO_BYTES);
  caller->broken = true;
}

/* A read-only mount does not stop a caller from connecting to a socket, but it does stop it from writing this file. */
static void check_proof(struct connection *caller, int slot) {
  char tokens[MAX_CONNECTIONS * TOKEN_BYTES + 1];
  bool is_there = read_text("access", tokens, sizeof tokens) >= (slot + 1) * TOKEN_BYTES;
  caller->may_type = is_there && get_le((unsigned char *)tokens + slot * TOKEN_BYTES, TOKEN_BYTES) == caller->token;
  if (!caller->may_type) deny(caller, DENIED_ACCESS);
}

/* Queries go to the typist who last attached, typed or resized. */
static void note_typist(struct server *server, const struct connection *caller) {
  if (caller->watches && caller->may_type && !must_skip(caller)) queries_set_answerer(&server->queries, caller);
}

static void add_viewer(struct server *server, struct connection *caller) {
  int viewers = 0;
  for (int slot = 0; slot < server->slots_used; slot++) viewers += server->connections[slot] && server->connections[slot]->watches;
  if (viewers >= MAX_VIEWERS) {
    deny(caller, DENIED_TOO_MANY);
    return;
  }
  char line[MARK_BYTES];
  struct text text = TEXT_IN(line);
  marks_describe(&server->marks, MARK_PERIODIC, &server->screen, server->log->written, &text);
  unsigned char in_line_mode = terminal_line_limit(server->terminal) > 0;
  connection_send(caller, MESSAGE_STATE, (struct bytes){&in_line_mode, 1}, (struct bytes){line, text.length});
  caller->watches = true;
  note_typist(server, caller);
}

static bool is_valid_side(int side) { return side >= MIN_TERMINAL_SIDE && side <= MAX_TERMINAL_SIDE; }

static void resize(struct server *server, struct connection *caller, struct message message) {
  struct terminal_size size = {0, 0}, old = server->screen.cursor.size;
  if (message.length == 4) size = (struct terminal_size){(int)get_le(message.payload, 2), (int)get_le(message.payload + 2, 2)};
  if (!is_valid_side(size.columns) || !is_valid_side(size.rows)) {
    caller->broken = true;
    return;
  }
  note_typist(server, caller);
  bool changed = size.columns != old.columns || size.rows != old.rows;
  terminal_resize(server->terminal, size);
  if (changed) {
    cursor_resize(&server->screen.cursor, size);
    marks_add(&server->marks, MARK_RESIZE, &server->screen, server->log->written);
  } else {
    terminal_ask_redraw(server->terminal);
  }
  for (int slot = 0; slot < server->slots_used; slot++) {
    struct connection *other = server->connections[slot];
    if (!other || !(other == caller || (changed && other->watches))) continue;
    if (must_skip(other)) other->missed_resize = true;
    else send_size(server, other);
  }
}

static void handle_message(struct server *server, int slot, struct message message) {
  struct connection *caller = server->connections[slot];
  int type = message.type;
  if (type == MESSAGE_PROVE) {
    check_proof(caller, slot);
  } else if (type != MESSAGE_WATCH && !caller->may_type) {
    deny(caller, DENIED_ACCESS);
  } else if (type == MESSAGE_INPUT) {
    note_typist(server, caller);
    input_add(&server->input, caller, message);
  } else if (type == MESSAGE_CANCEL) {
    input_cancel(&server->input, caller);
  } else if (!server->terminal) {
    deny(caller, DENIED_NO_TERMINAL);
  } else if (type == MESSAGE_WATCH) {
    add_viewer(server, caller);
  } else if (type == MESSAGE_RESIZE) {
    resize(server, caller, message);
  } else if (type == MESSAGE_ANSWER) {
    queries_reply(&server->queries, caller, (struct bytes){message.payload, message.length});
  } else {
    caller->broken = true;
  }
}

/* The lowest free slot, or MAX_CONNECTIONS. Further callers wait in the listener's queue. */
static int find_free_slot(const struct server *server) {
  int slot = 0;
  while (slot < server->slots_used && server->connections[slot]) slot++;
  return slot;
}

static void accept_caller(struct server *server) {
  int slot = find_free_slot(server), stream = slot < MAX_CONNECTIONS ? socket_accept(server->listener) : NO_CALLER;
  if (stream == CANNOT_ACCEPT) server->accept_again_at = monotonic_ms() + ACCEPT_AGAIN_MS;
  if (stream < 0) return;
  struct connection *caller = server->connections[slot] = calloc(1, sizeof *caller);
  if (!caller) {
    file_close(stream);
    return;
  }
  if (slot == server->slots_used) server->slots_used++;
  caller->stream = stream;
  caller->token = ++server->last_token;
  unsigned char fields[2 + TOKEN_BYTES] = {PROTOCOL_VERSION, (unsigned char)slot};
  put_le(fields + 2, caller->token, TOKEN_BYTES);
  connection_send(caller, MESSAGE_HELLO, (struct bytes){fields, sizeof fields}, NO_BYTES);
}

static void drop_caller(struct server *server, int slot) {
  struct connection *caller = server->connections[slot];
  input_cancel(&server->input, caller);
  if (server->queries.answerer == caller) queries_set_answerer(&server->queries, NULL);
  connection_close(caller);
  free(caller);
  server->connections[slot] = NULL;
}

static void bring_forward(int64_t *deadline, int64_t to) {
  if (to < *deadline) *deadline = to;
}

size_t server_watch(const struct server *server, struct watch *watches, int64_t *deadline) {
  bool accepts = !server->accept_again_at && find_free_slot(server) < MAX_CONNECTIONS;
  watches[WATCH_LISTENER] = (struct watch){.stream = accepts ? server->listener : -1, .wants_read = true};
  watches[WATCH_INPUT] = (struct watch){.stream = server->input.first ? server->input.stream : -1, .wants_write = true};
  for (int slot = 0; slot < server->slots_used; slot++) {
    const struct connection *caller = server->connections[slot];
    watches[WATCH_CONNECTIONS + slot] = (struct watch){.stream = caller ? caller->stream : -1, .wants_read = true, .wants_write = caller && caller->backlog};
  }
  if (server->accept_again_at) bring_forward(deadline, server->accept_again_at);
  if (server->terminal) bring_forward(deadline, server->waiting.inspect_at);
  bring_forward(deadline, queries_deadline(&server->queries));
  return (size_t)(WATCH_CONNECTIONS + server->slots_used);
}

static void serve_caller(struct server *server, int slot, struct watch watch) {
  struct connection *caller = server->connections[slot];
  if (watch.writable) {
    connection_flush(caller);
    resume_if_caught_up(server, caller);
  }
  struct message message;
  for (int turn = 0; watch.readable && turn < MESSAGES_A_TURN && !caller->broken && connection_receive(caller, &message); turn++) {
    handle_message(server, slot, message);
    free(message.payload);
  }
}

void server_serve(struct server *server, const struct watch *watches) {
  if (watches[WATCH_INPUT].writable) input_flush(&server->input);
  for (int slot = 0; slot < server->slots_used; slot++) {
    if (server->connections[slot]) serve_caller(server, slot, watches[WATCH_CONNECTIONS + slot]);
  }
  for (int slot = 0; slot < server->slots_used; slot++) {
    if (server->connections[slot] && server->connections[slot]->broken) drop_caller(server, slot);
  }
  while (server->slots_used > 0 && !server->connections[server->slots_used - 1]) server->slots_used--;
  if (server->accept_again_at && monotonic_ms() >= server->accept_again_at) server->accept_again_at = 0;
  if (watches[WATCH_LISTENER].readable) accept_caller(server);
  if (!server->terminal) return;

  queries_expire(&server->queries);
  if (server->input_noted != server->input.written) waiting_note_activity(&server->waiting, true);
  server->input_noted = server->input.written;
  server->waiting.typed_at = server->input.typed_at;
  waiting_inspect_if_due(&server->waiting, server->terminal, server->log->written, server->queries.count > 0);
}

void server_destroy(struct server *server) {
  server->queries.count = 0;
  waiting_clear(&server->waiting);
  input_end(&server->input);
  for (int slot = 0; slot < server->slots_used; slot++) {
    if (!server->connections[slot]) continue;
    connection_flush(server->connections[slot]);
    drop_caller(server, slot);
  }
  file_close(server->listener);
  /* Tools that copy a folder refuse a socket. */
  file_delete("socket");
  free(server);
}
