#include "windows/pipes.h"

#include "system/files.h"
#include "windows/access.h"
#include "windows/descriptors.h"
#include "windows/errors.h"
#include "windows/port.h"
#include "windows/wide.h"

enum { PIPE_BYTES = 64 << 10, RANDOM_DIGITS = 32 };

wchar_t *pipe_new_name(void) {
  wchar_t digits[RANDOM_DIGITS + 1] = {0};
  for (int i = 0; i < RANDOM_DIGITS; i++) {
    unsigned int random;
    if (rand_s(&random) != 0) return NULL;
    digits[i] = L"0123456789abcdef"[random % 16];
  }
  return wide_join(L"\\\\.\\pipe\\lifesign-", digits);
}

HANDLE pipe_create_instance(const wchar_t *name, DWORD mode) {
  SECURITY_ATTRIBUTES *access = access_for_user_only();
  if (!name || !access || !port_handle()) return INVALID_HANDLE_VALUE;
  DWORD kind = PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS;
  HANDLE pipe = CreateNamedPipeW(name, mode | FILE_FLAG_OVERLAPPED, kind, PIPE_UNLIMITED_INSTANCES, PIPE_BYTES, PIPE_BYTES, 0, access);
  if (pipe == INVALID_HANDLE_VALUE) return pipe;
  /* Only a call that returns ERROR_IO_PENDING is then followed by a packet. */
  if (CreateIoCompletionPort(pipe, port_handle(), FROM_PIPE, 0) && SetFileCompletionNotificationModes(pipe, FILE_SKIP_COMPLETION_PORT_ON_SUCCESS)) return pipe;
  CloseHandle(pipe);
  return INVALID_HANDLE_VALUE;
}

int pipe_create(DWORD direction, HANDLE *other_end) {
  wchar_t *name = pipe_new_name();
  int own_end = descriptor_add(pipe_create_instance(name, direction | FILE_FLAG_FIRST_PIPE_INSTANCE));
  /* Programs query and set the mode of their standard streams, which takes the rights to the attributes. */
  DWORD rights = direction == PIPE_ACCESS_INBOUND ? GENERIC_WRITE | FILE_READ_ATTRIBUTES : GENERIC_READ | FILE_WRITE_ATTRIBUTES;
  if (own_end >= 0 && (*other_end = CreateFileW(name, rights, 0, NULL, OPEN_EXISTING, 0, NULL)) == INVALID_HANDLE_VALUE) {
    fail_with_last_error();
    file_close(own_end);
    own_end = -1;
  }
  free(name);
  return own_end;
}

int input_pipe_create(int ends[2]) {
  HANDLE for_command;
  if ((ends[1] = pipe_create(PIPE_ACCESS_OUTBOUND, &for_command)) < 0) return -1;
  return (ends[0] = descriptor_add(for_command)) < 0 ? -1 : 0;
}
