/* Starts the command in the file "launch", so that it never runs unrecorded. */
#ifndef LIFESIGN_LAUNCH_H
#define LIFESIGN_LAUNCH_H

#include <stdbool.h>

#include "report.h"

/* On success, `output` holds the pipes of stdout and stderr. On failure, the report says why. */
bool launch(struct report *report, int output[2]);

#endif
