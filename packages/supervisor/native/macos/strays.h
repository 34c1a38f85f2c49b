#ifndef LIFESIGN_MACOS_STRAYS_H
#define LIFESIGN_MACOS_STRAYS_H

#include "macos/members.h"

/* Lists in the file tree/members those that have lost their parent or left the command's session, which no other process could find. */
void strays_save(const struct members *members);

#endif
