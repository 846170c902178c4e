/* Varints (unsigned LEB128): numbers and strings as bytes that mean the same on every machine.
 *
 * A number is written seven bits to a byte, lowest first, and the top bit says that more follow. A
 * string is its length and then its bytes. */
#ifndef FIFTEEN_BASE_VARINT_H
#define FIFTEEN_BASE_VARINT_H

#include "base/text.h"
#include "platform/files.h"

void varint_write(struct text *out, uint64_t number);
void varint_write_string(struct text *out, const void *bytes, size_t length);
/* As a whole number of millionths. */
void varint_write_real(struct text *out, double real);

/* Safe on any bytes. An error is remembered in `failed`, and every later read gives zero. */
struct varint_reader {
    const uint8_t *bytes;
    size_t left;
    bool failed;
};

static inline struct varint_reader varint_reader_of(struct span span)
{
    return (struct varint_reader){.bytes = span.bytes, .left = span.length};
}

/* It is an error if the number, or the string's length, exceeds `most`. */
uint64_t varint_read(struct varint_reader *reader, uint64_t most);
struct span varint_read_string(struct varint_reader *reader, size_t most);
double varint_read_real(struct varint_reader *reader);

/* Reads the length of a list that follows, which cannot be more than the bytes that are left. */
static inline size_t varint_read_count(struct varint_reader *reader)
{
    return (size_t)varint_read(reader, reader->left);
}

/* Whether every byte was read, with no error. */
static inline bool varint_reader_is_done(const struct varint_reader *reader)
{
    return !reader->failed && reader->left == 0;
}

#endif
