#ifndef LIFESIGN_MACOS_FAILURE_H
#define LIFESIGN_MACOS_FAILURE_H

#include "system.h"

/* What errno says about a call on a process that has just failed. */
enum answer failure(void);

#endif
