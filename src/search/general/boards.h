/* A set of packed boards, numbered in the order in which they came, each with a note. */
#ifndef FIFTEEN_SEARCH_GENERAL_BOARDS_H
#define FIFTEEN_SEARCH_GENERAL_BOARDS_H

#include "base/watch.h"

#define NO_BOARD UINT32_MAX

/* Start one zeroed, but for the first two fields. */
struct boards {
    const fifteen_context *context;
    size_t words; /* In a board. */
    uint32_t count;
    uint32_t *records; /* Each is a board and then its note. */
    size_t capacity;
    uint32_t *slots; /* A hash table of board numbers, plus one. */
    size_t slot_count;
};

/* How many boards of this many words the memory is enough for. */
uint32_t boards_that_fit(size_t words, uint64_t bytes);

/* Makes room for more. That may move the records, and take long. Returns a bare status. */
fifteen_status boards_reserve(struct boards *boards, size_t extra, const struct watch *watch);
void boards_free(struct boards *boards);

/* The board's number, or NO_BOARD. */
uint32_t boards_find(const struct boards *boards, const uint32_t *board);

/* The same, but a board that is not there is added, with this note, in room reserved for it. */
uint32_t boards_find_or_add(struct boards *boards, const uint32_t *board, uint32_t note);

static inline uint32_t *boards_at(const struct boards *boards, uint32_t number)
{
    return boards->records + number * (boards->words + 1);
}

static inline uint32_t *boards_note(const struct boards *boards, uint32_t number)
{
    return boards_at(boards, number) + boards->words;
}

#endif
