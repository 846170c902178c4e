#include "optimal/shortest.h"

#include "base/context.h"
#include "bfs/bidirectional.h"
#include "heuristics/graph/kernel.h"
#include "heuristics/graph/pattern_store.h"

#include <stdio.h>
#include <string.h>

enum {
    FIRST_TURN = 1 << 12,
    SMALLEST_PATTERN = 3,
    /* Tables are built once the search has done this fraction of the work that they will take. */
    EAGERNESS = 4,
    /* Of the memory, in tenths. The rest is for solutions. */
    SHARE_TO_MEET = 3,
    SHARE_FOR_TABLES = 6,
    SHARE_FOR_ALL = 1,
};

/* Tables that would take longer than the time left at this speed are not begun. */
static const double work_in_a_second = 4e7;

struct shortest {
    struct shortest_request request;
    struct search_run run;
    struct bidirectional meet;
    struct search search;
    struct pattern_store *store;             /* NULL if there are to be no tables. */
    const struct graph_partition *partition; /* In use, or NULL. */
    uint64_t nodes_before;
};

static void name_tables(uint32_t size, char name[TABLES_NAME_SIZE])
{
    if (size > 0)
        snprintf(name, TABLES_NAME_SIZE, "graph-%u", (unsigned)(uint8_t)size);
    else
        snprintf(name, TABLES_NAME_SIZE, "none");
}

fifteen_status shortest_pattern_size(const struct state_space *space, const char *name,
                                     uint32_t *size)
{
    char largest[TABLES_NAME_SIZE] = "none";
    struct graph_partition plan;
    for (*size = 0; *size <= MAX_PATTERN_SIZE; ++*size) {
        if (*size > 0 && !patterns_plan(&plan, space, *size))
            continue;
        name_tables(*size, largest);
        if (strcmp(name, largest) == 0)
            return FIFTEEN_OK;
    }
    return FAIL(space->problem.context, FIFTEEN_BAD_INPUT,
                "there is no table set '%.40s' for this board, whose largest is %s", name, largest);
}

static uint64_t memory_share(const struct shortest *shortest, unsigned tenths)
{
    return shortest->run.budget->limits.memory / 10 * tenths;
}

static fifteen_status keep_slides(void *user, fifteen_moves *slides)
{
    const struct shortest *shortest = user;
    fifteen_solution *solution = shortest->request.solution;
    fifteen_moves moves = moves_from_slides(shortest->request.board, slides);
    if (!shortest->request.all)
        return solution_offer(solution, &moves);

    /* Allow for the lists' growth, and for the allocator's own bytes. */
    uint64_t bytes_each = 3 * sizeof moves + (moves.length * 3 / 2 + 16) * sizeof(struct slide);
    if (solution->count * bytes_each <= memory_share(shortest, SHARE_FOR_ALL))
        return solution_add(solution, &moves);
    moves_clear(&moves);
    return FIFTEEN_MEMORY_LIMIT;
}

static fifteen_status keep_steps(void *user, const uint8_t *steps, size_t count)
{
    const struct state_space *space = ((const struct shortest *)user)->request.space;
    fifteen_moves slides = {.context = space->problem.context};
    graph_slides(space, steps, count, &slides);
    return keep_slides(user, &slides);
}

static uint64_t nodes_spent(const struct shortest *shortest)
{
    return shortest->meet.nodes + shortest->search.all_nodes;
}

static void note_progress(struct shortest *shortest, uint64_t bound)
{
    fifteen_solution *solution = shortest->request.solution;
    solution_raise_bound(solution, state_space_round_up(shortest->request.space, bound));
    solution->nodes = shortest->nodes_before + nodes_spent(shortest);
}

static bool is_finished(const struct shortest *shortest)
{
    return shortest->search.finished || shortest->meet.has_met ||
           (!shortest->request.all && fifteen_solution_optimal(shortest->request.solution));
}

static bool is_due(const struct shortest *shortest, const struct graph_partition *plan)
{
    const struct shortest_request *request = &shortest->request;
    double nodes = (double)shortest->search.all_nodes;
    if (!request->is_repeatable) {
        if (pattern_store_has(shortest->store, plan->size))
            return true;
        /* Expect as much again from the boards to come as from those gone by. */
        nodes = (double)shortest->store->nodes * (request->boards_to_come > 0 ? 2 : 1);
    }
    return nodes * EAGERNESS >= (double)plan->work &&
           (double)plan->work <= work_in_a_second * budget_remaining(shortest->run.budget);
}

/* The largest pattern size that is due and fits in memory beside the smaller ones, or 0. */
static uint32_t size_to_use(const struct shortest *shortest)
{
    uint32_t chosen = shortest->partition ? shortest->partition->size : 0;
    uint64_t bytes = 0;
    uint64_t work = 0;
    struct graph_partition plan;
    for (uint32_t size = SMALLEST_PATTERN; size <= MAX_PATTERN_SIZE; size++) {
        /* Larger patterns may be allowed and yet be no different. */
        if (!patterns_plan(&plan, shortest->request.space, size) || plan.work == work)
            continue;
        work = plan.work;
        bytes += plan.bytes;
        if (size > chosen && bytes <= memory_share(shortest, SHARE_FOR_TABLES) &&
            is_due(shortest, &plan))
            chosen = size;
    }
    return chosen;
}

