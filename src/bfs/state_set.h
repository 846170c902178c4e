/* A set of packed boards, numbered in the order in which they came, each with a note. */
#ifndef FIFTEEN_BFS_STATE_SET_H
#define FIFTEEN_BFS_STATE_SET_H

#include "base/budget.h"

#define NO_BOARD UINT32_MAX

/* A packed board has a code for each cell, 0 for a blank, in `bits` bits. That is a power of two,
 * so that no cell lies across two words. */
static inline unsigned packed_bits(uint32_t highest_code)
{
    unsigned bits = 1;
    while (bits < 32 && highest_code >> bits != 0)
        bits *= 2;
    return bits;
}

static inline size_t packed_words(uint32_t cells, unsigned bits)
{
    return (cells * bits + 31) / 32;
}

static inline uint32_t packed_code(const uint32_t *board, unsigned bits, uint32_t cell)
{
    return board[cell * bits / 32] >> cell * bits % 32 & UINT32_MAX >> (32 - bits);
}

/* Puts a code on a blank cell, or takes it off again. */
static inline void packed_toggle(uint32_t *board, unsigned bits, uint32_t cell, uint32_t code)
{
    board[cell * bits / 32] ^= code << cell * bits % 32;
}

/* Start one zeroed, but for the first two fields. */
struct state_set {
    const fifteen_context *context;
    size_t words; /* In a board. */
    uint32_t count;
    uint32_t *records; /* Each is a board and then its note. */
    size_t capacity;
    uint32_t *slots; /* A hash table of board numbers, plus one. */
    size_t slot_count;
};

/* How many boards of this many words the memory is enough for. */
uint32_t state_set_capacity(size_t words, uint64_t bytes);

/* Makes room for more. That may move the records, and take long. Returns a bare status. */
fifteen_status state_set_reserve(struct state_set *set, size_t extra, const struct budget *budget);
void state_set_free(struct state_set *set);

/* The memory that it holds now. */
uint64_t state_set_bytes(const struct state_set *set);

/* The board's number, or NO_BOARD. */
uint32_t state_set_find(const struct state_set *set, const uint32_t *board);

/* The same, but a board that is not there is added, with this note, in room reserved for it. */
uint32_t state_set_find_or_add(struct state_set *set, const uint32_t *board, uint32_t note);

static inline uint32_t *state_set_at(const struct state_set *set, uint32_t number)
{
    return set->records + number * (set->words + 1);
}

static inline uint32_t *state_set_note(const struct state_set *set, uint32_t number)
{
    return state_set_at(set, number) + set->words;
}

#endif
