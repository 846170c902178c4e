/* The census: sizing up the puzzle, the sparse method, and the public calls. */
#include "bfs/census/census.h"

#include "algebra/integers.h"
#include "base/context.h"
#include "base/memory.h"
#include "bfs/layers.h"
#include "model/partial_goal.h"
#include "model/walls.h"
#include "theory/group.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int compare_kinds(const void *a, const void *b)
{
    const struct tile_kind *first = a;
    const struct tile_kind *second = b;
    return first->count != second->count ? compare_points(&first->count, &second->count)
                                         : compare_points(&first->tile, &second->tile);
}

static bool find_kinds(struct census_run *run)
{
    uint32_t cells = run->graph->cells;
    run->kinds = memory_allocate(run->context, cells + 1, sizeof *run->kinds);
    run->kind_of =
        memory_allocate(run->context, board_highest_tile(run->goal) + 1, sizeof(uint32_t));
    if (!run->kinds || !run->kind_of)
        return false;
    run->kind_count = 1;
    for (uint32_t cell = 0; cell < cells; cell++) {
        uint32_t tile = run->goal->tiles[cell];
        if (tile != BLANK && run->kind_of[tile] == 0)
            run->kind_of[tile] = run->kind_count++;
        struct tile_kind *kind = &run->kinds[run->kind_of[tile]];
        *kind = (struct tile_kind){tile, kind->count + 1};
        run->has_identical_tiles |= tile != BLANK && kind->count > 1;
    }
    qsort(run->kinds + 1, run->kind_count - 1, sizeof *run->kinds, compare_kinds);
    for (uint32_t kind = 0; kind < run->kind_count; kind++)
        run->kind_of[run->kinds[kind].tile] = kind;
    return true;
}

static bool is_bipartite(const struct block_tree *tree)
{
    const struct graph *graph = tree->graph;
    for (uint32_t cell = 0; cell < graph->cells; cell++)
        for (uint32_t i = graph->first[cell]; i < graph->first[cell + 1]; i++)
            if ((tree->nodes[cell].depth + tree->nodes[graph->neighbours[i]].depth) % 2 == 0)
                return false;
    return true;
}

/* The reachable boards are no more than they would be with distinct tiles, and no more than all
 * the arrangements of these tiles. */
static bool bound_states(struct census_run *run, const struct decomposition *parts)
{
    struct factored distinct = puzzle_group_states(parts);
    struct factored boards = {.context = run->context};
    factored_times_factorial(&boards, run->graph->cells, 1);
    for (uint32_t kind = 0; kind < run->kind_count; kind++)
        factored_times_factorial(&boards, run->kinds[kind].count, -1);
    run->states_log = fmin(factored_log(&distinct), factored_log(&boards));
    bool done = !distinct.failed && !boards.failed;
    factored_clear(&distinct);
    factored_clear(&boards);
    return done;
}

fifteen_status census_run_create(const fifteen_board *goal, fifteen_metric metric,
                                 const fifteen_limits *limits, struct census_run *run)
{
    fifteen_context *context = board_context(goal);
    *run = (struct census_run){.context = context, .goal = goal, .metric = metric};
    if (goal->puzzle->cell_count > MAX_CENSUS_CELLS)
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "%s is past the limit of 10,000 cells for a census", goal->puzzle->name);
    struct graph_problem problem;
    fifteen_status status = bfs_check_metric(goal, metric);
    if (status == FIFTEEN_OK)
        status = budget_start(&run->budget, context, limits);
    if (status == FIFTEEN_OK)
        status = graph_problem_of(goal, goal, &problem);
    if (status != FIFTEEN_OK)
        return status;
    run->graph = problem.graph;
    struct decomposition parts;
    bool done =
        decomposition_create(&problem, &parts) && find_kinds(run) && bound_states(run, &parts);
    run->is_bipartite = done && is_bipartite(&parts.tree);
    decomposition_free(&parts);
    run->census = done ? memory_allocate(context, 1, sizeof *run->census) : NULL;
    if (!run->census)
        return FAIL_NO_MEMORY(context);
    run->census->context = context;
    run->census->metric = metric;
    return census_run_add_depth(run, 1) ? FIFTEEN_OK : FAIL_NO_MEMORY(context);
}

void census_run_free(struct census_run *run)
{
    memory_free(run->context, run->kinds);
    memory_free(run->context, run->kind_of);
}

