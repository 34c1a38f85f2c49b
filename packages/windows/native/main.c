/*
 * What Node cannot ask of Windows:
 *   lifesign-windows make-private FOLDER   creates a folder that only this user can open
 *   lifesign-windows access PATH           prints {"ownedByUser": …, "isPrivate": …}
 *   lifesign-windows notify TITLE TEXT     shows a notification, and ends when it has gone
 * The exit code is 0, or Windows's code for the error.
 */
#include <stdio.h>
#include <wchar.h>

#include "verbs.h"

int wmain(int argc, wchar_t **argv) {
  if (argc == 3 && wcscmp(argv[1], L"make-private") == 0) return (int)make_private_folder(argv[2]);
  if (argc == 3 && wcscmp(argv[1], L"access") == 0) return (int)print_access(argv[2]);
  if (argc == 4 && wcscmp(argv[1], L"notify") == 0) return (int)show_notification(argv[2], argv[3]);
  fputs("usage: lifesign-windows make-private FOLDER | access PATH | notify TITLE TEXT\n", stderr);
  return ERROR_BAD_ARGUMENTS;
}
