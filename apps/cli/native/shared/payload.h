/* The payload on standard input: reading it, and handing it on to the full hook. */
#ifndef LIFESIGN_HOOK_PAYLOAD_H
#define LIFESIGN_HOOK_PAYLOAD_H

#include "shared/fields.h"

/* Reads until the input ends, stalls or grows too large to be worth recording. */
struct span payload_read(void);

/* Makes standard input give what was read once more, and then the rest. False if that failed. */
bool payload_put_back(struct span payload);

#endif