bool census_run_add_depth(struct census_run *run, uint64_t count)
{
    fifteen_census *census = run->census;
    uint64_t *depths = memory_reserve(run->context, census->depths, &census->capacity,
                                      census->depth_count + 1, sizeof *depths);
    if (!depths)
        return false;
    census->depths = depths;
    depths[census->depth_count++] = count;
    census->states += count;
    return true;
}

fifteen_board *census_run_add_antipode(struct census_run *run)
{
    fifteen_board *board;
    if (board_create_empty(run->goal->puzzle, &board) != FIFTEEN_OK)
        return NULL;
    return run->census->antipodes[run->census->antipode_count++] = board;
}

void census_run_report(struct census_run *run, uint64_t found)
{
    uint64_t states = run->census->states + found;
    budget_report(&run->budget, (fifteen_progress){
                                    .activity = FIFTEEN_ACTIVITY_COUNTING,
                                    .fraction = (double)states / exp(run->states_log),
                                    .nodes = states,
                                    .lower_bound = run->census->depth_count - 1,
                                });
}

/* Leaves room for rounding error, and for the successor that is being looked up. */
static double most_boards(const struct census_run *run)
{
    return ceil(exp(run->states_log + 1e-3)) + 1;
}

static double census_sparse_bytes(const struct census_run *run)
{
    size_t words = packed_words(run->graph->cells, packed_bits(run->kind_count - 1));
    return state_set_bytes_for(words, most_boards(run));
}

static fifteen_status count_layers(struct census_run *run, struct goal_bfs *search)
{
    const struct bfs_layer *layer = &search->layer;
    while (!search->bfs.is_exhausted) {
        census_run_report(run, search->bfs.states.count - run->census->states);
        fifteen_status status = goal_bfs_advance(search, &run->budget);
        if (status != FIFTEEN_OK)
            return status;
        if (layer->depth == run->census->depth_count && !census_run_add_depth(run, layer->count))
            return FIFTEEN_NO_MEMORY;
    }
    for (uint32_t i = 0; i < layer->count && i < MAX_ANTIPODES; i++) {
        fifteen_board *board = census_run_add_antipode(run);
        if (!board)
            return FIFTEEN_NO_MEMORY;
        goal_bfs_board(search, i, board->tiles);
    }
    return FIFTEEN_OK;
}

fifteen_status census_sparse_count(struct census_run *run)
{
    struct goal_bfs search;
    fifteen_status status = goal_bfs_start(&search, run->goal, run->graph, run->metric,
                                           (uint32_t)most_boards(run), &run->budget);
    if (status == FIFTEEN_OK)
        status = count_layers(run, &search);
    goal_bfs_free(&search);
    return status;
}

struct size_text {
    char text[32];
};

/* Three significant digits, rounded up so that the size is enough as a memory limit. */
static struct size_text write_bytes(double bytes)
{
    static const char *const units[] = {"bytes", "kB", "MB", "GB", "TB", "PB", "EB"};
    size_t unit = 0;
    for (; bytes > 999 && unit + 1 < sizeof units / sizeof *units; unit++)
        bytes /= 1000;
    double scale = pow(10, 2 - floor(log10(fmax(bytes, 1))));
    struct size_text figure;
    snprintf(figure.text, sizeof figure.text, "%g %s", ceil(bytes * scale - 1e-9) / scale,
             units[unit]);
    /* printf() writes the locale's decimal mark, which may be of several bytes. */
    char *mark = figure.text + strspn(figure.text, "0123456789");
    if (*mark != ' ' && *mark != 'e') {
        const char *fraction = mark + strcspn(mark, "0123456789");
        memmove(mark + 1, fraction, strlen(fraction) + 1);
        *mark = '.';
    }
    return figure;
}

static fifteen_status refuse(const struct census_run *run, double bytes)
{
    struct size_text needed;
    double bytes_log = run->states_log - log(8.0 / census_run_bits_per_board(run));
    if (bytes < HUGE_VAL)
        needed = write_bytes(bytes);
    else
        snprintf(needed.text, sizeof needed.text, "%s 10^%.0f bytes",
                 run->has_identical_tiles ? "about" : "over", floor(bytes_log / M_LN10));
    return FAIL(run->context, FIFTEEN_MEMORY_LIMIT,
                "a census of %s needs %s of memory, and the limit is %s", run->goal->puzzle->name,
                needed.text, write_bytes((double)run->budget.limits.memory).text);
}

