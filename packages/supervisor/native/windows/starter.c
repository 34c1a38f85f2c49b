#include "windows/win32.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "shared/text.h"
#include "system/starter.h"
#include "windows/detach.h"
#include "windows/starter_link.h"

enum { MAX_ANSWER_BYTES = 1000 };

/* The launcher's standard streams or, in the keeper, both its pipe to the launcher. */
static HANDLE input, output;

static HANDLE take_standard(DWORD which) {
  HANDLE handle = GetStdHandle(which);
  SetStdHandle(which, NULL);
  return handle;
}

void starter_take_standard_streams(void) {
  input = take_standard(STD_INPUT_HANDLE);
  output = take_standard(STD_OUTPUT_HANDLE);
}

bool starter_connect(const wchar_t *pipe_name) {
  input = output = CreateFileW(pipe_name, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING, SECURITY_SQOS_PRESENT | SECURITY_ANONYMOUS, NULL);
  return input != INVALID_HANDLE_VALUE;
}

/* The launcher passes on no handle. */
void starter_drop_inheritance(void) {}

/* The starter knows only the PID of the launcher. */
const char *starter_facts(void) {
  static char buffer[32];
  struct text text = TEXT_IN(buffer);
  text_add(&text, " pid=%d%s", (int)GetCurrentProcessId(), is_in_job_object() ? " confined" : "");
  return buffer;
}

void starter_answer(const char *format, ...) {
  char line[MAX_ANSWER_BYTES];
  va_list values;
  va_start(values, format);
  vsnprintf(line, sizeof line, format, values);
  va_end(values);
  DWORD count;
  WriteFile(output, line, (DWORD)strlen(line), &count, NULL);
}

void starter_await_release(void) {
  char ignored;
  DWORD count;
  ReadFile(input, &ignored, 1, &count, NULL);
}

void starter_disconnect(void) { CloseHandle(output); }
