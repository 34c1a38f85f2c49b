#include "system/memory.h"

/* Windows's heap does so by itself. */
void memory_return_large_blocks(void) {}
