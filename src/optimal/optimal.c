#include "optimal/optimal.h"

#include "heuristics/grid16/grid16.h"
#include "heuristics/grid25/grid25.h"
#include "heuristics/manhattan/manhattan.h"
#include "heuristics/mtm/cut_bound.h"

#include <stdio.h>

static bool counts_pushes(const fifteen_solution *solution)
{
    return solution->metric == FIFTEEN_METRIC_MTM;
}

static fifteen_status keep_solution(void *user, const uint8_t *steps, size_t count)
{
    struct optimal *optimal = user;
    fifteen_moves moves = {.context = optimal->canonical.context};
    if (counts_pushes(optimal->solution))
        lines_to_moves(optimal->canonical.grid, optimal->canonical.blank, steps, count, &moves);
    else
        moves_append(&moves, steps, count);
    for (size_t i = 0; i < moves.length; i++)
        moves.steps[i] = (uint8_t)orientation_direction_back(optimal->orientation, moves.steps[i]);
    if (!optimal->request.all)
        return solution_offer(optimal->solution, &moves);

    /* Allow for the list's growth, and for the allocator's own bytes. */
    uint64_t bytes_each = 3 * sizeof moves + moves.length;
    if (optimal->solution->count * bytes_each <= optimal->room_for_solutions)
        return solution_add(optimal->solution, &moves);
    moves_clear(&moves);
    return FIFTEEN_MEMORY_LIMIT;
}

fifteen_status optimal_start(struct optimal *optimal, const struct grid_problem *problem,
                             struct optimal_request request, fifteen_solution *solution)
{
    *optimal = (struct optimal){
        .request = request,
        .solution = solution,
        .orientation = orientation_canonical(problem->grid, problem->blank_home),
        .search = {.context = problem->context,
                   .all = request.all,
                   .on_solution = keep_solution,
                   .user = optimal},
    };
    if (!orientation_problem(optimal->orientation, problem, &optimal->canonical))
        return FIFTEEN_NO_MEMORY;
    if (counts_pushes(solution)) {
        if (request.without_tables || !grade_for(problem->grid, 0))
            return FIFTEEN_OK;
        optimal->rack =
            rack_for(problem->context, optimal->canonical.grid, optimal->canonical.blank_home);
        return optimal->rack ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;
    }
    if (request.without_tables || !zpdb_spec_for(problem->grid, 0))
        return FIFTEEN_OK;
    optimal->shelf =
        store_shelf(problem->context, optimal->canonical.grid, optimal->canonical.blank_home);
    return optimal->shelf ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;
}

void optimal_free(struct optimal *optimal)
{
    if (!optimal->canonical.home)
        return;
    search_restart(&optimal->search);
    grid_problem_free(&optimal->canonical);
}

static const struct zpdb_set *tables_of(const struct optimal *optimal)
{
    return optimal->shelf ? shelf_peek(optimal->shelf, optimal->request.plan) : NULL;
}

static const struct mtm_pdb_pair *charts_of(const struct optimal *optimal)
{
    return optimal->rack ? rack_peek(optimal->rack, optimal->request.grade) : NULL;
}

bool optimal_is_equipped(const struct optimal *optimal)
{
    return (!optimal->shelf && !optimal->rack) || tables_of(optimal) || charts_of(optimal);
}

const char *optimal_tables_name(const struct optimal *optimal)
{
    const struct zpdb_set *set = tables_of(optimal);
    const struct mtm_pdb_pair *pdbs = charts_of(optimal);
    if (set)
        return set->spec->name;
    return pdbs ? pdbs->grade->name : "none";
}

uint64_t optimal_spare_memory(const struct optimal *optimal, const struct budget *budget)
{
    const struct zpdb_set *set = tables_of(optimal);
    const struct mtm_pdb_pair *pdbs = charts_of(optimal);
    uint64_t taken = (set ? zpdb_set_bytes(set) : 0) + (pdbs ? pdbs->bytes : 0);
    return budget->limits.memory > taken ? budget->limits.memory - taken : 0;
}

static fifteen_status use_for_pushes(const struct optimal *optimal, const struct mtm_pdb_pair *pdbs,
                                     kernel_function use, void *user)
{
    if (pdbs) {
        struct mtm_kernel mtm;
        mtm_prepare(&mtm, &optimal->canonical, pdbs->by_axis);
        return use(user, &mtm.kernel);
    }
    struct cut_bound_kernel cut;
    if (!cut_bound_prepare(&cut, &optimal->canonical))
        return FIFTEEN_NO_MEMORY;
    fifteen_status status = use(user, &cut.kernel);
    cut_bound_free(&cut);
    return status;
}

static fifteen_status use_for_steps(const struct optimal *optimal, const struct zpdb_set *set,
                                    kernel_function use, void *user)
{
    if (set && exceeds_16_cells(set->spec->grid)) {
        struct grid25_kernel grid25;
        grid25_prepare(&grid25, &optimal->canonical, set, optimal->request.all);
        return use(user, &grid25.kernel);
    }
    if (set) {
        struct grid16_kernel grid16;
        grid16_prepare(&grid16, &optimal->canonical, set, optimal->request.all);
        return use(user, &grid16.kernel);
    }
    struct manhattan_kernel manhattan;
    if (!manhattan_prepare(&manhattan, &optimal->canonical))
        return FIFTEEN_NO_MEMORY;
    fifteen_status status = use(user, &manhattan.kernel);
    manhattan_free(&manhattan);
    return status;
}

