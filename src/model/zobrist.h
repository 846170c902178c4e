/* Zobrist hashing: a board's hash is the exclusive or of a key for each tile and its cell, so a
 * slide changes it by two keys. Identical tiles share keys. */
#ifndef FIFTEEN_MODEL_ZOBRIST_H
#define FIFTEEN_MODEL_ZOBRIST_H

#include "base/random.h"
#include "model/moves.h"

static inline uint64_t zobrist_key(uint32_t tile, uint32_t cell)
{
    return random_mix((uint64_t)tile << 32 | cell);
}

static inline uint64_t zobrist_slide(uint32_t tile, struct slide slide)
{
    return zobrist_key(tile, slide.from) ^ zobrist_key(tile, slide.to);
}

#endif
