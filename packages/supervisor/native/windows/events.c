#include "windows/win32.h"

#include "system/clock.h"
#include "system/events.h"
#include "system/files.h"
#include "system/sockets.h"
#include "windows/errors.h"
#include "windows/job_object.h"
#include "windows/port.h"
#include "windows/streams.h"

/* A job that starts processes without pause must not keep the keeper from its output. */
enum { PACKETS_A_TURN = 256 };

static int lifeline = -1;
static volatile LONG told_to_end;

/* A service is told when any user signs out, and is not itself ended by that. */
static bool is_service(void) {
  DWORD session;
  return ProcessIdToSessionId(GetCurrentProcessId(), &session) && session == 0;
}

/* Runs on a thread of its own. */
static BOOL WINAPI handle_console_event(DWORD event) {
  /* The keeper shares a console with its job, and so gets the keys that are meant for that. */
  if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT || (event == CTRL_LOGOFF_EVENT && is_service())) return TRUE;
  InterlockedExchange(&told_to_end, 1);
  port_wake();
  /* Windows ends the process as soon as this returns, and otherwise allows it some seconds. */
  Sleep(INFINITE);
  return TRUE;
}

int events_catch_signals(void) {
  /* A detached process ignores Ctrl-C, and the command would inherit that. */
  return port_handle() && SetConsoleCtrlHandler(handle_console_event, TRUE) && SetConsoleCtrlHandler(NULL, FALSE) ? 0 : fail_with_last_error();
}

int events_create_lifeline(void) { return (lifeline = socket_listen("lifeline")) < 0 ? -1 : 0; }

static DWORD timeout_until(int64_t deadline) {
  if (deadline == NEVER) return INFINITE;
  int64_t left = deadline - monotonic_ms();
  return left <= 0 ? 0 : left < INT32_MAX ? (DWORD)left : INT32_MAX;
}

/* Waits for the port's first packet, and takes those behind it too. Returns true if one was not from a pipe. */
static bool take_packets(DWORD timeout) {
  bool tree_changed = false, woken = false;
  for (int turn = 0; turn < PACKETS_A_TURN; turn++) {
    DWORD count;
    ULONG_PTR key;
    OVERLAPPED *overlapped;
    bool succeeded = GetQueuedCompletionStatus(port_handle(), &count, &key, &overlapped, turn == 0 ? timeout : 0);
    if (!succeeded && !overlapped) break;
    if (key == FROM_PIPE) stream_finish_operation(overlapped, succeeded);
    tree_changed |= key == FROM_JOB_OBJECT;
    woken |= key == FROM_THREAD;
  }
  if (tree_changed) job_object_save_members();
  return tree_changed || woken;
}

/* Fills in which streams are ready, and returns whether any is. The others will report to the port. */
static bool find_ready(struct watch *watches, size_t count) {
  bool any = false;
  for (struct watch *watch = watches; watch < watches + count; watch++) {
    struct descriptor *stream = watch->stream < 0 ? NULL : descriptor_of(watch->stream);
    watch->readable = stream && watch->wants_read && stream_await_readable(stream);
    watch->writable = stream && watch->wants_write && !stream->writing.pending;
    any |= watch->readable || watch->writable;
  }
  return any;
}

static bool has_caller(void) { return stream_await_readable(descriptor_of(lifeline)); }

bool events_wait(struct watch *watches, size_t count, int64_t deadline) {
  bool is_ready = find_ready(watches, count) || has_caller();
  bool has_event = take_packets(is_ready ? 0 : timeout_until(deadline));
  find_ready(watches, count);
  return has_event || has_caller();
}

bool events_told_to_end(void) { return told_to_end; }

/* Opening the lifeline is the whole message, so a caller never has to wait for the keeper. */
struct events events_take(void) {
  int caller = socket_accept(lifeline);
  if (caller >= 0) file_close(caller);
  /* The caller stays connected and would wake the keeper again at once. */
  if (caller == CANNOT_ACCEPT) Sleep(10);
  return (struct events){.lifeline_written = caller != NO_CALLER};
}
