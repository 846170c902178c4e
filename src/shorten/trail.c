#include "shorten/trail.h"

#include "base/memory.h"
#include "base/random.h"

#include <string.h>

static void toggle(struct fingerprint *fingerprint, uint32_t tile, uint32_t cell)
{
    struct random random = {(uint64_t)tile << 32 | cell};
    fingerprint->halves[0] ^= random_next(&random);
    fingerprint->halves[1] ^= random_next(&random);
}

void fingerprint_step(struct fingerprint *fingerprint, struct grid_problem *problem,
                      enum direction direction)
{
    uint32_t to = problem->blank;
    grid_problem_step(problem, direction);
    toggle(fingerprint, problem->home[to], problem->blank);
    toggle(fingerprint, problem->home[to], to);
}

bool trail_create(struct trail *trail, fifteen_context *context, size_t capacity)
{
    size_t slot_count = 2;
    while (slot_count < 2 * capacity)
        slot_count *= 2;
    *trail = (struct trail){
        .context = context,
        .boards = memory_allocate(context, capacity, sizeof *trail->boards),
        .slots = memory_allocate(context, slot_count, sizeof *trail->slots),
        .slot_count = slot_count,
    };
    return trail->boards && trail->slots;
}

void trail_free(struct trail *trail)
{
    memory_free(trail->context, trail->boards);
    memory_free(trail->context, trail->slots);
}

void trail_reset(struct trail *trail)
{
    trail->length = 0;
    memset(trail->slots, 0, trail->slot_count * sizeof *trail->slots);
}

/* A slot holds an index counted from 1, or 0. Those of forgotten boards stay, and match nothing. */
void trail_add(struct trail *trail, struct fingerprint board)
{
    size_t mask = trail->slot_count - 1;
    size_t slot = board.halves[0] & mask;
    while (trail->slots[slot] != 0)
        slot = (slot + 1) & mask;
    trail->boards[trail->length++] = board;
    trail->slots[slot] = (uint32_t)trail->length;
}

size_t trail_find(const struct trail *trail, struct fingerprint board)
{
    size_t mask = trail->slot_count - 1;
    for (size_t slot = board.halves[0] & mask; trail->slots[slot] != 0; slot = (slot + 1) & mask) {
        size_t index = trail->slots[slot] - 1;
        if (index < trail->length && memcmp(&trail->boards[index], &board, sizeof board) == 0)
            return index;
    }
    return trail->length;
}
