/* A random walk that does not undo its last step, since that would waste a quarter of a grid's
 * moves and make a long corridor take quadratic time. */
#include "base/context.h"
#include "base/memory.h"
#include "scramble/tour.h"

struct walker {
    uint32_t cell;
    uint32_t previous; /* The same cell, if it may go any way. */
};

static uint32_t draw_neighbour(const struct graph *graph, struct walker walker,
                               struct random *random)
{
    const uint32_t *neighbours = graph_neighbours(graph, walker.cell);
    uint32_t degree = graph_degree(graph, walker.cell);
    if (walker.previous == walker.cell || degree == 1)
        return neighbours[random_below(random, degree)];
    uint32_t index = random_below(random, degree - 1);
    return neighbours[index + (neighbours[index] >= walker.previous)];
}

fifteen_status tour_walk(struct tour *tour, struct random *random)
{
    const fifteen_board *board = tour->board;
    fifteen_context *context = board_context(board);
    const struct graph *graph;
    fifteen_status status = puzzle_graph(board->puzzle, &graph);
    if (status != FIFTEEN_OK)
        return status;
    struct walker *walkers = memory_allocate(context, board_count_blanks(board), sizeof *walkers);
    if (!walkers)
        return FAIL_NO_MEMORY(context);
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < graph->cells; cell++)
        if (board->tiles[cell] == BLANK && graph_degree(graph, cell) > 0)
            walkers[count++] = (struct walker){cell, cell};

    while (tour_goes_on(tour)) {
        struct walker *walker = &walkers[count > 1 ? random_below(random, count) : 0];
        uint32_t cell = walker->cell;
        uint32_t next = draw_neighbour(graph, *walker, random);
        /* One that meets another blank stays where it is. */
        *walker = (struct walker){board->tiles[next] == BLANK ? cell : next, cell};
        tour_step(tour, cell, next);
    }
    memory_free(context, walkers);
    return FIFTEEN_OK;
}