static int compare_boards(const void *a, const void *b)
{
    const fifteen_board *first = *(fifteen_board *const *)a;
    const fifteen_board *second = *(fifteen_board *const *)b;
    uint32_t cell = 0;
    while (cell + 1 < first->puzzle->cell_count && first->tiles[cell] == second->tiles[cell])
        cell++;
    return compare_points(&first->tiles[cell], &second->tiles[cell]);
}

/* Counts by the method that needs less memory. */
static fifteen_status count(struct census_run *run)
{
    double dense = census_dense_bytes(run);
    double sparse = census_sparse_bytes(run);
    if (fmin(dense, sparse) > fmin((double)run->budget.limits.memory, (double)(SIZE_MAX / 2)))
        return refuse(run, fmin(dense, sparse));
    fifteen_status status = dense <= sparse ? census_dense_count(run) : census_sparse_count(run);
    qsort(run->census->antipodes, run->census->antipode_count, sizeof(void *), compare_boards);
    return budget_set_error(&run->budget, status);
}

static fifteen_status take_census(const fifteen_board *goal, fifteen_metric metric,
                                  const fifteen_limits *limits, fifteen_census **census)
{
    struct census_run run;
    fifteen_status status = census_run_create(goal, metric, limits, &run);
    if (status == FIFTEEN_OK)
        status = count(&run);
    if (status == FIFTEEN_OK || status == FIFTEEN_CANCELLED || status == FIFTEEN_TIME_LIMIT)
        *census = run.census;
    else
        fifteen_census_free(run.census);
    census_run_free(&run);
    return status;
}

/* Counts on the graph of the open cells, and puts the walls back into the farthest boards. */
static fifteen_status take_census_with_walls(const fifteen_board *goal, fifteen_metric metric,
                                             const fifteen_limits *limits, fifteen_census **census)
{
    fifteen_board *open = NULL;
    fifteen_status status = bfs_check_metric(goal, metric);
    if (status == FIFTEEN_OK)
        status = board_without_walls(goal, &open);
    if (status == FIFTEEN_OK)
        status = take_census(open, metric, limits, census);
    fifteen_board_free(open);
    for (size_t i = 0; *census && i < (*census)->antipode_count; i++) {
        open = (*census)->antipodes[i];
        if (board_with_walls(goal->puzzle, open, &(*census)->antipodes[i]) != FIFTEEN_OK) {
            fifteen_census_free(*census);
            *census = NULL;
            status = FIFTEEN_NO_MEMORY;
        }
        fifteen_board_free(open);
    }
    return status;
}

fifteen_status fifteen_census_create(const fifteen_board *goal, const fifteen_limits *limits,
                                     fifteen_census **census)
{
    return fifteen_census_create_with(goal, NULL, limits, census);
}

fifteen_status fifteen_census_create_with(const fifteen_board *goal,
                                          const fifteen_census_options *options,
                                          const fifteen_limits *limits, fifteen_census **census)
{
    *census = NULL;
    fifteen_census_options ours;
    fifteen_status status = options_copy(board_context(goal), &ours, sizeof ours, options);
    if (status == FIFTEEN_OK)
        status = goal_require_whole(goal, "a census");
    if (status != FIFTEEN_OK)
        return status;
    return goal->puzzle->wall_count > 0 ? take_census_with_walls(goal, ours.metric, limits, census)
                                        : take_census(goal, ours.metric, limits, census);
}

void fifteen_census_free(fifteen_census *census)
{
    if (!census)
        return;
    for (size_t i = 0; i < census->antipode_count; i++)
        fifteen_board_free(census->antipodes[i]);
    memory_free(census->context, census->depths);
    memory_free(census->context, census);
}

fifteen_metric fifteen_census_metric(const fifteen_census *census)
{
    return census->metric;
}

uint64_t fifteen_census_states(const fifteen_census *census)
{
    return census->states;
}

size_t fifteen_census_farthest(const fifteen_census *census)
{
    return census->depth_count - 1;
}

const uint64_t *fifteen_census_depths(const fifteen_census *census)
{
    return census->depths;
}

const fifteen_board *fifteen_census_antipode(const fifteen_census *census, size_t index)
{
    return index < census->antipode_count ? census->antipodes[index] : NULL;
}
