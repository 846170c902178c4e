#include "bfs/census/canvass.h"

#include "algebra/integers.h"
#include "base/memory.h"
#include "theory/puzzle_group.h"

#include <math.h>
#include <stdlib.h>

static int compare_kinds(const void *a, const void *b)
{
    const struct kind *first = a;
    const struct kind *second = b;
    return first->count != second->count ? compare_points(&first->count, &second->count)
                                         : compare_points(&first->tile, &second->tile);
}

static bool find_kinds(struct canvass *canvass)
{
    uint32_t cells = canvass->graph->cells;
    canvass->kinds = memory_allocate(canvass->context, cells + 1, sizeof *canvass->kinds);
    canvass->kind_of =
        memory_allocate(canvass->context, board_highest_tile(canvass->goal) + 1, sizeof(uint32_t));
    if (!canvass->kinds || !canvass->kind_of)
        return false;
    canvass->kind_count = 1;
    for (uint32_t cell = 0; cell < cells; cell++) {
        uint32_t tile = canvass->goal->tiles[cell];
        if (tile != BLANK && canvass->kind_of[tile] == 0)
            canvass->kind_of[tile] = canvass->kind_count++;
        struct kind *kind = &canvass->kinds[canvass->kind_of[tile]];
        *kind = (struct kind){tile, kind->count + 1};
        canvass->has_colours |= tile != BLANK && kind->count > 1;
    }
    qsort(canvass->kinds + 1, canvass->kind_count - 1, sizeof *canvass->kinds, compare_kinds);
    for (uint32_t kind = 0; kind < canvass->kind_count; kind++)
        canvass->kind_of[canvass->kinds[kind].tile] = kind;
    return true;
}

static bool is_bipartite(const struct structure *structure)
{
    const struct graph *graph = structure->graph;
    for (uint32_t cell = 0; cell < graph->cells; cell++)
        for (uint32_t i = graph->first[cell]; i < graph->first[cell + 1]; i++)
            if ((structure->sites[cell].depth + structure->sites[graph->neighbours[i]].depth) % 2 ==
                0)
                return false;
    return true;
}

/* No more boards can be reached than with distinct tiles, nor than there are. */
static bool bound_states(struct canvass *canvass, const struct zones *zones)
{
    struct amount distinct = counts_states(zones);
    struct amount boards = {.context = canvass->context};
    amount_times_factorial(&boards, canvass->graph->cells, 1);
    for (uint32_t kind = 0; kind < canvass->kind_count; kind++)
        amount_times_factorial(&boards, canvass->kinds[kind].count, -1);
    canvass->states_log = fmin(amount_log(&distinct), amount_log(&boards));
    bool done = !distinct.failed && !boards.failed;
    amount_clear(&distinct);
    amount_clear(&boards);
    return done;
}

fifteen_status canvass_create(const fifteen_board *goal, const fifteen_limits *limits,
                              struct canvass *canvass)
{
    fifteen_context *context = board_context(goal);
    *canvass = (struct canvass){.context = context, .goal = goal};
    if (goal->puzzle->cell_count > MAX_CENSUS_CELLS)
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "%s is past the limit of 10,000 cells for a census", goal->puzzle->name);
    struct graph_problem problem;
    fifteen_status status = budget_start(&canvass->budget, context, limits);
    if (status == FIFTEEN_OK)
        status = graph_problem_of(goal, goal, &problem);
    if (status != FIFTEEN_OK)
        return status;
    canvass->graph = problem.graph;
    struct zones zones;
    bool done =
        zones_create(&problem, &zones) && find_kinds(canvass) && bound_states(canvass, &zones);
    canvass->is_bipartite = done && is_bipartite(&zones.structure);
    zones_free(&zones);
    canvass->census = done ? memory_allocate(context, 1, sizeof *canvass->census) : NULL;
    if (!canvass->census)
        return FAIL_NO_MEMORY(context);
    canvass->census->context = context;
    return canvass_add_depth(canvass, 1) ? FIFTEEN_OK : FAIL_NO_MEMORY(context);
}

void canvass_free(struct canvass *canvass)
{
    memory_free(canvass->context, canvass->kinds);
    memory_free(canvass->context, canvass->kind_of);
}

bool canvass_add_depth(struct canvass *canvass, uint64_t count)
{
    fifteen_census *census = canvass->census;
    uint64_t *depths = memory_reserve(canvass->context, census->depths, &census->capacity,
                                      census->depth_count + 1, sizeof *depths);
    if (!depths)
        return false;
    census->depths = depths;
    depths[census->depth_count++] = count;
    census->states += count;
    return true;
}

fifteen_board *canvass_add_antipode(struct canvass *canvass)
{
    fifteen_board *board;
    if (board_create_empty(canvass->goal->puzzle, &board) != FIFTEEN_OK)
        return NULL;
    return canvass->census->antipodes[canvass->census->antipode_count++] = board;
}

void canvass_report(struct canvass *canvass, uint64_t found)
{
    uint64_t states = canvass->census->states + found;
    budget_report(&canvass->budget, (fifteen_progress){
                                        .activity = FIFTEEN_ACTIVITY_COUNTING,
                                        .fraction = (double)states / exp(canvass->states_log),
                                        .nodes = states,
                                        .lower_bound = canvass->census->depth_count - 1,
                                    });
}
