#include "beam/grid/pass.h"

#include "beam/grid/region.h"
#include "construct/grid/construct.h"

/* Cuts off the solved sides, but leaves the blank room to turn. */
static void crop_to_disorder(struct grid_problem *problem)
{
    struct box box = region_of_disorder(problem);
    struct box wider = box_widened(box, problem->grid, 1);
    if (box_grid(box).width < 2) {
        box.left = wider.left;
        box.right = box.left + 2;
    }
    if (box_grid(box).height < 2) {
        box.top = wider.top;
        box.bottom = box.top + 2;
    }
    region_crop(problem, box);
}

/* How many of a solution's moves it takes before the blank has left some side of the board for
 * good. That side is then solved. */
static size_t moves_to_finish_a_side(const struct grid_problem *problem, const fifteen_moves *moves)
{
    struct grid grid = problem->grid;
    uint32_t blank = problem->blank_home;
    struct box visited = box_of_cell(grid, blank);
    for (size_t count = moves->length; count > 0; count--) {
        blank = grid_step(grid, blank, direction_reversed(moves->steps[count - 1]));
        visited = box_with_cell(visited, grid, blank);
        if (grid_cells(box_grid(visited)) == grid_cells(grid))
            return count;
    }
    return 0;
}

/* Plays and appends greedy's moves until the board can be cropped, or is solved. */
static fifteen_status finish_a_side(struct grid_problem *problem, fifteen_moves *moves)
{
    fifteen_moves greedy = {.context = problem->context};
    fifteen_status status = greedy_solve(problem, &greedy);
    if (status == FIFTEEN_OK) {
        size_t count = moves_to_finish_a_side(problem, &greedy);
        uint32_t cells = grid_cells(problem->grid);
        region_play(problem, greedy.steps, count);
        crop_to_disorder(problem);
        if (grid_cells(problem->grid) == cells) {
            region_play(problem, greedy.steps + count, greedy.length - count);
            count = greedy.length;
        }
        moves_append(moves, greedy.steps, count);
    }
    moves_clear(&greedy);
    return status;
}

/* Searches until the position is solved or there is no point in going on. Each time that the beam
 * gets stuck the board loses a side, so this ends. */
static fifteen_status search(struct grid_problem *problem, struct run_request request,
                             fifteen_moves *moves)
{
    uint64_t longest = request.longest;
    size_t start = moves->length;
    fifteen_status status = run_rush(problem, &request, moves);
    while (status == FIFTEEN_OK) {
        uint64_t distance = grid_problem_manhattan(problem);
        size_t first = moves->length;
        if (distance == 0 || first - start + distance > longest)
            return FIFTEEN_OK;
        request.longest = longest - (first - start);
        enum beam_state state;
        status = run_beam(problem, &request, moves, &state);
        if (status == FIFTEEN_NO_MEMORY)
            return status;
        if (moves->length > first)
            region_play(problem, moves->steps + first, moves->length - first);
        if (status != FIFTEEN_OK || state == BEAM_SOLVED)
            return status;
        crop_to_disorder(problem);
        status = finish_a_side(problem, moves);
    }
    return status;
}

fifteen_status pass_solve(const struct grid_problem *problem, struct run_request request,
                          fifteen_moves *moves)
{
    struct grid_problem rest;
    if (!grid_problem_copy(problem, &rest))
        return FIFTEEN_NO_MEMORY;
    fifteen_status status = search(&rest, request, moves);
    if (status != FIFTEEN_NO_MEMORY && (greedy_solve(&rest, moves) != FIFTEEN_OK || moves->failed))
        status = FIFTEEN_NO_MEMORY;
    grid_problem_free(&rest);
    return status;
}
