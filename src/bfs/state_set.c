#include "bfs/state_set.h"

#include "base/memory.h"
#include "base/random.h"

#include <string.h>

enum { FEWEST_SLOTS = 256, POLL_BOARDS = 1 << 14, MOST_BOARDS = 1 << 29 };

uint32_t state_set_capacity(size_t words, uint64_t bytes)
{
    /* The records grow by half. Just as the slots double, there are six for each board. */
    uint64_t count = bytes / (sizeof(uint32_t) * ((words + 1) * 3 / 2 + 7));
    return count < MOST_BOARDS ? (uint32_t)count : MOST_BOARDS;
}

static size_t first_slot(const struct state_set *set, const uint32_t *board)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < set->words; i++)
        hash = ((hash << 29 | hash >> 35) ^ board[i]) * 0x9e3779b97f4a7c15U;
    return (size_t)random_mix(hash) & (set->slot_count - 1);
}

/* The board's slot, or the empty one that it would take. */
static uint32_t *slot_of(const struct state_set *set, const uint32_t *board)
{
    size_t slot = first_slot(set, board);
    while (set->slots[slot] != 0 &&
           memcmp(state_set_at(set, set->slots[slot] - 1), board, set->words * sizeof *board) != 0)
        slot = (slot + 1) & (set->slot_count - 1);
    return &set->slots[slot];
}

static fifteen_status spread(struct state_set *set, size_t slot_count, const struct budget *budget)
{
    struct state_set wider = *set;
    wider.slot_count = slot_count;
    wider.slots = memory_allocate(set->context, slot_count, sizeof *wider.slots);
    fifteen_status status = wider.slots ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;
    for (uint32_t number = 0; status == FIFTEEN_OK && number < set->count;) {
        size_t slot = first_slot(&wider, state_set_at(set, number));
        while (wider.slots[slot] != 0)
            slot = (slot + 1) & (slot_count - 1);
        wider.slots[slot] = ++number;
        if (number % POLL_BOARDS == 0)
            status = budget_poll(budget);
    }
    memory_free(set->context, status == FIFTEEN_OK ? set->slots : wider.slots);
    if (status == FIFTEEN_OK)
        *set = wider;
    return status;
}

fifteen_status state_set_reserve(struct state_set *set, size_t extra, const struct budget *budget)
{
    size_t needed = set->count + extra;
    uint32_t *records = memory_reserve(set->context, set->records, &set->capacity, needed,
                                       (set->words + 1) * sizeof *records);
    if (!records)
        return FIFTEEN_NO_MEMORY;
    set->records = records;
    size_t slot_count = set->slots ? set->slot_count : FEWEST_SLOTS;
    while (slot_count < 2 * needed)
        slot_count *= 2;
    return slot_count == set->slot_count ? FIFTEEN_OK : spread(set, slot_count, budget);
}

void state_set_free(struct state_set *set)
{
    memory_free(set->context, set->records);
    memory_free(set->context, set->slots);
    *set = (struct state_set){.context = set->context, .words = set->words};
}

uint32_t state_set_find(const struct state_set *set, const uint32_t *board)
{
    return *slot_of(set, board) - 1;
}

uint32_t state_set_find_or_add(struct state_set *set, const uint32_t *board, uint32_t note)
{
    uint32_t *slot = slot_of(set, board);
    if (*slot != 0)
        return *slot - 1;
    memcpy(state_set_at(set, set->count), board, set->words * sizeof *board);
    *state_set_note(set, set->count) = note;
    *slot = ++set->count;
    return NO_BOARD;
}

uint64_t state_set_bytes(const struct state_set *set)
{
    return ((uint64_t)set->capacity * (set->words + 1) + set->slot_count) * sizeof(uint32_t);
}
