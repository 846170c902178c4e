#include "bfs/state_set.h"

#include "base/memory.h"
#include "base/random.h"

#include <string.h>

enum { FEWEST_SLOTS = 256, POLL_BOARDS = 1 << 14, MOST_BOARDS = 1 << 29 };

uint32_t boards_that_fit(size_t words, uint64_t bytes)
{
    /* The records grow by half. Just as the slots double, there are six for each board. */
    uint64_t count = bytes / (sizeof(uint32_t) * ((words + 1) * 3 / 2 + 7));
    return count < MOST_BOARDS ? (uint32_t)count : MOST_BOARDS;
}

static size_t first_slot(const struct boards *boards, const uint32_t *board)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < boards->words; i++)
        hash = ((hash << 29 | hash >> 35) ^ board[i]) * 0x9e3779b97f4a7c15U;
    return (size_t)random_mix(hash) & (boards->slot_count - 1);
}

/* The board's slot, or the empty one that it would take. */
static uint32_t *slot_of(const struct boards *boards, const uint32_t *board)
{
    size_t slot = first_slot(boards, board);
    while (boards->slots[slot] != 0 && memcmp(boards_at(boards, boards->slots[slot] - 1), board,
                                              boards->words * sizeof *board) != 0)
        slot = (slot + 1) & (boards->slot_count - 1);
    return &boards->slots[slot];
}

static fifteen_status spread(struct boards *boards, size_t slot_count, const struct budget *budget)
{
    struct boards wider = *boards;
    wider.slot_count = slot_count;
    wider.slots = memory_allocate(boards->context, slot_count, sizeof *wider.slots);
    fifteen_status status = wider.slots ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;
    for (uint32_t number = 0; status == FIFTEEN_OK && number < boards->count;) {
        size_t slot = first_slot(&wider, boards_at(boards, number));
        while (wider.slots[slot] != 0)
            slot = (slot + 1) & (slot_count - 1);
        wider.slots[slot] = ++number;
        if (number % POLL_BOARDS == 0)
            status = budget_poll(budget);
    }
    memory_free(boards->context, status == FIFTEEN_OK ? boards->slots : wider.slots);
    if (status == FIFTEEN_OK)
        *boards = wider;
    return status;
}

fifteen_status boards_reserve(struct boards *boards, size_t extra, const struct budget *budget)
{
    size_t needed = boards->count + extra;
    uint32_t *records = memory_reserve(boards->context, boards->records, &boards->capacity, needed,
                                       (boards->words + 1) * sizeof *records);
    if (!records)
        return FIFTEEN_NO_MEMORY;
    boards->records = records;
    size_t slot_count = boards->slots ? boards->slot_count : FEWEST_SLOTS;
    while (slot_count < 2 * needed)
        slot_count *= 2;
    return slot_count == boards->slot_count ? FIFTEEN_OK : spread(boards, slot_count, budget);
}

void boards_free(struct boards *boards)
{
    memory_free(boards->context, boards->records);
    memory_free(boards->context, boards->slots);
    *boards = (struct boards){.context = boards->context, .words = boards->words};
}

uint32_t boards_find(const struct boards *boards, const uint32_t *board)
{
    return *slot_of(boards, board) - 1;
}

uint32_t boards_find_or_add(struct boards *boards, const uint32_t *board, uint32_t note)
{
    uint32_t *slot = slot_of(boards, board);
    if (*slot != 0)
        return *slot - 1;
    memcpy(boards_at(boards, boards->count), board, boards->words * sizeof *board);
    *boards_note(boards, boards->count) = note;
    *slot = ++boards->count;
    return NO_BOARD;
}
