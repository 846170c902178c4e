#include "scramble/tour.h"

#include "base/context.h"
#include "base/memory.h"
#include "theory/block_tree.h"

enum { STEPS_BETWEEN_POLLS = 1 << 16 };

/* Counts the tiles in components that have a blank. */
static fifteen_status count_unvisited(struct tour *tour)
{
    const fifteen_board *board = tour->board;
    if (board->puzzle->kind != PUZZLE_GRAPH) {
        tour->unvisited = board->puzzle->cell_count - board_count_blanks(board);
        return FIFTEEN_OK;
    }
    const struct graph *graph;
    fifteen_status status = puzzle_graph(board->puzzle, &graph);
    if (status != FIFTEEN_OK)
        return status;
    struct structure structure;
    if (!structure_create(board_context(board), graph, board->tiles, &structure))
        return FAIL_NO_MEMORY(board_context(board));
    for (uint32_t i = 0; i < structure.component_count; i++)
        if (structure.components[i].blanks > 0)
            tour->unvisited += structure.components[i].size - structure.components[i].blanks;
    structure_free(&structure);
    return FIFTEEN_OK;
}

static fifteen_status check_limits(const struct tour *tour)
{
    if (tour->directions.failed || tour->slides.failed)
        return FIFTEEN_NO_MEMORY;
    uint64_t bytes =
        tour->directions.capacity + (uint64_t)tour->slides.capacity * sizeof *tour->slides.slides;
    return bytes > tour->budget->limits.memory ? FIFTEEN_MEMORY_LIMIT : budget_poll(tour->budget);
}

void tour_step(struct tour *tour, uint32_t blank, uint32_t next)
{
    if (++tour->steps > MAX_TOUR_STEPS)
        tour->status = FIFTEEN_UNSUPPORTED;
    else if (tour->steps % STEPS_BETWEEN_POLLS == 0 && tour->status == FIFTEEN_OK)
        tour->status = check_limits(tour);
    if (tour->board->tiles[next] == BLANK)
        return;
    struct slide slide = {next, blank};
    slide_play(slide, tour->board->tiles);
    tour->unvisited -= !tour->visited[next];
    tour->visited[next] = true;
    if (tour->keeps_moves && tour->takes_directions)
        moves_push(&tour->directions, moves_blank_direction(tour->board->puzzle->grid, slide));
    else if (tour->keeps_moves)
        moves_push_slide(&tour->slides, slide);
}

static fifteen_status explain(const struct tour *tour)
{
    if (tour->status != FIFTEEN_UNSUPPORTED)
        return budget_set_error(tour->budget, tour->status);
    return FAIL(tour->budget->context, FIFTEEN_UNSUPPORTED,
                "the blank had not been everywhere within the limit of 200,000,000 steps; the "
                "method uniform has no such limit");
}

static fifteen_status hand_over(struct tour *tour, fifteen_moves **moves)
{
    if (!tour->takes_directions)
        tour->directions = moves_from_slides(tour->board, &tour->slides);
    return moves_hand_over(&tour->directions, moves);
}

fifteen_status tour_run(tour_function method, fifteen_board *board, struct random *random,
                        const struct budget *budget, fifteen_moves **moves)
{
    fifteen_context *context = board_context(board);
    struct tour tour = {
        .board = board,
        .budget = budget,
        .visited = memory_allocate(context, board->puzzle->cell_count, sizeof *tour.visited),
        .keeps_moves = moves != NULL,
        .takes_directions = board_takes_directions(board),
        .directions = {.context = context},
        .slides = {.context = context},
    };
    if (!tour.visited)
        return FAIL_NO_MEMORY(context);
    for (uint32_t cell = 0; cell < board->puzzle->cell_count; cell++)
        tour.visited[cell] = board->tiles[cell] == BLANK;
    fifteen_status status = count_unvisited(&tour);
    if (status == FIFTEEN_OK)
        status = method(&tour, random);
    if (status == FIFTEEN_OK)
        status = explain(&tour);
    if (status == FIFTEEN_OK && moves)
        status = hand_over(&tour, moves);
    moves_clear(&tour.directions);
    moves_clear(&tour.slides);
    memory_free(context, tour.visited);
    return status;
}
