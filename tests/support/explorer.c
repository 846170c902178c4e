#include "support/explorer.h"

#include "puzzle/puzzle.h"

#include <stdlib.h>

struct explorer explorer_create(size_t most_boards)
{
    struct explorer explorer = {
        .boards = calloc(most_boards, sizeof(uint64_t)),
        .capacity = most_boards,
        .slots = calloc(2 * most_boards, sizeof(uint64_t)),
    };
    assert_true(explorer.boards && explorer.slots);
    return explorer;
}

void explorer_free(struct explorer *explorer)
{
    free(explorer->boards);
    free(explorer->slots);
}

uint64_t explorer_pack(const uint32_t *tiles, size_t cells)
{
    uint64_t board = 0;
    for (size_t cell = 0; cell < cells; cell++)
        board |= (uint64_t)tiles[cell] << 4 * cell;
    return board;
}

/* A slot holds a board's complement, so that a board of blanks is not an empty slot. */
static uint64_t *slot_of(const struct explorer *explorer, uint64_t board)
{
    size_t slot = random_mix(board) % (2 * explorer->capacity);
    while (explorer->slots[slot] != 0 && explorer->slots[slot] != ~board)
        slot = (slot + 1) % (2 * explorer->capacity);
    return &explorer->slots[slot];
}

bool explorer_has(const struct explorer *explorer, uint64_t board)
{
    return *slot_of(explorer, board) != 0;
}

static void add(struct explorer *explorer, uint64_t board)
{
    uint64_t *slot = slot_of(explorer, board);
    if (*slot != 0)
        return;
    assert_true(explorer->count < explorer->capacity);
    *slot = ~board;
    explorer->boards[explorer->count++] = board;
}

static void add_neighbours(struct explorer *explorer, const struct graph *graph, uint64_t board)
{
    for (uint32_t to = 0; to < graph->cells; to++) {
        for (uint32_t i = graph->first[to]; (board >> 4 * to & 15) == 0 && i < graph->first[to + 1];
             i++) {
            uint64_t tile = board >> 4 * graph->neighbours[i] & 15;
            add(explorer, board ^ tile << 4 * graph->neighbours[i] ^ tile << 4 * to);
        }
    }
}

size_t explorer_explore(struct explorer *explorer, const fifteen_puzzle *puzzle, uint64_t board)
{
    const struct graph *graph;
    assert_ok(puzzle_graph(puzzle, &graph));
    assert_true(graph->cells <= EXPLORED_CELLS);
    size_t start = explorer->count;
    add(explorer, board);
    for (size_t next = start, depth = 0; next < explorer->count; depth++) {
        assert_true(depth < EXPLORED_DEPTHS);
        explorer->farthest = depth;
        explorer->depths[depth] = explorer->count - next;
        for (size_t end = explorer->count; next < end; next++)
            add_neighbours(explorer, graph, explorer->boards[next]);
    }
    return explorer->count - start;
}

fifteen_board *goal_on(fifteen_context *context, const char *puzzle, size_t blanks)
{
    fifteen_puzzle *made;
    fifteen_board *goal;
    assert_ok(fifteen_puzzle_create(context, puzzle, &made));
    assert_ok(fifteen_goal_create(made, "last", blanks, &goal));
    fifteen_puzzle_free(made);
    return goal;
}
