#include "requests.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "files.h"

static const char NO_REQUEST[] = "               \n";
static const int CAUGHT[] = {SIGCHLD, SIGTERM, SIGINT, SIGUSR2};
/* A hangup, a dead starter or a file size limit must not end the keeper. */
static const int IGNORED[] = {SIGHUP, SIGPIPE, SIGXFSZ, SIGUSR1};

#define COUNT(array) (sizeof(array) / sizeof *(array))

int lifeline_create(void) {
  if (write_file("request", NO_REQUEST, strlen(NO_REQUEST)) < 0 || mkfifo("lifeline", 0600) < 0) return -1;
  /* Opened for writing too, so that it never reports an end when a caller closes its side. */
  return open("lifeline", O_RDWR | O_NONBLOCK | O_CLOEXEC);
}

int64_t requested_grace(void) {
  char text[sizeof NO_REQUEST + 1];
  if (read_text("request", text, sizeof text) != (ssize_t)strlen(NO_REQUEST) || strncmp(text, "stop ", 5) != 0) return -1;
  return strspn(text + 5, "0123456789") == 10 && text[15] == '\n' ? strtoll(text + 5, NULL, 10) : -1;
}

/* A handler has no other way to find it. */
static int signal_pipe[2];

static void forward(int number) {
  int error = errno;
  unsigned char byte = (unsigned char)number;
  if (write(signal_pipe[1], &byte, 1) < 0) {
    /* The pipe is full, so the keeper will wake anyway. */
  }
  errno = error;
}

static void handle(const int *numbers, size_t count, void (*handler)(int)) {
  struct sigaction action = {.sa_flags = SA_RESTART | SA_NOCLDSTOP};
  action.sa_handler = handler;
  sigemptyset(&action.sa_mask);
  for (size_t i = 0; i < count; i++) sigaction(numbers[i], &action, NULL);
}

int signals_listen(void) {
  if (make_pipe(signal_pipe) < 0) return -1;
  for (int end = 0; end < 2; end++) fcntl(signal_pipe[end], F_SETFL, O_NONBLOCK);
  handle(CAUGHT, COUNT(CAUGHT), forward);
  handle(IGNORED, COUNT(IGNORED), SIG_IGN);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  return signal_pipe[0];
}

void signals_restore(void) {
  handle(CAUGHT, COUNT(CAUGHT), SIG_DFL);
  handle(IGNORED, COUNT(IGNORED), SIG_DFL);
}
