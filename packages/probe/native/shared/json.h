/* Writes JSON to stdout, and puts the commas in. `key` is NULL for an item of an array. */
#ifndef LIFESIGN_PROBE_JSON_H
#define LIFESIGN_PROBE_JSON_H

#include <stdbool.h>
#include <stdint.h>

/* `bracket` opens or closes an array or an object. */
void json_open(const char *key, char bracket);
void json_close(char bracket);

/* NULL is written as null. Bytes that are not UTF-8 are passed on, and the reader replaces them. */
void json_text(const char *key, const char *text);

void json_number(const char *key, int64_t number);

/* A number as text, since JSON's readers keep only 53 bits. */
void json_digits(const char *key, uint64_t number);

void json_flag(const char *key, bool flag);

#endif
