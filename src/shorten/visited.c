#include "shorten/visited.h"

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

bool visited_create(struct visited_set *visited, fifteen_context *context, size_t capacity)
{
    size_t slot_count = 2;
    while (slot_count < 2 * capacity)
        slot_count *= 2;
    *visited = (struct visited_set){
        .context = context,
        .boards = memory_allocate(context, capacity, sizeof *visited->boards),
        .slots = memory_allocate(context, slot_count, sizeof *visited->slots),
        .slot_count = slot_count,
    };
    return visited->boards && visited->slots;
}

void visited_free(struct visited_set *visited)
{
    memory_free(visited->context, visited->boards);
    memory_free(visited->context, visited->slots);
}

void visited_reset(struct visited_set *visited)
{
    visited->length = 0;
    memset(visited->slots, 0, visited->slot_count * sizeof *visited->slots);
}

/* A slot holds an index counted from 1, or 0. Those of forgotten boards stay, and match nothing. */
void visited_add(struct visited_set *visited, struct fingerprint board)
{
    size_t mask = visited->slot_count - 1;
    size_t slot = board.halves[0] & mask;
    while (visited->slots[slot] != 0)
        slot = (slot + 1) & mask;
    visited->boards[visited->length++] = board;
    visited->slots[slot] = (uint32_t)visited->length;
}

size_t visited_find(const struct visited_set *visited, struct fingerprint board)
{
    size_t mask = visited->slot_count - 1;
    for (size_t slot = board.halves[0] & mask; visited->slots[slot] != 0;
         slot = (slot + 1) & mask) {
        size_t index = visited->slots[slot] - 1;
        if (index < visited->length && memcmp(&visited->boards[index], &board, sizeof board) == 0)
            return index;
    }
    return visited->length;
}
