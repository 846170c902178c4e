/* Prepares a graph problem for search: its distances, its pieces, and the parity of its
 * solutions. */
#include "model/state_space.h"

#include "base/memory.h"
#include "model/board.h"

#include <stdlib.h>

fifteen_status graph_problem_of(const fifteen_board *board, const fifteen_board *goal,
                                struct graph_problem *problem)
{
    *problem = (struct graph_problem){
        .context = board_context(board), .tiles = board->tiles, .goal = goal->tiles};
    return puzzle_graph(board->puzzle, &problem->graph);
}

static void measure_distances(struct state_space *space)
{
    uint32_t distances[MAX_SEARCH_CELLS];
    uint32_t order[MAX_SEARCH_CELLS];
    uint16_t *next = space->distances;
    for (uint32_t source = 0; source < space->cells; source++) {
        graph_distances(space->problem.graph, source, distances, order);
        for (uint32_t cell = 0; cell < space->cells; cell++)
            *next++ = distances[cell] == UNREACHABLE ? OTHER_COMPONENT : (uint16_t)distances[cell];
    }
}

/* The first cell of this one's component. */
static uint32_t root_of(const struct state_space *space, uint32_t cell)
{
    uint32_t root = 0;
    while (state_space_distances(space, cell)[root] == OTHER_COMPONENT)
        root++;
    return root;
}

static unsigned side_of(const struct state_space *space, uint32_t cell)
{
    return state_space_distances(space, cell)[root_of(space, cell)] % 2;
}

static int by_key(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* Stores each piece's cell and kind. A solvable start gives the same kinds as its goal. */
static void number_pieces(struct state_space *space, const uint32_t *tiles, uint16_t *places)
{
    uint64_t keys[MAX_SEARCH_CELLS];
    for (uint32_t cell = 0; cell < space->cells; cell++)
        keys[cell] =
            (uint64_t)tiles[cell] << 32 | (tiles[cell] ? root_of(space, cell) << 16 : 0) | cell;
    qsort(keys, space->cells, sizeof *keys, by_key);
    for (uint32_t first = 0, end = 0; first < space->cells; first = end) {
        while (end < space->cells && keys[end] >> 16 == keys[first] >> 16)
            end++;
        for (uint32_t piece = first; piece < end; piece++) {
            places[piece] = (uint16_t)keys[piece];
            space->kinds[piece] = (struct piece_kind){(uint16_t)first, (uint16_t)(end - first)};
        }
        if (keys[first] >> 32 == 0)
            space->blanks = end;
        else if (end - first > 1)
            space->has_identical_tiles = true;
    }
}

static bool is_bipartite(const struct state_space *space)
{
    const struct graph *graph = space->problem.graph;
    for (uint32_t cell = 0; cell < space->cells; cell++) {
        const uint16_t *depths = state_space_distances(space, root_of(space, cell));
        for (uint32_t i = 0; i < graph_degree(graph, cell); i++)
            if (depths[graph_neighbours(graph, cell)[i]] == depths[cell])
                return false;
    }
    return true;
}

/* With distinct pieces each move is a transposition. On a bipartite graph each takes a blank to the
 * other side. */
static void find_parity(struct state_space *space)
{
    space->stride = 2;
    if (space->blanks == 1 && !space->has_identical_tiles) {
        for (uint32_t a = 0; a < space->cells; a++)
            for (uint32_t b = 0; b < a; b++)
                space->parity ^=
                    (space->starts[a] < space->starts[b]) != (space->homes[a] < space->homes[b]);
    } else if (is_bipartite(space)) {
        for (uint32_t blank = 0; blank < space->blanks; blank++)
            space->parity ^=
                side_of(space, space->starts[blank]) ^ side_of(space, space->homes[blank]);
    } else {
        space->stride = 1;
    }
}

/* Each move has an edge of its own, with a blank at one end and a tile at the other. */
static uint32_t count_most_moves(const struct state_space *space)
{
    const struct graph *graph = space->problem.graph;
    uint64_t degrees[MAX_SEARCH_CELLS];
    for (uint32_t cell = 0; cell < space->cells; cell++)
        degrees[cell] = graph_degree(graph, cell);
    qsort(degrees, space->cells, sizeof *degrees, by_key);
    uint32_t tiles = space->cells - space->blanks;
    uint32_t moves = 0;
    for (uint32_t i = 1; i <= tiles && i <= space->blanks; i++)
        moves += (uint32_t)degrees[space->cells - i];
    uint32_t edges = graph->first[space->cells] / 2;
    return moves < edges ? moves : edges;
}

bool state_space_create(struct state_space *space, const struct graph_problem *problem)
{
    size_t cells = problem->graph->cells;
    *space = (struct state_space){
        .problem = *problem,
        .cells = problem->graph->cells,
        .starts = memory_allocate(problem->context, cells, sizeof *space->starts),
        .homes = memory_allocate(problem->context, cells, sizeof *space->homes),
        .kinds = memory_allocate(problem->context, cells, sizeof *space->kinds),
        .distances = memory_allocate(problem->context, cells * cells, sizeof *space->distances),
    };
    if (!space->starts || !space->homes || !space->kinds || !space->distances)
        return false;
    measure_distances(space);
    number_pieces(space, problem->tiles, space->starts);
    number_pieces(space, problem->goal, space->homes);
    find_parity(space);
    space->most_moves = count_most_moves(space);
    return true;
}

void state_space_free(struct state_space *space)
{
    const fifteen_context *context = space->problem.context;
    memory_free(context, space->starts);
    memory_free(context, space->homes);
    memory_free(context, space->kinds);
    memory_free(context, space->distances);
    *space = (struct state_space){0};
}
