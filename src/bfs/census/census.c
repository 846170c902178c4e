#include "bfs/census/census.h"

#include "algebra/integers.h"
#include "base/context.h"
#include "base/memory.h"
#include "base/random.h"
#include "platform/pages.h"
#include "theory/puzzle_group.h"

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

/* No more boards can be reached than with distinct tiles, nor than there are. */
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

fifteen_status census_run_create(const fifteen_board *goal, const fifteen_limits *limits,
                                 struct census_run *run)
{
    fifteen_context *context = board_context(goal);
    *run = (struct census_run){.context = context, .goal = goal};
    if (goal->puzzle->cell_count > MAX_CENSUS_CELLS)
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "%s is past the limit of 10,000 cells for a census", goal->puzzle->name);
    struct graph_problem problem;
    fifteen_status status = budget_start(&run->budget, context, limits);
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

/* Boards are packed into words and listed as they are found, so the list is the search's queue too.
 */

enum { BOARDS_PER_POLL = 1024 };

struct sparse_search {
    struct census_run *run;
    uint32_t bits;     /* For each cell's kind, */
    uint32_t per_word; /* of which a word holds this many. */
    uint32_t words;    /* For each board. */
    uint64_t *boards;
    uint32_t count;
    uint32_t *slots; /* A hash table of one more than each board's index. */
    uint32_t slot_count;
};

static struct sparse_search plan(const struct census_run *run)
{
    struct sparse_search sparse = {.bits = 1};
    while (run->kind_count > 1U << sparse.bits)
        sparse.bits++;
    sparse.per_word = 64 / sparse.bits;
    sparse.words = (run->graph->cells + sparse.per_word - 1) / sparse.per_word;
    return sparse;
}

/* With room for rounding, and for the board that is being tried. */
static double most_boards(const struct census_run *run)
{
    return ceil(exp(run->states_log + 1e-3)) + 1;
}

static double slots_for(double boards)
{
    return ceil(1.5 * boards);
}

double census_sparse_bytes(const struct census_run *run)
{
    double boards = most_boards(run);
    if (slots_for(boards) > UINT32_MAX)
        return HUGE_VAL;
    return boards * plan(run).words * sizeof(uint64_t) + slots_for(boards) * sizeof(uint32_t);
}

static uint64_t *board_at(const struct sparse_search *sparse, uint32_t index)
{
    return sparse->boards + (size_t)index * sparse->words;
}

static uint64_t kind_at(const struct sparse_search *sparse, const uint64_t *board, uint32_t cell)
{
    return board[cell / sparse->per_word] >> cell % sparse->per_word * sparse->bits &
           ((1U << sparse->bits) - 1);
}

/* Puts a tile on a blank cell, or takes it off again. */
static void toggle(const struct sparse_search *sparse, uint64_t *board, uint32_t cell,
                   uint64_t kind)
{
    board[cell / sparse->per_word] ^= kind << cell % sparse->per_word * sparse->bits;
}

/* Keeps the board that lies just past the end of the list, if it is new. */
static void keep_if_new(struct sparse_search *sparse)
{
    const uint64_t *board = board_at(sparse, sparse->count);
    uint64_t hash = 0;
    for (uint32_t i = 0; i < sparse->words; i++)
        hash = random_mix(hash + board[i]);
    uint32_t slot = (uint32_t)((hash >> 32) * sparse->slot_count >> 32);
    for (; sparse->slots[slot] != 0; slot = slot + 1 < sparse->slot_count ? slot + 1 : 0)
        if (memcmp(board, board_at(sparse, sparse->slots[slot] - 1),
                   sparse->words * sizeof *board) == 0)
            return;
    sparse->slots[slot] = ++sparse->count;
}

