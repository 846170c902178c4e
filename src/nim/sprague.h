/* Subtraction and octal games, by the Sprague-Grundy theorem: a heap plays as a Nim heap of its
 * Grundy value. */
#ifndef FIFTEEN_NIM_SPRAGUE_H
#define FIFTEEN_NIM_SPRAGUE_H

#include "base/big.h"
#include "nim/grundy.h"

/* For a heap that has been reached: a size in 63 bits that plays alike, as far as any list of moves
 * can go. It is the size itself unless that is huge. Returns false if memory ran out. */
bool sprague_stand_in(const struct grundy *grundy, const struct big *size, uint64_t *stand_in);

#endif
