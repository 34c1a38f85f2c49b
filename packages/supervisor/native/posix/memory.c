#include "system/memory.h"

#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

void memory_return_large_blocks(void) {
#ifdef __GLIBC__
  /* Other C libraries do so by themselves. glibc stops once it has seen such a block freed. */
  mallopt(M_MMAP_THRESHOLD, 64 << 10);
#endif
}
