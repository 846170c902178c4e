#include "search/census/survey.h"

#include "algebra/integers.h"
#include "base/memory.h"
#include "theory/group/counts.h"

#include <math.h>
#include <stdlib.h>

static int compare_kinds(const void *a, const void *b)
{
    const struct kind *first = a;
    const struct kind *second = b;
    return first->count != second->count ? compare_points(&first->count, &second->count)
                                         : compare_points(&first->tile, &second->tile);
}

static bool find_kinds(struct survey *survey)
{
    uint32_t cells = survey->graph->cells;
    survey->kinds = memory_allocate(survey->context, cells + 1, sizeof *survey->kinds);
    survey->kind_of =
        memory_allocate(survey->context, board_highest_tile(survey->goal) + 1, sizeof(uint32_t));
    if (!survey->kinds || !survey->kind_of)
        return false;
    survey->kind_count = 1;
    for (uint32_t cell = 0; cell < cells; cell++) {
        uint32_t tile = survey->goal->tiles[cell];
        if (tile != BLANK && survey->kind_of[tile] == 0)
            survey->kind_of[tile] = survey->kind_count++;
        struct kind *kind = &survey->kinds[survey->kind_of[tile]];
        *kind = (struct kind){tile, kind->count + 1};
        survey->has_colours |= tile != BLANK && kind->count > 1;
    }
    qsort(survey->kinds + 1, survey->kind_count - 1, sizeof *survey->kinds, compare_kinds);
    for (uint32_t kind = 0; kind < survey->kind_count; kind++)
        survey->kind_of[survey->kinds[kind].tile] = kind;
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
static bool bound_states(struct survey *survey, const struct zones *zones)
{
    struct amount distinct = counts_states(zones);
    struct amount boards = {.context = survey->context};
    amount_times_factorial(&boards, survey->graph->cells, 1);
    for (uint32_t kind = 0; kind < survey->kind_count; kind++)
        amount_times_factorial(&boards, survey->kinds[kind].count, -1);
    survey->states_log = fmin(amount_log(&distinct), amount_log(&boards));
    bool done = !distinct.failed && !boards.failed;
    amount_clear(&distinct);
    amount_clear(&boards);
    return done;
}

fifteen_status survey_create(const fifteen_board *goal, const fifteen_limits *limits,
                             struct survey *survey)
{
    fifteen_context *context = board_context(goal);
    *survey = (struct survey){.context = context, .goal = goal};
    if (goal->puzzle->cell_count > MAX_CENSUS_CELLS)
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "%s is past the limit of 10,000 cells for a census", goal->puzzle->name);
    struct layout layout;
    fifteen_status status = watch_start(&survey->watch, context, limits);
    if (status == FIFTEEN_OK)
        status = layout_of(goal, goal, &layout);
    if (status != FIFTEEN_OK)
        return status;
    survey->graph = layout.graph;
    struct zones zones;
    bool done = zones_create(&layout, &zones) && find_kinds(survey) && bound_states(survey, &zones);
    survey->is_bipartite = done && is_bipartite(&zones.structure);
    zones_free(&zones);
    survey->census = done ? memory_allocate(context, 1, sizeof *survey->census) : NULL;
    if (!survey->census)
        return FAIL_NO_MEMORY(context);
    survey->census->context = context;
    return survey_add_depth(survey, 1) ? FIFTEEN_OK : FAIL_NO_MEMORY(context);
}

void survey_free(struct survey *survey)
{
    memory_free(survey->context, survey->kinds);
    memory_free(survey->context, survey->kind_of);
}

bool survey_add_depth(struct survey *survey, uint64_t count)
{
    fifteen_census *census = survey->census;
    uint64_t *depths = memory_reserve(survey->context, census->depths, &census->capacity,
                                      census->depth_count + 1, sizeof *depths);
    if (!depths)
        return false;
    census->depths = depths;
    depths[census->depth_count++] = count;
    census->states += count;
    return true;
}

fifteen_board *survey_add_antipode(struct survey *survey)
{
    fifteen_board *board;
    if (board_create_empty(survey->goal->puzzle, &board) != FIFTEEN_OK)
        return NULL;
    return survey->census->antipodes[survey->census->antipode_count++] = board;
}

void survey_report(struct survey *survey, uint64_t found)
{
    uint64_t states = survey->census->states + found;
    watch_report(&survey->watch, (fifteen_progress){
                                     .activity = FIFTEEN_COUNTING,
                                     .fraction = (double)states / exp(survey->states_log),
                                     .nodes = states,
                                     .lower_bound = survey->census->depth_count - 1,
                                 });
}
