#include "kernel.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Processes can be born between the call that gives the table's size and the call that copies it. */
enum { LISTING_TRIES = 8 };

struct kinfo_proc *kernel_list(size_t *count) {
  int name[] = {CTL_KERN, KERN_PROC, KERN_PROC_ALL};
  for (int try = 0; try < LISTING_TRIES; try++) {
    size_t size = 0;
    if (sysctl(name, 3, NULL, &size, NULL, 0) < 0) return NULL;
    size += size / 4;
    struct kinfo_proc *list = malloc(size);
    if (!list) return NULL;
    if (sysctl(name, 3, list, &size, NULL, 0) == 0) {
      *count = size / sizeof *list;
      return list;
    }
    free(list);
    if (errno != ENOMEM) break;
  }
  return NULL;
}

bool kernel_read(pid_t pid, struct kinfo_proc *process) {
  int name[] = {CTL_KERN, KERN_PROC, KERN_PROC_PID, pid};
  size_t size = sizeof *process;
  if (sysctl(name, 4, process, &size, NULL, 0) < 0) return false;
  /* The call succeeds for a PID that nobody has, and copies nothing. */
  if (size == 0) errno = ESRCH;
  return size > 0;
}

/* The kernel puts strings of its own for the C library after the variables. These are the ones that can come first. */
static bool is_kernels_own(const char *text) {
  static const char *const KEYS[] = {"pfz=", "stack_guard=", "malloc_entropy=", "ptr_munge=", "main_stack=", "executable_file="};
  for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++) {
    if (strncmp(text, KEYS[i], strlen(KEYS[i])) == 0) return true;
  }
  return false;
}

/* The layout is the program's path, NULs for alignment, the arguments, the variables, and the kernel's own strings. */
static void split_stack(struct stack_strings *strings, const char *at, const char *end, size_t arguments) {
  at += strlen(at);
  while (at < end && !*at) at++;
  strings->arguments = at;
  size_t last_with_text = 0;
  for (; strings->argument_count < arguments && at < end; at += strlen(at) + 1) {
    strings->argument_count++;
    if (*at) last_with_text = strings->argument_count;
  }
  strings->variables_hidden = at >= end;
  /* A program that sets its title, as Node does, fills the rest of its arguments with NULs, which are not arguments. */
  if (at < end && !*at && last_with_text == 1) strings->argument_count = 1;
  while (at < end && !*at) at++;
  strings->variables = at;
  for (; at < end && *at && !is_kernels_own(at); at += strlen(at) + 1) strings->variable_count++;
}

bool kernel_strings(pid_t pid, struct stack_strings *strings) {
  /* A buffer that is too small gets the wrong part of the stack and no error, so this one has the largest size there is. */
  int largest = 0, arguments;
  size_t size = sizeof largest;
  if (sysctl((int[]){CTL_KERN, KERN_ARGMAX}, 2, &largest, &size, NULL, 0) < 0) return false;
  size = (size_t)largest;
  *strings = (struct stack_strings){.buffer = malloc(size + 1)};
  if (!strings->buffer) return false;
  bool copied = sysctl((int[]){CTL_KERN, KERN_PROCARGS2, pid}, 3, strings->buffer, &size, NULL, 0) == 0;
  if (!copied || size <= sizeof arguments) {
    if (copied) errno = EINVAL;
    free(strings->buffer);
    strings->buffer = NULL;
    return false;
  }
  strings->buffer[size] = '\0';
  memcpy(&arguments, strings->buffer, sizeof arguments);
  split_stack(strings, strings->buffer + sizeof arguments, strings->buffer + size, (size_t)arguments);
  return true;
}
