/* Shortening on any board, in either metric. */
#include "shorten/shorten.h"

#include "base/memory.h"
#include "model/graph_problem.h"
#include "model/play.h"
#include "shorten/cycles.h"

/* Makes a solved grid, every tile distinct. False if memory ran out. */
static bool make_solved_grid(fifteen_context *context, struct grid grid, uint32_t blank,
                             struct grid_problem *problem)
{
    uint32_t *home = memory_allocate(context, grid_cells(grid), sizeof *home);
    *problem = (struct grid_problem){context, grid, blank, blank, home};
    for (uint32_t cell = 0; home && cell < grid_cells(grid); cell++)
        home[cell] = cell;
    return home != NULL;
}

/* Runs the grid's own search, to which all tiles are distinct, for at most `nodes` more nodes. */
static fifteen_status shorten_on_grid(const fifteen_board *start, uint64_t nodes,
                                      fifteen_moves *moves, struct shortening *shortening)
{
    struct grid_problem problem;
    if (!make_solved_grid(moves->context, start->puzzle->grid, board_find(start, BLANK), &problem))
        return FIFTEEN_NO_MEMORY;
    struct shortening part = *shortening;
    if (part.nodes < part.max_nodes && nodes < part.max_nodes - part.nodes)
        part.max_nodes = part.nodes + nodes;
    fifteen_status status = shorten_moves(&problem, moves, &part);
    shortening->nodes = part.nodes;
    grid_problem_free(&problem);
    return status;
}

static fifteen_status shorten_as_slides(const fifteen_board *start, fifteen_moves *moves)
{
    struct graph_problem problem;
    fifteen_status status = graph_problem_of(start, start, &problem);
    if (status != FIFTEEN_OK)
        return status;
    fifteen_moves slides = {.context = moves->context};
    uint32_t blank = board_find(start, BLANK);
    for (size_t i = 0; i < moves->length; i++) {
        struct slide slide = play_slide_at(start, moves, i, blank);
        moves_push_slide(&slides, slide);
        blank = slide.from;
    }
    remove_graph_cycles(&problem, &slides);
    fifteen_moves shorter = moves_from_slides(start, &slides);
    if (shorter.failed) {
        moves_clear(&shorter);
        return FIFTEEN_NO_MEMORY;
    }
    moves_clear(moves);
    *moves = shorter;
    return status;
}

fifteen_status shorten_on_board(const fifteen_board *start, fifteen_metric metric,
                                enum shortening_depth depth, fifteen_moves *moves,
                                struct shortening *shortening)
{
    uint32_t repeated;
    fifteen_status status = board_find_colour(start, &repeated);
    if (status != FIFTEEN_OK)
        return status;
    if (metric == FIFTEEN_METRIC_STM && board_takes_directions(start) && repeated == BLANK) {
        uint64_t nodes =
            depth == SHORTEN_QUICKLY ? QUICK_NODES * (uint64_t)moves->length : UINT64_MAX;
        return shorten_on_grid(start, nodes, moves, shortening);
    }
    return shorten_as_slides(start, moves);
}
