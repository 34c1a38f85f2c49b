/*
 * Plays the bytes as a script for a job and three callers on its socket, with a real socket, pipe and terminal.
 * The first byte chooses between a terminal and a pipe. Each step is an action with its caller, a length, and that many bytes.
 */
#include <assert.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "shared/interactive/connection.h"
#include "shared/interactive/server.h"
#include "shared/little_endian.h"
#include "system/clock.h"

enum { CALLERS = 3, HELLO_BYTES = MESSAGE_HEADER + 10, FLOOD_BYTES = 64 << 10 };
enum action { CONNECT, PROVE, SEND_MESSAGE, SEND_BYTES, SEND_LARGE_INPUT, READ, HANG_UP, JOB_WRITES, JOB_FLOODS, JOB_READS, WAIT, ACTIONS };

struct caller {
  int stream;
  unsigned char hello[HELLO_BYTES], header[MESSAGE_HEADER];
  size_t received, header_length, payload_left;
};

static struct caller callers[CALLERS];
static struct server *server;
static struct log job_log;
static int job_input;
static bool input_is_possible; /* a caller has proved its right to type, or the job may have sent a query */
static char flood[FLOOD_BYTES];

/* The linker puts this in the place of the keeper's clock. */
static int64_t now_ms;
int64_t __wrap_monotonic_ms(void) { return now_ms; }

static void serve(void) {
  struct watch watches[SERVER_WATCHES];
  struct pollfd polled[SERVER_WATCHES];
  int64_t deadline = NEVER;
  size_t count = server_watch(server, watches, &deadline);
  for (size_t i = 0; i < count; i++)
    polled[i] = (struct pollfd){watches[i].stream, (short)(watches[i].wants_read * POLLIN | watches[i].wants_write * POLLOUT), 0};
  poll(polled, count, 0);
  for (size_t i = 0; i < count; i++) {
    watches[i].readable = watches[i].wants_read && (polled[i].revents & ~POLLOUT);
    watches[i].writable = watches[i].wants_write && (polled[i].revents & ~POLLIN);
  }
  server_serve(server, watches);
}

/* Whatever a caller has sent, what it gets is a series of whole messages of the keeper's types. */
static void read_replies(struct caller *caller) {
  static unsigned char bytes[FLOOD_BYTES];
  ptrdiff_t count = stream_read(caller->stream, bytes, sizeof bytes);
  for (ptrdiff_t i = 0; i < count && caller->received < HELLO_BYTES; i++) caller->hello[caller->received++] = bytes[i];
  for (ptrdiff_t at = 0; at < count;) {
    size_t skipped = caller->payload_left < (size_t)(count - at) ? caller->payload_left : (size_t)(count - at);
    caller->payload_left -= skipped;
    if ((at += (ptrdiff_t)skipped) == count) break;
    caller->header[caller->header_length++] = bytes[at++];
    if (caller->header_length < MESSAGE_HEADER) continue;
    caller->header_length = 0;
    caller->payload_left = get_le(caller->header + 1, 4);
    assert(caller->header[0] >= MESSAGE_HELLO && caller->header[0] <= MESSAGE_TAKEN && caller->payload_left <= 8 + FLOOD_BYTES);
  }
}

static void hang_up(struct caller *caller) {
  close(caller->stream);
  *caller = (struct caller){.stream = -1};
}

static void connect_caller(struct caller *caller) {
  struct sockaddr_un address = {AF_UNIX, "socket"};
  hang_up(caller);
  caller->stream = socket(AF_UNIX, SOCK_STREAM, 0);
  assert(connect(caller->stream, (struct sockaddr *)&address, sizeof address) == 0 && fcntl(caller->stream, F_SETFL, O_NONBLOCK) == 0);
  serve();
  read_replies(caller);
}

static void send_message(struct caller *caller, int type, struct bytes payload) {
  unsigned char header[MESSAGE_HEADER] = {(unsigned char)type};
  put_le(header + 1, payload.length, 4);
  stream_write(caller->stream, (struct bytes){header, sizeof header}, payload);
}

static void prove(struct caller *caller) {
  if (caller->received < HELLO_BYTES) return;
  int access_file = file_open("access");
  assert(file_write_at(access_file, caller->hello[MESSAGE_HEADER + 1] * 8u, caller->hello + MESSAGE_HEADER + 2, 8) == 0);
  file_close(access_file);
  send_message(caller, MESSAGE_PROVE, NO_BYTES);
  input_is_possible = true;
}

static void show_output(const char *bytes, size_t length) {
  server_show_output(server, bytes, length);
  job_log.written += length;
  input_is_possible |= memchr(bytes, '\33', length) != NULL;
}

static void read_job_input(void) {
  static char typed[FLOOD_BYTES];
  assert(stream_read(job_input, typed, sizeof typed) <= 0 || input_is_possible);
}

static void act(enum action action, struct caller *caller, const char *bytes, size_t length) {
  switch (action) {
    case CONNECT: connect_caller(caller); break;
    case PROVE: prove(caller); break;
    case SEND_MESSAGE: if (length > 0) send_message(caller, bytes[0], (struct bytes){bytes + 1, length - 1}); break;
    case SEND_BYTES: stream_write(caller->stream, (struct bytes){bytes, length}, NO_BYTES); break;
    case SEND_LARGE_INPUT:
      flood[0] = (char)length; /* the flags */
      send_message(caller, MESSAGE_INPUT, (struct bytes){flood, sizeof flood});
      flood[0] = 'x';
      break;
    case READ: read_replies(caller); break;
    case HANG_UP: hang_up(caller); break;
    case JOB_WRITES: show_output(bytes, length); break;
    case JOB_FLOODS: for (size_t i = 0; i <= length % 8; i++) show_output(flood, sizeof flood); break;
    case JOB_READS: read_job_input(); break;
    default: now_ms += 300;
  }
}

static void play(const unsigned char *script, size_t length) {
  for (int i = 0; i < CALLERS; i++) callers[i] = (struct caller){.stream = -1};
  for (size_t at = 0; at + 2 <= length;) {
    size_t left = length - at - 2, taken = script[at + 1] < left ? script[at + 1] : left;
    act((script[at] & 15) % ACTIONS, &callers[(script[at] >> 4) % CALLERS], (const char *)script + at + 2, taken);
    serve();
    at += 2 + taken;
  }
  read_job_input();
}

int LLVMFuzzerTestOneInput(const unsigned char *bytes, size_t length) {
  if (length == 0) return 0;
  signal(SIGPIPE, SIG_IGN);
  memset(flood, 'x', sizeof flood);
  job_log = (struct log){.cap = 1 << 20};
  now_ms = 1000;
  input_is_possible = false;

  int first_free = dup(STDERR_FILENO), ends[2];
  struct terminal terminal;
  struct terminal_size size = {80, 24};
  bool has_terminal = bytes[0] % 4 != 0;
  assert((has_terminal ? terminal_open(&terminal, size) : input_pipe_create(ends)) == 0);
  job_input = has_terminal ? terminal.device : ends[0];
  fcntl(job_input, F_SETFL, O_NONBLOCK);
  server = server_create(has_terminal ? terminal.control : ends[1], has_terminal ? &terminal : NULL, size, &job_log);
  assert(server);
  server_note_start(server);
  play(bytes + 1, length - 1);
  server_destroy(server);

  /* A real keeper leaves these to its exit. */
  for (int file = first_free; file < first_free + 16; file++) close(file);
  unlink("terminal/marks");
  unlink("terminal/inspection");
  rmdir("terminal");
  return 0;
}
