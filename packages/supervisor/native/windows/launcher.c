#include "windows/launcher.h"

#include "system/starter.h"
#include "windows/access.h"
#include "windows/detach.h"
#include "windows/errors.h"
#include "windows/pipes.h"
#include "windows/starter_link.h"
#include "windows/wide.h"

enum { PIPE_BYTES = 4096 };

static int answer_failure(void) {
  starter_answer("error it cannot start a detached process (errno %d)\n", errno);
  return 1;
}

/* Ends the wait for a keeper that has died without connecting. */
static void CALLBACK connect_in_its_place(void *pipe_name, BOOLEAN timed_out) {
  (void)timed_out;
  HANDLE pipe = CreateFileW(pipe_name, GENERIC_READ, 0, NULL, OPEN_EXISTING, 0, NULL);
  if (pipe != INVALID_HANDLE_VALUE) CloseHandle(pipe);
}

int launch_keeper(void) {
  starter_take_standard_streams();
  wchar_t *name = pipe_new_name(), *suffix = name ? wide_join(L" " LAUNCHER_FLAG L" ", name) : NULL;
  struct process_plan plan = {.program = process_own_program(), .command_line = suffix ? wide_join(GetCommandLineW(), suffix) : NULL};
  SECURITY_ATTRIBUTES *access = access_for_user_only();
  if (!plan.command_line || !access) return answer_failure();
  HANDLE pipe = CreateNamedPipeW(name, PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_REJECT_REMOTE_CLIENTS, 1, PIPE_BYTES, PIPE_BYTES, 0, access), watch;
  PROCESS_INFORMATION keeper;
  if ((pipe == INVALID_HANDLE_VALUE ? fail_with_last_error() : detach(plan, &keeper)) != 0) return answer_failure();
  RegisterWaitForSingleObject(&watch, keeper.hProcess, connect_in_its_place, name, INFINITE, WT_EXECUTEONLYONCE);
  ConnectNamedPipe(pipe, NULL);

  char answer[PIPE_BYTES];
  DWORD count;
  if (!ReadFile(pipe, answer, sizeof answer, &count, NULL)) return 1;
  starter_answer("%.*s", (int)count, answer);
  starter_await_release();
  /* One byte releases the keeper, which closes the pipe once its report is ready to read. */
  if (WriteFile(pipe, "", 1, &count, NULL)) ReadFile(pipe, answer, 1, &count, NULL);
  return 0;
}

int launch_program(const wchar_t *program, wchar_t *command_line) {
  struct process_plan plan = {
      .program = program,
      .command_line = command_line,
      .streams = {NULL, GetStdHandle(STD_OUTPUT_HANDLE), GetStdHandle(STD_ERROR_HANDLE)},
  };
  starter_take_standard_streams();
  /* The program gets an input of its own, since a read that waits on a shared handle blocks every other call on it. */
  HANDLE held;
  PROCESS_INFORMATION process;
  if ((CreatePipe(&plan.streams[0], &held, NULL, 0) ? detach(plan, &process) : fail_with_last_error()) != 0) return answer_failure();
  starter_disconnect();
  starter_await_release();
  return 0;
}
