#include "support/brute_force.h"

#include "model/board.h"
#include "model/puzzle.h"

#include <stdlib.h>
#include <string.h>

struct explored explored_create(size_t most_boards)
{
    struct explored explored = {
        .boards = calloc(most_boards, sizeof(uint64_t)),
        .capacity = most_boards,
        .slots = calloc(2 * most_boards, sizeof(uint64_t)),
    };
    assert_true(explored.boards && explored.slots);
    return explored;
}

void explored_free(struct explored *explored)
{
    free(explored->boards);
    free(explored->slots);
}

uint64_t pack_board(const uint32_t *tiles, size_t cells)
{
    uint64_t board = 0;
    for (size_t cell = 0; cell < cells; cell++)
        board |= (uint64_t)tiles[cell] << 4 * cell;
    return board;
}

/* A slot holds a board's complement, so that a board of blanks is not an empty slot. */
static uint64_t *slot_of(const struct explored *explored, uint64_t board)
{
    size_t slot = random_mix(board) % (2 * explored->capacity);
    while (explored->slots[slot] != 0 && explored->slots[slot] != ~board)
        slot = (slot + 1) % (2 * explored->capacity);
    return &explored->slots[slot];
}

bool explored_has(const struct explored *explored, uint64_t board)
{
    return *slot_of(explored, board) != 0;
}

static void add(struct explored *explored, uint64_t board)
{
    uint64_t *slot = slot_of(explored, board);
    if (*slot != 0)
        return;
    assert_true(explored->count < explored->capacity);
    *slot = ~board;
    explored->boards[explored->count++] = board;
}

static void add_neighbours(struct explored *explored, const struct graph *graph, uint64_t board)
{
    for (uint32_t to = 0; to < graph->cells; to++) {
        for (uint32_t i = graph->first[to]; (board >> 4 * to & 15) == 0 && i < graph->first[to + 1];
             i++) {
            uint64_t tile = board >> 4 * graph->neighbours[i] & 15;
            add(explored, board ^ tile << 4 * graph->neighbours[i] ^ tile << 4 * to);
        }
    }
}

/* Pushes each line of tiles that ends at this blank, by coordinates rather than by edges. */
static void add_pushes(struct explored *explored, const struct sides *sides, uint64_t board,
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
                add(explored, pushed);
            }
        }
    }
}

static void expand(struct explored *explored, const fifteen_puzzle *puzzle,
                   const struct graph *graph, uint64_t board)
{
    add_neighbours(explored, graph, board);
    for (int cell = 0; explored->metric == FIFTEEN_METRIC_MTM && cell < (int)graph->cells; cell++)
        if ((board >> 4 * cell & 15) == 0)
            add_pushes(explored, &puzzle->sides, board, cell);
}

size_t explore_from(struct explored *explored, const fifteen_puzzle *puzzle, uint64_t board)
{
    const struct graph *graph;
    assert_ok(puzzle_graph(puzzle, &graph));
    assert_true(graph->cells <= EXPLORED_CELLS);
    size_t start = explored->count;
    add(explored, board);
    for (size_t next = start, depth = 0; next < explored->count; depth++) {
        assert_true(depth < EXPLORED_DEPTHS);
        explored->farthest = depth;
        explored->depths[depth] = explored->count - next;
        for (size_t end = explored->count; next < end; next++)
            expand(explored, puzzle, graph, explored->boards[next]);
    }
    return explored->count - start;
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

enum { DIGIT_BITS = 3, DIGIT = 7, MOST_BOARDS = 5040 };

uint32_t orbit_code(const fifteen_board *board)
{
    uint32_t code = 0;
    for (uint32_t cell = 0; cell < board->puzzle->cell_count; cell++)
        code |= board->tiles[cell] << DIGIT_BITS * cell;
    return code;
}

static void visit_neighbours(struct orbit *orbit, const fifteen_puzzle *puzzle, uint32_t code)
{
    for (uint32_t from = 0; from < orbit->cells; from++) {
        for (uint32_t to = 0; to < orbit->cells; to++) {
            uint32_t tile = code >> DIGIT_BITS * from & DIGIT;
            if ((code >> DIGIT_BITS * to & DIGIT) != 0 || !puzzle_has_edge(puzzle, from, to))
                continue;
            uint32_t next = code ^ tile << DIGIT_BITS * from ^ tile << DIGIT_BITS * to;
            if (orbit->distances[next] == OUT_OF_ORBIT) {
                orbit->distances[next] = (int16_t)(orbit->distances[code] + 1);
                orbit->codes[orbit->size++] = next;
            }
        }
    }
}

struct orbit orbit_of(const fifteen_board *goal)
{
    struct orbit orbit = {.cells = goal->puzzle->cell_count, .size = 1};
    assert_true(orbit.cells <= MAX_ORBIT_CELLS && board_highest_tile(goal) <= DIGIT);
    size_t bytes = sizeof *orbit.distances << DIGIT_BITS * orbit.cells;
    orbit.distances = malloc(bytes);
    orbit.codes = malloc(MOST_BOARDS * sizeof *orbit.codes);
    if (!orbit.distances || !orbit.codes)
        abort();
    memset(orbit.distances, 0xff, bytes);
    orbit.codes[0] = orbit_code(goal);
    orbit.distances[orbit.codes[0]] = 0;
    for (uint32_t next = 0; next < orbit.size; next++)
        visit_neighbours(&orbit, goal->puzzle, orbit.codes[next]);
    return orbit;
}

void orbit_free(struct orbit *orbit)
{
    free(orbit->distances);
    free(orbit->codes);
}
