#include "solve/checkpoint/format.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { VERSION = 1 };

uint64_t checkpoint_hash(struct span bytes, uint64_t seed)
{
    return bytes.bytes ? XXH3_64bits_withSeed(bytes.bytes, bytes.length, seed) : seed;
}

static void checksum_of(struct span bytes, uint8_t checksum[CHECKPOINT_CHECKSUM_BYTES])
{
    uint64_t hash = checkpoint_hash(bytes, 0);
    for (unsigned i = 0; i < CHECKPOINT_CHECKSUM_BYTES; i++)
        checksum[i] = (uint8_t)(hash >> 8 * i);
}

void checkpoint_seal(struct text *packed)
{
    uint8_t checksum[CHECKPOINT_CHECKSUM_BYTES];
    checksum_of((struct span){packed->bytes, packed->length}, checksum);
    text_append(packed, (const char *)checksum, sizeof checksum);
}

void checkpoint_compose(struct text *packed, const uint64_t terms[TERMS],
                        const struct span *standings)
{
    text_append(packed, CHECKPOINT_MAGIC, CHECKPOINT_MAGIC_BYTES);
    varint_write(packed, VERSION);
    for (enum term term = 0; term < TERMS; term++)
        varint_write(packed, terms[term]);
    for (size_t i = 0; i < terms[TERM_BOARD_COUNT]; i++)
        varint_write_string(packed, standings[i].bytes, standings[i].length);
    checkpoint_seal(packed);
}

static bool is_sealed(struct span bytes)
{
    if (bytes.length < CHECKPOINT_MAGIC_BYTES + CHECKPOINT_CHECKSUM_BYTES)
        return false;
    uint8_t checksum[CHECKPOINT_CHECKSUM_BYTES];
    bytes.length -= sizeof checksum;
    checksum_of(bytes, checksum);
    return memcmp((const uint8_t *)bytes.bytes + bytes.length, checksum, sizeof checksum) == 0;
}

fifteen_status checkpoint_parse(struct span bytes, uint64_t terms[TERMS],
                                standing_function on_standing, void *user, const char **fault)
{
    *fault = bytes.length == 0 ? "is empty, and so no checkpoint" : "is not a checkpoint";
    if (bytes.length < CHECKPOINT_MAGIC_BYTES ||
        memcmp(bytes.bytes, CHECKPOINT_MAGIC, CHECKPOINT_MAGIC_BYTES) != 0)
        return FIFTEEN_BAD_INPUT;
    *fault = "is a checkpoint that is damaged or cut short";
    if (!is_sealed(bytes))
        return FIFTEEN_BAD_INPUT;
    struct varint_reader unpacker = {
        .bytes = (const uint8_t *)bytes.bytes + CHECKPOINT_MAGIC_BYTES,
        .left = bytes.length - CHECKPOINT_MAGIC_BYTES - CHECKPOINT_CHECKSUM_BYTES,
    };
    if (varint_read(&unpacker, UINT64_MAX) != VERSION) {
        *fault = "is a checkpoint from a later version of fifteen";
        return FIFTEEN_BAD_INPUT;
    }
    for (enum term term = 0; term < TERMS; term++)
        terms[term] = varint_read(&unpacker, UINT64_MAX);
    for (size_t i = 0; i < terms[TERM_BOARD_COUNT] && !unpacker.failed; i++) {
        struct span standing = varint_read_string(&unpacker, SIZE_MAX);
        fifteen_status status = standing.length > 0 ? on_standing(user, i, standing) : FIFTEEN_OK;
        if (status != FIFTEEN_OK)
            return status;
    }
    return varint_reader_is_done(&unpacker) ? FIFTEEN_OK : FIFTEEN_BAD_INPUT;
}
