/* The keeper's use of memory. */
#ifndef LIFESIGN_SYSTEM_MEMORY_H
#define LIFESIGN_SYSTEM_MEMORY_H

/* Makes free() hand large blocks back to the system, so that a burst of input or output leaves the keeper no bigger. */
void memory_return_large_blocks(void);

#endif
