/* Each verb gives ERROR_SUCCESS or Windows's code for its failure. The program then ends, so none frees its memory. */
#ifndef LIFESIGN_WINDOWS_VERBS_H
#define LIFESIGN_WINDOWS_VERBS_H

#include <windows.h>

DWORD make_private_folder(const wchar_t *path);
DWORD print_access(const wchar_t *path);
DWORD show_notification(const wchar_t *title, const wchar_t *text);

#endif
