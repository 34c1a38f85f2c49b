#define _DEFAULT_SOURCE /* for IUTF8 and SIGWINCH */

#include "system/terminal.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "posix/descriptors.h"
#include "posix/wait.h"

/* The kernel's line buffer, less the newline. Linux's MAX_CANON does not give its true size. */
#ifdef __linux__
enum { LINE_LIMIT = 4095 };
#else
enum { LINE_LIMIT = 1023 };
#endif

int terminal_open(struct terminal *terminal, struct terminal_size size) {
  int control = terminal->control = posix_openpt(O_RDWR | O_NOCTTY);
  if (control < 0 || grantpt(control) < 0 || unlockpt(control) < 0) return -1;
  const char *path = ptsname(control);
  struct termios modes;
  if (!path || (terminal->device = open(path, O_RDWR | O_NOCTTY | O_CLOEXEC)) < 0 || tcgetattr(terminal->device, &modes) < 0) return -1;
  /* macOS refuses to make this side non-blocking until the other is open. */
  if (prepare_stream(control) < 0) return -1;
#ifdef IUTF8
  modes.c_iflag |= IUTF8; /* Backspace then erases a whole character. */
#endif
  terminal_resize(terminal, size);
  return tcsetattr(terminal->device, TCSANOW, &modes);
}

void terminal_resize(const struct terminal *terminal, struct terminal_size size) {
  ioctl(terminal->control, TIOCSWINSZ, &(struct winsize){.ws_row = (unsigned short)size.rows, .ws_col = (unsigned short)size.columns});
}

void terminal_ask_redraw(const struct terminal *terminal) {
  /* The terminal goes on naming a foreground group that has ended, so the group must still be in the terminal's session. */
  pid_t group = tcgetpgrp(terminal->control), session = group > 1 ? getsid(group) : -1;
  if (session > 0 && session == tcgetsid(terminal->control)) kill(-group, SIGWINCH);
}

size_t terminal_line_limit(const struct terminal *terminal) {
  struct termios modes;
  return tcgetattr(terminal->control, &modes) == 0 && (modes.c_lflag & ICANON) ? LINE_LIMIT : 0;
}

size_t terminal_eof_keys(const struct terminal *terminal, bool in_mid_line, char keys[MAX_EOF_KEYS]) {
  struct termios modes;
  keys[0] = keys[1] = tcgetattr(terminal->control, &modes) == 0 && modes.c_cc[VEOF] != _POSIX_VDISABLE ? (char)modes.c_cc[VEOF] : '\4';
  /* In the middle of a line, the first EOF key only hands that line over. */
  return in_mid_line && terminal_line_limit(terminal) > 0 ? 2 : 1;
}

bool terminal_has_output(const struct terminal *terminal) { return stream_has_input(terminal->control); }
