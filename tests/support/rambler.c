#include "support/rambler.h"

#include "model/puzzle.h"

#include <stdlib.h>

struct rambler rambler_create(size_t most_boards)
{
    struct rambler rambler = {
        .boards = calloc(most_boards, sizeof(uint64_t)),
        .capacity = most_boards,
        .slots = calloc(2 * most_boards, sizeof(uint64_t)),
    };
    assert_true(rambler.boards && rambler.slots);
    return rambler;
}

void rambler_free(struct rambler *rambler)
{
    free(rambler->boards);
    free(rambler->slots);
}

uint64_t rambler_pack(const uint32_t *tiles, size_t cells)
{
    uint64_t board = 0;
    for (size_t cell = 0; cell < cells; cell++)
        board |= (uint64_t)tiles[cell] << 4 * cell;
    return board;
}

/* A slot holds a board's complement, so that a board of blanks is not an empty slot. */
static uint64_t *slot_of(const struct rambler *rambler, uint64_t board)
{
    size_t slot = random_mix(board) % (2 * rambler->capacity);
    while (rambler->slots[slot] != 0 && rambler->slots[slot] != ~board)
        slot = (slot + 1) % (2 * rambler->capacity);
    return &rambler->slots[slot];
}

bool rambler_has(const struct rambler *rambler, uint64_t board)
{
    return *slot_of(rambler, board) != 0;
}

static void add(struct rambler *rambler, uint64_t board)
{
    uint64_t *slot = slot_of(rambler, board);
    if (*slot != 0)
        return;
    assert_true(rambler->count < rambler->capacity);
    *slot = ~board;
    rambler->boards[rambler->count++] = board;
}

static void add_neighbours(struct rambler *rambler, const struct graph *graph, uint64_t board)
{
    for (uint32_t to = 0; to < graph->cells; to++) {
        for (uint32_t i = graph->first[to]; (board >> 4 * to & 15) == 0 && i < graph->first[to + 1];
             i++) {
            uint64_t tile = board >> 4 * graph->neighbours[i] & 15;
            add(rambler, board ^ tile << 4 * graph->neighbours[i] ^ tile << 4 * to);
        }
    }
}

/* Pushes each line of tiles that ends at this blank, by coordinates rather than by edges. */
static void add_pushes(struct rambler *rambler, const struct sides *sides, uint64_t board,
                       int blank)
{
    for (int axis = 0, stride = 1; axis < (int)sides->axes; stride *= (int)sides->along[axis++]) {
        int side = (int)sides->along[axis];
        for (int way = -1; way <= 1; way += 2) {
            uint64_t pushed = board;
            int cell = blank + way * stride;
            for (int place = blank / stride % side + way;
                 place >= 0 && place < side && (board >> 4 * cell & 15) != 0;
                 place += way, cell += way * stride) {
                uint64_t tile = board >> 4 * cell & 15;
                pushed ^= tile << 4 * cell ^ tile << 4 * (cell - way * stride);
                add(rambler, pushed);
            }
        }
    }
}

static void expand(struct rambler *rambler, const fifteen_puzzle *puzzle, const struct graph *graph,
                   uint64_t board)
{
    add_neighbours(rambler, graph, board);
    for (int cell = 0; rambler->metric == FIFTEEN_METRIC_MTM && cell < (int)graph->cells; cell++)
        if ((board >> 4 * cell & 15) == 0)
            add_pushes(rambler, &puzzle->sides, board, cell);
}

size_t rambler_explore(struct rambler *rambler, const fifteen_puzzle *puzzle, uint64_t board)
{
    const struct graph *graph;
    assert_ok(puzzle_graph(puzzle, &graph));
    assert_true(graph->cells <= EXPLORED_CELLS);
    size_t start = rambler->count;
    add(rambler, board);
    for (size_t next = start, depth = 0; next < rambler->count; depth++) {
        assert_true(depth < EXPLORED_DEPTHS);
        rambler->farthest = depth;
        rambler->depths[depth] = rambler->count - next;
        for (size_t end = rambler->count; next < end; next++)
            expand(rambler, puzzle, graph, rambler->boards[next]);
    }
    return rambler->count - start;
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
