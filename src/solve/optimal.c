#include "solve/optimal.h"

#include "search/batched/batched.h"
#include "search/manhattan.h"

#include <stdio.h>

static fifteen_status keep_solution(void *user, const uint8_t *steps, size_t count)
{
    struct optimal *optimal = user;
    fifteen_moves moves = {.context = optimal->turned.context};
    moves_append(&moves, steps, count);
    for (size_t i = 0; i < moves.length; i++)
        moves.steps[i] = (uint8_t)frame_direction_back(optimal->frame, steps[i]);
    if (!optimal->request.all)
        return solution_offer(optimal->solution, &moves);

    /* Allow for the list's growth, and for the allocator's own bytes. */
    uint64_t bytes_each = 3 * sizeof moves + count;
    if (optimal->solution->count * bytes_each <= optimal->room_for_solutions)
        return solution_add(optimal->solution, &moves);
    moves_clear(&moves);
    return FIFTEEN_MEMORY_LIMIT;
}

fifteen_status optimal_start(struct optimal *optimal, const struct position *position,
                             struct optimal_request request, fifteen_solution *solution)
{
    *optimal = (struct optimal){
        .request = request,
        .solution = solution,
        .frame = frame_for(position->grid, position->blank_home),
        .search = {.context = position->context,
                   .all = request.all,
                   .on_solution = keep_solution,
                   .user = optimal},
    };
    if (!frame_position(optimal->frame, position, &optimal->turned))
        return FIFTEEN_NO_MEMORY;
    if (request.without_tables || !plan_for(position->grid, 0))
        return FIFTEEN_OK;
    optimal->shelf =
        store_shelf(position->context, optimal->turned.grid, optimal->turned.blank_home);
    return optimal->shelf ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;
}

void optimal_free(struct optimal *optimal)
{
    if (!optimal->turned.home)
        return;
    search_restart(&optimal->search);
    position_free(&optimal->turned);
}

static const struct table_set *tables_of(const struct optimal *optimal)
{
    return optimal->shelf ? shelf_peek(optimal->shelf, optimal->request.plan) : NULL;
}

bool optimal_is_equipped(const struct optimal *optimal)
{
    return !optimal->shelf || tables_of(optimal);
}

static fifteen_status run_with(struct optimal *optimal, const struct table_set *set,
                               struct search_run run)
{
    if (set) {
        struct batched_kernel batched;
        batched_prepare(&batched, &optimal->turned, set, optimal->request.all);
        run.kernel = &batched.kernel;
        return search_run(&optimal->search, &run);
    }
    struct manhattan_kernel manhattan;
    if (!manhattan_prepare(&manhattan, &optimal->turned))
        return FIFTEEN_NO_MEMORY;
    run.kernel = &manhattan.kernel;
    fifteen_status status = search_run(&optimal->search, &run);
    manhattan_free(&manhattan);
    return status;
}

fifteen_status optimal_advance(struct optimal *optimal, struct search_run run)
{
    fifteen_solution *solution = optimal->solution;
    const struct table_set *set = tables_of(optimal);
    const struct plan *plan = set ? set->plan : NULL;
    uint64_t other_nodes = solution->nodes - optimal->search.nodes;
    /* Starting again costs little, and makes the result depend on the last tables alone. */
    if (plan != optimal->plan)
        search_restart(&optimal->search);
    optimal->plan = plan;
    uint64_t table_bytes = set ? set->bytes : 0;
    uint64_t memory = run.watch->limits.memory;
    optimal->room_for_solutions = memory > table_bytes ? memory - table_bytes : 0;
    run.known_length = solution_length(solution);

    fifteen_status status = run_with(optimal, set, run);
    solution->nodes = other_nodes + optimal->search.nodes;
    solution_raise_bound(solution, optimal->search.bound);
    snprintf(solution->tables, sizeof solution->tables, "%s", plan ? plan->name : "none");
    if (optimal->request.all)
        solution_sort(solution);
    return status;
}

static void charge_nodes(struct optimal *optimal)
{
    if (!optimal->shelf || optimal->search.all_nodes == optimal->nodes_charged)
        return;
    optimal->shelf->boards += optimal->nodes_charged == 0;
    optimal->shelf->nodes += optimal->search.all_nodes - optimal->nodes_charged;
    optimal->nodes_charged = optimal->search.all_nodes;
}

uint64_t optimal_allowance(const struct optimal *optimal, size_t boards_to_come,
                           const struct watch *watch)
{
    bool may_upgrade = optimal->shelf && !optimal->request.plan;
    return may_upgrade ? shelf_allowance(optimal->shelf, boards_to_come, watch) : UINT64_MAX;
}

/* Brings in the tables that are due, and says how many nodes to generate with them. */
static fifteen_status equip(struct optimal *optimal, struct watch *watch, size_t boards_to_come,
                            uint64_t *allowance)
{
    fifteen_status status = FIFTEEN_OK;
    if (optimal->shelf && optimal->request.plan)
        status = shelf_open(optimal->shelf, optimal->request.plan, watch);
    while (status == FIFTEEN_OK &&
           (*allowance = optimal_allowance(optimal, boards_to_come, watch)) == 0)
        status = shelf_upgrade(optimal->shelf, watch);
    return status;
}

fifteen_status optimal_finish(struct optimal *optimal, struct search_run run, size_t boards_to_come)
{
    uint64_t budget = run.node_budget;
    fifteen_status status = FIFTEEN_OK;
    for (charge_nodes(optimal); status == FIFTEEN_OK && !optimal->search.finished;
         charge_nodes(optimal)) {
        uint64_t before = optimal->search.all_nodes;
        status = budget > 0 ? equip(optimal, run.watch, boards_to_come, &run.node_budget)
                            : FIFTEEN_TIME_LIMIT;
        if (run.node_budget > budget)
            run.node_budget = budget;
        if (status == FIFTEEN_OK)
            status = optimal_advance(optimal, run);
        uint64_t spent = optimal->search.all_nodes - before;
        budget -= spent < budget ? spent : budget;
    }
    return status;
}

fifteen_status optimal_estimate(const struct position *position, fifteen_solution *solution)
{
    struct manhattan_kernel manhattan;
    if (!manhattan_prepare(&manhattan, position))
        return FIFTEEN_NO_MEMORY;
    solution_raise_bound(solution, manhattan.kernel.estimate);
    manhattan_free(&manhattan);
    return FIFTEEN_OK;
}
