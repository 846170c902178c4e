#include "beam/grid/polish.h"

#include "base/context.h"
#include "beam/grid/region.h"
#include "optimal/optimal.h"
#include "shorten/shorten.h"

fifteen_status polish_offer_ending(fifteen_solution *solution, size_t kept,
                                   const fifteen_moves *ending)
{
    if (solution->metric == FIFTEEN_METRIC_STM &&
        kept + ending->length >= solution_length(solution))
        return FIFTEEN_OK;
    fifteen_moves moves = {.context = solution->context};
    moves_append(&moves, solution->sequences->steps, kept);
    moves_append(&moves, ending->steps, ending->length);
    return solution_offer(solution, &moves);
}

/* Finds the corner in which the moves end, and returns how many come before it. */
static size_t find_corner(const struct grid_problem *problem, const fifteen_moves *moves,
                          struct box *corner)
{
    struct grid grid = problem->grid;
    uint32_t blank = problem->blank_home;
    *corner = box_of_cell(grid, blank);
    size_t before = moves->length;
    for (; before > 0; before--) {
        blank = grid_step(grid, blank, direction_reversed(moves->steps[before - 1]));
        struct box larger = box_with_cell(*corner, grid, blank);
        if (grid_cells(box_grid(larger)) > CORNER_CELLS)
            break;
        *corner = larger;
    }
    if (grid_cells(grid) <= CORNER_CELLS)
        *corner = (struct box){0, 0, grid.width, grid.height};
    return before;
}

/* With one thread and no tables, so that the result repeats and costs nothing to prepare. */
static fifteen_status search_corner(const struct grid_problem *corner, struct allowance allowance,
                                    fifteen_solution *found)
{
    struct optimal optimal;
    struct scratch scratch = {0};
    struct optimal_request request = {.without_tables = true};
    fifteen_status status = optimal_start(&optimal, corner, request, found);
    if (status == FIFTEEN_OK && allowance.nodes > 0)
        status = optimal_advance(&optimal, (struct search_run){.budget = &allowance.budget,
                                                               .threads = 1,
                                                               .scratches = &scratch,
                                                               .node_budget = allowance.nodes});
    optimal_free(&optimal);
    scratch_free(&scratch);
    return status == FIFTEEN_NO_MEMORY ? status : FIFTEEN_OK;
}

fifteen_status polish_corner(const struct grid_problem *problem, struct quota *quota, double share)
{
    fifteen_solution *solution = quota->solution;
    const fifteen_moves *best = solution->sequences;
    struct box box;
    size_t before = find_corner(problem, best, &box);
    struct grid_problem corner;
    if (!grid_problem_copy(problem, &corner))
        return FIFTEEN_NO_MEMORY;
    region_play(&corner, best->steps, before);
    region_crop(&corner, box);

    fifteen_solution *found = solution_create(problem->context);
    if (found)
        found->metric = solution->metric;
    fifteen_status status =
        found ? search_corner(&corner, quota_part(quota, share), found) : FIFTEEN_NO_MEMORY;
    if (status == FIFTEEN_OK) {
        quota_charge(quota, found->nodes);
        if (grid_cells(corner.grid) == grid_cells(problem->grid))
            solution_raise_bound(solution, found->lower_bound);
        if (found->count > 0)
            status = polish_offer_ending(solution, before, found->sequences);
    }
    fifteen_solution_free(found);
    grid_problem_free(&corner);
    return status;
}

static fifteen_status shorten(const struct grid_problem *problem, fifteen_moves *moves,
                              struct quota *quota, double share)
{
    struct allowance allowance = quota_part(quota, share);
    struct shortening shortening = {
        .budget = &allowance.budget,
        .max_nodes = allowance.nodes,
        .threads = problem->context->threads,
    };
    fifteen_status status = shorten_moves(problem, moves, &shortening);
    quota_charge(quota, shortening.nodes);
    return status == FIFTEEN_NO_MEMORY ? status : FIFTEEN_OK;
}

fifteen_status polish_windows(const struct grid_problem *problem, struct quota *quota, double share)
{
    fifteen_moves *best = quota->solution->sequences;
    /* In place: the moves keep their effect, whatever happens. */
    if (!quota_counts_pushes(quota))
        return shorten(problem, best, quota, share);

    /* Fewer steps may be more pushes. */
    fifteen_moves moves = {.context = problem->context};
    moves_append(&moves, best->steps, best->length);
    if (!moves.failed && shorten(problem, &moves, quota, share) != FIFTEEN_OK)
        moves.failed = true;
    return solution_offer(quota->solution, &moves);
}
