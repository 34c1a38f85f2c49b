#include "posix/signals.h"

#include <errno.h>
#include <signal.h>
#include <stddef.h>
#include <unistd.h>

#include "posix/descriptors.h"

static const int CAUGHT[] = {SIGCHLD, SIGTERM, SIGINT, SIGUSR2};
/* A hangup, a dead starter or a limit on file size or CPU time must not end the keeper. */
static const int IGNORED[] = {SIGHUP, SIGPIPE, SIGXFSZ, SIGXCPU, SIGUSR1};

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Global, because a signal handler takes no context. */
static int signal_pipe[2];
static volatile sig_atomic_t told_to_end;

bool signals_told_to_end(void) { return told_to_end; }

static void forward_to_pipe(int number) {
  int error = errno;
  if (number == SIGTERM || number == SIGINT) told_to_end = true;
  unsigned char byte = (unsigned char)number;
  if (write(signal_pipe[1], &byte, 1) < 0) {
    /* The pipe is full, so the keeper will wake anyway. */
  }
  errno = error;
}

static void set_handler(const int *numbers, size_t count, void (*handler)(int)) {
  struct sigaction action = {.sa_flags = SA_RESTART | SA_NOCLDSTOP};
  action.sa_handler = handler;
  sigemptyset(&action.sa_mask);
  for (size_t i = 0; i < count; i++) sigaction(numbers[i], &action, NULL);
}

int signals_catch(void) {
  if (make_pipe(signal_pipe) < 0) return -1;
  for (int end = 0; end < 2; end++) set_nonblocking(signal_pipe[end]);
  set_handler(CAUGHT, COUNT(CAUGHT), forward_to_pipe);
  set_handler(IGNORED, COUNT(IGNORED), SIG_IGN);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  return signal_pipe[0];
}

void signals_reset(void) {
  /* Every signal, since the starter may have passed some on as ignored. Numbers that the system lacks are refused harmlessly. */
  enum { LAST_SIGNAL = 64 };
  for (int number = 1; number <= LAST_SIGNAL; number++) set_handler(&number, 1, SIG_DFL);
}
