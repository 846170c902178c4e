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
static size_t find_corner(const struct position *position, const fifteen_moves *moves,
                          struct box *corner)
{
    struct grid grid = position->grid;
    uint32_t blank = position->blank_home;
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
static fifteen_status search_corner(const struct position *corner, struct allowance allowance,
                                    fifteen_solution *found)
{
    struct optimal optimal;
    struct scratch scratch = {0};
    struct optimal_request request = {.without_tables = true};
    fifteen_status status = optimal_start(&optimal, corner, request, found);
    if (status == FIFTEEN_OK && allowance.nodes > 0)
        status = optimal_advance(&optimal, (struct search_run){.watch = &allowance.watch,
                                                               .threads = 1,
                                                               .scratches = &scratch,
                                                               .node_budget = allowance.nodes});
    optimal_free(&optimal);
    scratch_free(&scratch);
    return status == FIFTEEN_NO_MEMORY ? status : FIFTEEN_OK;
}

fifteen_status polish_corner(const struct position *position, struct budget *budget, double share)
{
    fifteen_solution *solution = budget->solution;
    const fifteen_moves *best = solution->sequences;
    struct box box;
    size_t before = find_corner(position, best, &box);
    struct position corner;
    if (!position_copy(position, &corner))
        return FIFTEEN_NO_MEMORY;
    region_play(&corner, best->steps, before);
    region_crop(&corner, box);

    fifteen_solution *found = solution_create(position->context);
    if (found)
        found->metric = solution->metric;
    fifteen_status status =
        found ? search_corner(&corner, budget_part(budget, share), found) : FIFTEEN_NO_MEMORY;
    if (status == FIFTEEN_OK) {
        budget_charge(budget, found->nodes);
        if (grid_cells(corner.grid) == grid_cells(position->grid))
            solution_raise_bound(solution, found->lower_bound);
        if (found->count > 0)
            status = polish_offer_ending(solution, before, found->sequences);
    }
    fifteen_solution_free(found);
    position_free(&corner);
    return status;
}

static fifteen_status shorten(const struct position *position, fifteen_moves *moves,
                              struct budget *budget, double share)
{
    struct allowance allowance = budget_part(budget, share);
    struct shortening shortening = {
        .watch = &allowance.watch,
        .budget = allowance.nodes,
        .threads = position->context->threads,
    };
    fifteen_status status = shorten_moves(position, moves, &shortening);
    budget_charge(budget, shortening.nodes);
    return status == FIFTEEN_NO_MEMORY ? status : FIFTEEN_OK;
}

fifteen_status polish_windows(const struct position *position, struct budget *budget, double share)
{
    fifteen_moves *best = budget->solution->sequences;
    /* In place: the moves keep their effect, whatever happens. */
    if (!budget_counts_pushes(budget))
        return shorten(position, best, budget, share);

    /* Fewer steps may be more pushes. */
    fifteen_moves moves = {.context = position->context};
    moves_append(&moves, best->steps, best->length);
    if (!moves.failed && shorten(position, &moves, budget, share) != FIFTEEN_OK)
        moves.failed = true;
    return solution_offer(budget->solution, &moves);
}
