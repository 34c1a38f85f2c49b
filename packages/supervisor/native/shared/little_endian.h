/* Integers in the keeper's binary formats, which are all little-endian. */
#ifndef LIFESIGN_LITTLE_ENDIAN_H
#define LIFESIGN_LITTLE_ENDIAN_H

#include <stdint.h>

static inline void put_le(unsigned char *at, uint64_t value, int bytes) {
  for (int i = 0; i < bytes; i++) at[i] = (unsigned char)(value >> (8 * i));
}

static inline uint64_t get_le(const unsigned char *at, int bytes) {
  uint64_t value = 0;
  for (int i = 0; i < bytes; i++) value |= (uint64_t)at[i] << (8 * i);
  return value;
}

#endif