static fifteen_status equip(struct shortest *shortest)
{
    const struct shortest_request *request = &shortest->request;
    uint32_t size = request->is_pinned ? request->pattern_size : size_to_use(shortest);
    struct graph_partition plan;
    if (size == (shortest->partition ? shortest->partition->size : 0) ||
        !patterns_plan(&plan, request->space, size))
        return FIFTEEN_OK;
    if (plan.bytes > shortest->run.budget->limits.memory)
        return FIFTEEN_MEMORY_LIMIT;
    search_restart(&shortest->search);
    fifteen_status status = pattern_store_get(shortest->store, request->space, &plan,
                                              shortest->run.budget, &shortest->partition);
    if (status == FIFTEEN_OK)
        name_tables(size, request->solution->tables);
    return status;
}

static fifteen_status deepen(struct shortest *shortest, uint64_t nodes)
{
    const struct shortest_request *request = &shortest->request;
    fifteen_status status = shortest->store ? equip(shortest) : FIFTEEN_OK;
    if (status != FIFTEEN_OK)
        return status;
    struct graph_kernel owner;
    if (!graph_prepare(&owner, request->space, shortest->partition, request->all))
        return FIFTEEN_NO_MEMORY;

    struct search_run run = shortest->run;
    run.kernel = &owner.kernel;
    run.node_budget = nodes;
    run.known_length = solution_length(request->solution);
    uint64_t before = shortest->search.all_nodes;
    status = search_run(&shortest->search, &run);
    graph_kernel_free(&owner);
    if (shortest->store)
        shortest->store->nodes += shortest->search.all_nodes - before;
    note_progress(shortest, shortest->search.threshold);
    return status;
}

static fifteen_status widen(struct shortest *shortest, uint64_t nodes)
{
    const fifteen_solution *solution = shortest->request.solution;
    struct budget *budget = shortest->run.budget;
    struct bidirectional *meet = &shortest->meet;
    fifteen_status status = FIFTEEN_OK;
    for (uint64_t spent = 0; status == FIFTEEN_OK && !meet->has_met && spent < nodes;
         spent += FIRST_TURN) {
        status = bidirectional_advance(meet, FIRST_TURN, budget);
        note_progress(shortest, meet->bound);
        budget_report(budget, solution_progress(solution));
    }
    if (meet->has_met)
        return bidirectional_solutions(meet, shortest->request.all, budget, keep_slides, shortest);
    if (status != FIFTEEN_MEMORY_LIMIT)
        return status;
    bidirectional_free(meet);
    return FIFTEEN_OK;
}

static fifteen_status take_turns(struct shortest *shortest)
{
    const struct shortest_request *request = &shortest->request;
    bool can_deepen = graph_can_search(request->space);
    fifteen_status status = FIFTEEN_OK;
    for (uint64_t turn = FIRST_TURN; status == FIFTEEN_OK && !is_finished(shortest);) {
        if (nodes_spent(shortest) >= shortest->run.node_budget)
            return FIFTEEN_TIME_LIMIT;
        uint64_t left = shortest->run.node_budget - nodes_spent(shortest);
        uint64_t nodes = turn < left ? turn : left;
        if (!request->is_pinned &&
            bidirectional_may_reach(&shortest->meet, request->solution->lower_bound))
            status = widen(shortest, nodes);
        else if (!can_deepen)
            return FIFTEEN_MEMORY_LIMIT;
        if (status == FIFTEEN_OK && can_deepen && !is_finished(shortest))
            status = deepen(shortest, request->is_pinned ? left : nodes);
        turn += turn < UINT64_MAX / 2 ? turn : 0;
    }
    return status;
}

fifteen_status shortest_find(const struct shortest_request *request, struct search_run run,
                             bool *has_hope)
{
    const struct state_space *space = request->space;
    struct shortest shortest = {
        .request = *request,
        .run = run,
        .search = {.context = space->problem.context,
                   .all = request->all,
                   .on_solution = keep_steps,
                   .user = &shortest},
        .nodes_before = request->solution->nodes,
    };
    if (space->cells <= MAX_PATTERN_CELLS && (!request->is_pinned || request->pattern_size > 0)) {
        shortest.store = pattern_store_for(space);
        if (!shortest.store)
            return FIFTEEN_NO_MEMORY;
    }
    bidirectional_start(&shortest.meet, space, memory_share(&shortest, SHARE_TO_MEET));
    fifteen_status status = take_turns(&shortest);
    *has_hope = !request->is_pinned &&
                bidirectional_may_reach(&shortest.meet, request->solution->lower_bound);
    bidirectional_free(&shortest.meet);
    search_restart(&shortest.search);
    solution_sort(request->solution);
    return status;
}
