/* Numbers and strings as bytes that mean the same on every machine.
 *
 * A number is written seven bits to a byte, lowest first, and the top bit says that more follow. A
 * string is its length and then its bytes. */
#ifndef FIFTEEN_BASE_VARINT_H
#define FIFTEEN_BASE_VARINT_H

#include "base/text.h"
#include "platform/files.h"

void varint_write(struct text *packed, uint64_t number);
void pack_string(struct text *packed, const void *bytes, size_t length);
/* As a whole number of millionths. */
void pack_real(struct text *packed, double real);

/* Any bytes may be unpacked. A fault is remembered in `failed`, and from then on all is zero. */
struct unpacker {
    const uint8_t *bytes;
    size_t left;
    bool failed;
};

static inline struct unpacker unpacker_of(struct span span)
{
    return (struct unpacker){.bytes = span.bytes, .left = span.length};
}

/* Each is at fault if it exceeds `most`. */
uint64_t varint_read(struct unpacker *unpacker, uint64_t most);
struct span unpack_string(struct unpacker *unpacker, size_t most);
double unpack_real(struct unpacker *unpacker);

/* A number of things to come, which cannot be more than the bytes that are left. */
static inline size_t unpack_count(struct unpacker *unpacker)
{
    return (size_t)varint_read(unpacker, unpacker->left);
}

/* Whether all was read, and without a fault. */
static inline bool unpacked_whole(const struct unpacker *unpacker)
{
    return !unpacker->failed && unpacker->left == 0;
}

#endif
