/* A job's pseudo-terminal. */
#ifndef LIFESIGN_SYSTEM_TERMINAL_H
#define LIFESIGN_SYSTEM_TERMINAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MIN_TERMINAL_SIDE = 2, MAX_TERMINAL_SIDE = 1000 };

struct terminal_size {
  int columns, rows;
};

struct terminal {
  int control; /* the keeper's side, which does not block: it reads the job's output and writes its input */
  int device;  /* the job's side. The keeper holds it too, so that the terminal outlasts a job that closes and reopens it */
};

/* Returns 0, or -1 with errno set. */
int terminal_open(struct terminal *terminal, struct terminal_size size);

void terminal_resize(const struct terminal *terminal, struct terminal_size size);

/* Tells the foreground programs of a resize that changed nothing, which makes most of them draw the screen again. */
void terminal_ask_redraw(const struct terminal *terminal);

/* In line mode, the longest line that the terminal keeps whole. 0 when a program reads it key by key. */
size_t terminal_line_limit(const struct terminal *terminal);

enum { MAX_EOF_KEYS = 3 };

/* Fills in the keys that end the input, and returns their count. */
size_t terminal_eof_keys(const struct terminal *terminal, bool in_mid_line, char keys[MAX_EOF_KEYS]);

/* Whether output is waiting to be read. */
bool terminal_has_output(const struct terminal *terminal);

enum { MAX_INSPECTED_THREADS = 64 };

/* A sleeping thread, and how often it has left the CPU. While that count stands, the thread sleeps in the same call. */
struct sleeper {
  int id;
  uint64_t switches;
};

/* What the kernel says about the terminal's foreground processes. */
struct inspection {
  bool reading; /* one thread is blocked reading the terminal. It is then the only sleeper listed */
  bool running; /* some thread is not asleep */
  int count;    /* of the sleepers. 0 unless the result holds for as long as they all sleep on */
  struct sleeper sleepers[MAX_INSPECTED_THREADS];
};

/* Finds nothing where the system cannot tell. */
void terminal_inspect(const struct terminal *terminal, struct inspection *inspection);

#endif
