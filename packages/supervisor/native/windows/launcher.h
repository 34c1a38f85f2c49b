/*
 * Node cannot start a process outside its Job Objects, and lets it inherit handles that are none of its business. So the
 * process that Node spawns is only a launcher. It starts the real one, and stays for the handshake.
 */
#ifndef LIFESIGN_WINDOWS_LAUNCHER_H
#define LIFESIGN_WINDOWS_LAUNCHER_H

#include "windows/win32.h"

/* The launcher adds this argument, and the name of its pipe, to the keeper's command line. */
#define LAUNCHER_FLAG L"--launcher"

/* Each returns the launcher's exit code. */

/* Starts the keeper, and relays the handshake between it and the starter. */
int launch_keeper(void);

/* Starts any program with the launcher's output and error, and an input that ends when the launcher's does. */
int launch_program(const wchar_t *program, wchar_t *command_line);

#endif
