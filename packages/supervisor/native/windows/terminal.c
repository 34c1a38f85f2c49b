/* A pseudoconsole has a pipe for each direction: `control` is the one that the keeper writes, and `device` the one that it reads. */
#include "windows/pseudoconsole.h"

#include <string.h>

#include "system/terminal.h"
#include "windows/errors.h"
#include "windows/pipes.h"

static HPCON console;

static COORD coordinates_of(struct terminal_size size) { return (COORD){(SHORT)size.columns, (SHORT)size.rows}; }

int terminal_open(struct terminal *terminal, struct terminal_size size) {
  HANDLE input, output;
  if ((terminal->control = pipe_create(PIPE_ACCESS_OUTBOUND, &input)) < 0 || (terminal->device = pipe_create(PIPE_ACCESS_INBOUND, &output)) < 0) return -1;
  HRESULT result = CreatePseudoConsole(coordinates_of(size), input, output, 0, &console);
  CloseHandle(input);
  CloseHandle(output);
  if (SUCCEEDED(result)) return 0;
  SetLastError((DWORD)HRESULT_CODE(result));
  return fail_with_last_error();
}

HPCON pseudoconsole_handle(void) { return console; }

static DWORD WINAPI close_console(void *unused) {
  (void)unused;
  ClosePseudoConsole(console);
  return 0;
}

void pseudoconsole_close(void) {
  /* Closing can block until the last output has been read, which is the main thread's work. */
  HANDLE thread = CreateThread(NULL, 0, close_console, NULL, 0, NULL);
  if (thread) CloseHandle(thread);
}

void terminal_resize(const struct terminal *terminal, struct terminal_size size) {
  (void)terminal;
  ResizePseudoConsole(console, coordinates_of(size));
}

size_t terminal_eof_keys(const struct terminal *terminal, bool in_mid_line, char keys[MAX_EOF_KEYS]) {
  (void)terminal;
  /* Ctrl-Z ends the input only at the start of a line, and only once that line has been entered. */
  const char *wanted = in_mid_line ? "\r\32\r" : "\32\r";
  memcpy(keys, wanted, strlen(wanted));
  return strlen(wanted);
}

/* A pseudoconsole shows its owner neither its modes nor who is reading it, and cannot ask its programs to draw again. */

void terminal_ask_redraw(const struct terminal *terminal) { (void)terminal; }

size_t terminal_line_limit(const struct terminal *terminal) {
  (void)terminal;
  return 0;
}

bool terminal_has_output(const struct terminal *terminal) {
  (void)terminal;
  return false;
}

void terminal_inspect(const struct terminal *terminal, struct inspection *inspection) {
  (void)terminal;
  *inspection = (struct inspection){0};
}