static void expand(struct sparse_search *sparse, const uint64_t *board)
{
    const struct graph *graph = sparse->run->graph;
    for (uint32_t to = 0; to < graph->cells; to++) {
        if (kind_at(sparse, board, to) != BLANK)
            continue;
        for (uint32_t i = graph->first[to]; i < graph->first[to + 1]; i++) {
            uint64_t kind = kind_at(sparse, board, graph->neighbours[i]);
            if (kind == BLANK)
                continue;
            uint64_t *next = board_at(sparse, sparse->count);
            memcpy(next, board, sparse->words * sizeof *next);
            toggle(sparse, next, graph->neighbours[i], kind);
            toggle(sparse, next, to, kind);
            keep_if_new(sparse);
        }
    }
}

static fifteen_status list_antipodes(const struct sparse_search *sparse, uint32_t first)
{
    struct census_run *run = sparse->run;
    for (uint32_t i = first; i < sparse->count && i - first < MAX_ANTIPODES; i++) {
        fifteen_board *board = census_run_add_antipode(run);
        if (!board)
            return FIFTEEN_NO_MEMORY;
        for (uint32_t cell = 0; cell < run->graph->cells; cell++)
            board->tiles[cell] = run->kinds[kind_at(sparse, board_at(sparse, i), cell)].tile;
    }
    return FIFTEEN_OK;
}

static fifteen_status search(struct sparse_search *sparse)
{
    struct census_run *run = sparse->run;
    for (uint32_t cell = 0; cell < run->graph->cells; cell++)
        toggle(sparse, sparse->boards, cell, run->kind_of[run->goal->tiles[cell]]);
    keep_if_new(sparse);
    for (uint32_t first = 0, end = 1;; first = end, end = sparse->count) {
        for (uint32_t i = first; i < end; i++) {
            if (i % BOARDS_PER_POLL == 0) {
                census_run_report(run, sparse->count - end);
                fifteen_status status = budget_poll(&run->budget);
                if (status != FIFTEEN_OK)
                    return status;
            }
            expand(sparse, board_at(sparse, i));
        }
        if (sparse->count == end)
            return list_antipodes(sparse, first);
        if (!census_run_add_depth(run, sparse->count - end))
            return FIFTEEN_NO_MEMORY;
    }
}

fifteen_status census_sparse_count(struct census_run *run)
{
    struct sparse_search sparse = plan(run);
    size_t bytes = (size_t)census_sparse_bytes(run);
    sparse.run = run;
    sparse.boards = pages_allocate(bytes, PAGES_DENSE);
    if (!sparse.boards)
        return FIFTEEN_NO_MEMORY;
    sparse.slots = (uint32_t *)board_at(&sparse, (uint32_t)most_boards(run));
    sparse.slot_count = (uint32_t)slots_for(most_boards(run));
    fifteen_status status = search(&sparse);
    pages_free(sparse.boards, bytes);
    return status;
}

struct size_text {
    char text[32];
};

/* Three digits, rounded up so that the size is enough. */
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
    return figure;
}

static fifteen_status refuse(const struct census_run *run, double bytes)
{
    struct size_text needed;
    double bytes_log = run->states_log - log(run->is_bipartite ? 8 : 4);
    if (bytes < HUGE_VAL)
        needed = write_bytes(bytes);
    else
        snprintf(needed.text, sizeof needed.text, "%s 10^%.0f bytes",
                 run->has_identical_tiles ? "some" : "over", floor(bytes_log / M_LN10));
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

fifteen_status fifteen_census_create(const fifteen_board *goal, const fifteen_limits *limits,
                                     fifteen_census **census)
{
    *census = NULL;
    struct census_run run;
    fifteen_status status = census_run_create(goal, limits, &run);
    if (status == FIFTEEN_OK)
        status = count(&run);
    if (status == FIFTEEN_OK || status == FIFTEEN_CANCELLED || status == FIFTEEN_TIME_LIMIT)
        *census = run.census;
    else
        fifteen_census_free(run.census);
    census_run_free(&run);
    return status;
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
