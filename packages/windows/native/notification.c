/*
 * A notification belongs to an icon in the taskbar's notification area, and goes when that does. Windows 10 and later
 * show it as a toast. Unlike a toast of an app's own, it needs no entry in the registry or the Start menu.
 */
#include "verbs.h"

#include <shellapi.h>

/* Windows shows a notification for five seconds, unless the user has chosen otherwise. */
#define SHOWN_MS 6000
#define ICON_MESSAGE WM_APP

static LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM first, LPARAM event) {
  if (message == WM_TIMER || (message == ICON_MESSAGE && (event == NIN_BALLOONTIMEOUT || event == NIN_BALLOONUSERCLICK)))
    PostQuitMessage(0);
  return DefWindowProcW(window, message, first, event);
}

DWORD show_notification(const wchar_t *title, const wchar_t *text) {
  WNDCLASSW kind = {.lpfnWndProc = on_message, .hInstance = GetModuleHandleW(NULL), .lpszClassName = L"lifesign"};
  RegisterClassW(&kind);
  /* It only receives messages, and is never shown. */
  HWND window = CreateWindowExW(0, kind.lpszClassName, L"", 0, 0, 0, 0, 0, HWND_MESSAGE, NULL, kind.hInstance, NULL);
  NOTIFYICONDATAW icon = {
      .cbSize = sizeof icon,
      .hWnd = window,
      .uFlags = NIF_ICON | NIF_TIP | NIF_MESSAGE | NIF_INFO,
      .uCallbackMessage = ICON_MESSAGE,
      .hIcon = LoadIcon(NULL, IDI_INFORMATION),
      .szTip = L"lifesign",
      .dwInfoFlags = NIIF_INFO,
  };
  lstrcpynW(icon.szInfoTitle, title, ARRAYSIZE(icon.szInfoTitle));
  /* Without text, nothing would be shown. */
  lstrcpynW(icon.szInfo, *text ? text : L" ", ARRAYSIZE(icon.szInfo));
  /* This fails where there is no taskbar, as over SSH, and gives no cause. */
  if (!window || !Shell_NotifyIconW(NIM_ADD, &icon)) return ERROR_NOT_SUPPORTED;

  SetTimer(window, 1, SHOWN_MS, NULL);
  for (MSG message; GetMessageW(&message, NULL, 0, 0) > 0;) DispatchMessageW(&message);
  Shell_NotifyIconW(NIM_DELETE, &icon);
  return ERROR_SUCCESS;
}
