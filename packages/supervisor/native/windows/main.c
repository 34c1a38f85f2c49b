/* The keeper's program on Windows. Besides keeping a job, it does the few things that Node cannot: see docs/keeper.md. */
#include "windows/win32.h"

#include <wchar.h>

#include "shared/arguments.h"
#include "shared/keeper.h"
#include "system/starter.h"
#include "windows/ctrl_break.h"
#include "windows/job_object.h"
#include "windows/launcher.h"
#include "windows/priority.h"
#include "windows/process.h"
#include "windows/starter_link.h"
#include "windows/wide.h"

const char CAPABILITIES[] = " nice input stdin tty";

/* Runs a command in a Job Object that ends with this process, however that ends. Returns the command's exit code. */
static int run_check(int nice, const wchar_t *program, wchar_t *command_line) {
  struct process_plan plan = {
      .program = program,
      .command_line = command_line,
      .flags = priority_class_of(nice),
      .streams = {GetStdHandle(STD_INPUT_HANDLE), GetStdHandle(STD_ERROR_HANDLE), GetStdHandle(STD_ERROR_HANDLE)},
      .job_object = job_object_create(NULL),
  };
  starter_take_standard_streams();
  PROCESS_INFORMATION check;
  if (!plan.job_object || process_create(plan, &check) < 0) {
    starter_answer("errno %d\n", plan.job_object ? errno : ENOMEM);
    return 1;
  }
  DWORD code = 1;
  WaitForSingleObject(check.hProcess, INFINITE);
  GetExitCodeProcess(check.hProcess, &code);
  return (int)code;
}

int wmain(int count, wchar_t **words) {
  if (count == 3 && wcscmp(words[1], CTRL_BREAK_MODE) == 0) return ctrl_break_send(wcstoul(words[2], NULL, 10));
  if (count == 4 && wcscmp(words[1], L"--detach") == 0) return launch_program(words[2], words[3]);
  if (count == 5 && wcscmp(words[1], L"--check") == 0) return run_check(_wtoi(words[2]), words[3], words[4]);

  bool is_launched = count > 2 && wcscmp(words[count - 2], LAUNCHER_FLAG) == 0;
  if (is_launched && !starter_connect(words[count - 1])) return 1;
  if (is_launched) count -= 2;
  char **texts = calloc((size_t)count + 1, sizeof *texts);
  for (int i = 0; i < count; i++) {
    if (!texts || !(texts[i] = wide_to_utf8(words[i]))) return 1;
  }
  /* Wrong arguments are refused by the process whose exit code the starter sees. */
  struct arguments arguments;
  return is_launched || !arguments_parse(&arguments, count, texts) ? keeper_main(count, texts) : launch_keeper();
}