fifteen_status optimal_use_kernel(const struct optimal *optimal, kernel_function use, void *user)
{
    return counts_pushes(optimal->solution) ? use_for_pushes(optimal, charts_of(optimal), use, user)
                                            : use_for_steps(optimal, tables_of(optimal), use, user);
}

struct running {
    struct search *search;
    struct search_run run;
};

static fifteen_status run_with(void *user, const struct kernel *kernel)
{
    struct running *running = user;
    running->run.kernel = kernel;
    return search_run(running->search, &running->run);
}

fifteen_status optimal_advance(struct optimal *optimal, struct search_run run)
{
    fifteen_solution *solution = optimal->solution;
    const struct zpdb_set *set = tables_of(optimal);
    const struct zpdb_set_spec *plan = set ? set->spec : NULL;
    const struct mtm_pdb_pair *pdbs = charts_of(optimal);
    const struct grade *grade = pdbs ? pdbs->grade : NULL;
    uint64_t other_nodes = solution->nodes - optimal->search.nodes;
    if (plan != optimal->plan || grade != optimal->grade)
        search_change_kernel(&optimal->search);
    optimal->plan = plan;
    optimal->grade = grade;
    optimal->room_for_solutions = optimal_spare_memory(optimal, run.budget);
    run.known_length = solution_length(solution);
    snprintf(solution->tables, sizeof solution->tables, "%s", optimal_tables_name(optimal));

    fifteen_status status =
        optimal_use_kernel(optimal, run_with, &(struct running){&optimal->search, run});
    solution->nodes = other_nodes + optimal->search.nodes;
    solution_raise_bound(solution, optimal->search.threshold);
    if (optimal->request.all)
        solution_sort(solution);
    return status;
}

static void charge_nodes(struct optimal *optimal)
{
    uint64_t nodes = optimal->search.all_nodes - optimal->nodes_charged;
    if (optimal->shelf || optimal->rack) {
        struct rent *rent = optimal->shelf ? &optimal->shelf->rent : &optimal->rack->rent;
        rent->boards += nodes > 0 && optimal->nodes_charged == 0;
        rent->nodes += nodes;
    }
    optimal->nodes_charged = optimal->search.all_nodes;
}

uint64_t optimal_allowance(const struct optimal *optimal, size_t boards_to_come,
                           const struct budget *budget)
{
    if (optimal->rack && !optimal->request.grade)
        return rack_allowance(optimal->rack, boards_to_come, budget);
    bool may_upgrade = optimal->shelf && !optimal->request.plan;
    return may_upgrade ? shelf_allowance(optimal->shelf, boards_to_come, budget) : UINT64_MAX;
}

/* Brings in the tables that are due, and says how many nodes to generate with them. */
static fifteen_status equip(struct optimal *optimal, struct budget *budget, size_t boards_to_come,
                            uint64_t *allowance)
{
    fifteen_status status = FIFTEEN_OK;
    if (optimal->shelf && optimal->request.plan)
        status = shelf_open(optimal->shelf, optimal->request.plan, budget);
    if (optimal->rack && optimal->request.grade)
        status = rack_open(optimal->rack, optimal->request.grade, budget);
    while (status == FIFTEEN_OK &&
           (*allowance = optimal_allowance(optimal, boards_to_come, budget)) == 0)
        status = optimal->rack ? rack_upgrade(optimal->rack, budget)
                               : shelf_upgrade(optimal->shelf, budget);
    return status;
}

fifteen_status optimal_equip(struct optimal *optimal, struct budget *budget)
{
    uint64_t allowance;
    return equip(optimal, budget, 0, &allowance);
}

fifteen_status optimal_finish(struct optimal *optimal, struct search_run run, size_t boards_to_come)
{
    uint64_t max_nodes = run.node_budget;
    fifteen_status status = FIFTEEN_OK;
    for (charge_nodes(optimal); status == FIFTEEN_OK && !optimal->search.finished;
         charge_nodes(optimal)) {
        uint64_t before = optimal->search.all_nodes;
        status = max_nodes > 0 ? equip(optimal, run.budget, boards_to_come, &run.node_budget)
                               : FIFTEEN_TIME_LIMIT;
        if (run.node_budget > max_nodes)
            run.node_budget = max_nodes;
        if (status == FIFTEEN_OK)
            status = optimal_advance(optimal, run);
        uint64_t spent = optimal->search.all_nodes - before;
        max_nodes -= spent < max_nodes ? spent : max_nodes;
    }
    return status;
}

fifteen_status optimal_estimate(const struct grid_problem *problem, fifteen_solution *solution)
{
    if (counts_pushes(solution)) {
        struct cut_bound_kernel cut;
        if (!cut_bound_prepare(&cut, problem))
            return FIFTEEN_NO_MEMORY;
        solution_raise_bound(solution, cut.kernel.estimate);
        cut_bound_free(&cut);
        return FIFTEEN_OK;
    }
    struct manhattan_kernel manhattan;
    if (!manhattan_prepare(&manhattan, problem))
        return FIFTEEN_NO_MEMORY;
    solution_raise_bound(solution, manhattan.kernel.estimate);
    manhattan_free(&manhattan);
    return FIFTEEN_OK;
}
