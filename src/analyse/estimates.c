/* The estimates of a board's distance, and their working. */
#include "analyse/analysis.h"

#include "base/context.h"
#include "base/memory.h"
#include "base/parallel.h"

/* An estimate alone does not repay tables that take longer than this to build on one thread. Those
 * of a grid are stored, and serve most goals; those of a graph are built again for each. */
static const double seconds_to_build_for_a_grid = 5;
static const double seconds_to_build_for_a_goal = 0.01;

/* It takes about this many boards to repay starting another thread to look them up. */
enum { LOOKUPS_FOR_A_THREAD = 256 };

/* Makes the estimator serve this goal, unless it already does. */
static fifteen_status use_goal(struct analyser *analyser, const fifteen_board *board,
                               const fifteen_board *goal)
{
    if (analyser->goal && fifteen_board_equal(analyser->goal, goal) &&
        !analyser->estimator.required)
        return FIFTEEN_OK;
    estimator_free(&analyser->estimator);
    fifteen_board_free(analyser->goal);
    analyser->goal = NULL;
    fifteen_status status =
        estimator_create(&analyser->estimator, board, goal, analyser->options.metric);
    return status == FIFTEEN_OK ? fifteen_board_copy(goal, &analyser->goal) : status;
}

static fifteen_estimates textbook_estimates(const struct estimator *estimator)
{
    return (fifteen_estimates){
        .misplaced = estimator_value(estimator, FIFTEEN_HEURISTIC_MISPLACED),
        .manhattan = estimator_value(estimator, FIFTEEN_HEURISTIC_MANHATTAN),
        .linear_conflict = estimator->counts_conflicts
                               ? estimator_value(estimator, FIFTEEN_HEURISTIC_LINEAR_CONFLICT)
                               : FIFTEEN_UNKNOWN,
        .pattern_database = FIFTEEN_UNKNOWN,
        .tables = "none",
    };
}

/* The set that gives the estimate, or NO_LEVEL. So that a board always gets the same estimate, this
 * pays no heed to the stronger sets that a search may have brought in. */
static int level_to_estimate_with(const struct optimal *optimal)
{
    if (optimal->is_pinned)
        return optimal->level;
    const struct pdb_level *levels = optimal->tables->levels;
    if (!optimal->tables->encoding->serves_one_goal) {
        bool is_at_hand = levels->set || levels->is_indispensable ||
                          levels->cost <= levels->load_cost ||
                          levels->cost * levels->seconds_per_node <= seconds_to_build_for_a_grid;
        return levels->name && is_at_hand ? 0 : NO_LEVEL;
    }
    int strongest = NO_LEVEL;
    for (int level = 0; level < PDB_LEVELS; level++)
        if (levels[level].name && !levels[level].is_only_by_name &&
            levels[level].build_cost * levels[level].seconds_per_node <=
                seconds_to_build_for_a_goal)
            strongest = level;
    return strongest;
}

/* A limit only leaves the set out. It never takes the place of a stronger one that is in use. */
static fifteen_status load_tables(struct analyser *analyser, const struct job *job, int level)
{
    struct budget budget;
    fifteen_status status = budget_start(&budget, analyser->context, &analyser->limits);
    struct pdb_cache_entry *entry = job->optimal.tables;
    bool would_displace = pdb_strongest_loaded(entry) > level &&
                          (double)pdb_cache_bytes(analyser->context) + entry->levels[level].bytes >
                              (double)budget.limits.memory;
    if (status != FIFTEEN_OK || analyser->lacks_tables || would_displace)
        return status;
    status = pdb_cache_load(
        entry, level,
        &(struct pdb_demand){.problem = &job->problem, .budget = &budget, .memory_share = 1});
    analyser->lacks_tables = status != FIFTEEN_OK;
    return status == FIFTEEN_TIME_LIMIT || status == FIFTEEN_MEMORY_LIMIT
               ? FIFTEEN_OK
               : budget_set_error(&budget, status);
}

/* Boards to look up in one set of tables. */
struct lookups {
    const struct job *jobs;
    fifteen_analysis *const *analyses;
    size_t count;
    const struct pdb_level *level;
    atomic_bool lacks_memory;
};

/* False if memory ran out. */
static bool estimate_by_kernel(const struct job *job, const struct pdb_set *set, uint64_t *value)
{
    struct kernel *kernel = job->optimal.heuristic->create_kernel(&job->problem, set, false);
    if (!kernel)
        return false;
    *value = kernel->estimate;
    kernel_free(kernel);
    return true;
}

/* Looks up one run of ESTIMATES_AT_ONCE boards. */
static void look_up(void *shared, unsigned worker, size_t run)
{
    (void)worker;
    struct lookups *lookups = shared;
    size_t first = run * ESTIMATES_AT_ONCE;
    size_t left = lookups->count - first;
    size_t count = left < ESTIMATES_AT_ONCE ? left : ESTIMATES_AT_ONCE;
    const struct job *jobs = lookups->jobs + first;
    const struct heuristic *heuristic = jobs->optimal.heuristic;
    const struct problem *problems[ESTIMATES_AT_ONCE];
    uint64_t values[ESTIMATES_AT_ONCE];
    for (size_t i = 0; i < count; i++)
        problems[i] = &jobs[i].problem;
    if (heuristic->estimate_many)
        heuristic->estimate_many(problems, count, lookups->level->set, values);
    for (size_t i = 0; i < count; i++) {
        if (!heuristic->estimate_many &&
            !estimate_by_kernel(&jobs[i], lookups->level->set, &values[i])) {
            lookups->lacks_memory = true;
            return;
        }
        fifteen_analysis *analysis = lookups->analyses[first + i];
        analysis->estimates.pattern_database = values[i];
        analysis->estimates.tables = lookups->level->name;
        bounds_narrow(&analysis->distance, (fifteen_bounds){values[i], FIFTEEN_UNKNOWN});
    }
}

fifteen_status estimate_with_tables(struct analyser *analyser, const struct job *jobs,
                                    fifteen_analysis *const *analyses, size_t count)
{
    const struct pdb_cache_entry *entry = jobs->optimal.tables;
    int level = entry ? level_to_estimate_with(&jobs->optimal) : NO_LEVEL;
    if (level == NO_LEVEL)
        return FIFTEEN_OK;
    const struct pdb_level *chosen = &entry->levels[level];
    fifteen_status status = chosen->set ? FIFTEEN_OK : load_tables(analyser, jobs, level);
    if (!chosen->set)
        return status;

    if (jobs->optimal.heuristic->estimate_many)
        pdb_count_estimates(chosen->set, count, analyser->limits.memory);
    struct lookups lookups = {jobs, analyses, count, chosen, false};
    size_t runs = (count + ESTIMATES_AT_ONCE - 1) / ESTIMATES_AT_ONCE;
    size_t worth = count / LOOKUPS_FOR_A_THREAD + 1;
    unsigned threads = analyser->context->threads;
    parallel_each(worth < threads ? (unsigned)worth : threads, runs, look_up, &lookups);
    return lookups.lacks_memory ? FAIL_NO_MEMORY(analyser->context) : FIFTEEN_OK;
}

/* False if memory ran out, here and in the next. */
static bool list_misplaced_tiles(fifteen_analysis *analysis, const struct estimator *estimator,
                                 const fifteen_board *board)
{
    analysis->misplaced =
        memory_allocate(analysis->context, estimator->misplaced + 1, sizeof *analysis->misplaced);
    for (uint32_t cell = 0; analysis->misplaced && cell < estimator->cells; cell++) {
        uint32_t distance = estimator_distance(estimator, estimator->board[cell], cell);
        if (distance > 0)
            analysis->misplaced[analysis->misplaced_count++] = (fifteen_misplaced_tile){
                board->tiles[cell], cell, estimator_nearest_home(estimator, cell), distance};
    }
    return analysis->misplaced != NULL;
}

static bool list_conflicts(fifteen_analysis *analysis, const struct estimator *estimator,
                           const fifteen_board *board)
{
    if (estimator->leavers == 0)
        return true;
    size_t most_tiles = 2 * (size_t)estimator->cells;
    uint32_t *tiles = memory_allocate(analysis->context, most_tiles, sizeof *tiles);
    bool *leavers = memory_allocate(analysis->context, most_tiles, sizeof *leavers);
    analysis->conflict_tiles = tiles;
    analysis->conflict_leavers = leavers;
    analysis->conflicts =
        memory_allocate(analysis->context, estimator_lines(estimator), sizeof *analysis->conflicts);
    if (!tiles || !leavers || !analysis->conflicts)
        return false;
    uint32_t rows = estimator->grid.height;
    for (uint32_t line = 0; line < estimator_lines(estimator); line++) {
        if (estimator->line_leavers[line] == 0)
            continue;
        uint32_t count = estimator_explain_line(estimator, line, tiles, leavers);
        for (uint32_t i = 0; i < count; i++)
            tiles[i] = board->tiles[tiles[i]];
        analysis->conflicts[analysis->conflict_count++] = (fifteen_conflict){
            line < rows, line < rows ? line : line - rows, count, tiles, leavers};
        tiles += count;
        leavers += count;
    }
    return true;
}

fifteen_status analysis_begin(struct analyser *analyser, fifteen_task task,
                              fifteen_analysis **analysis)
{
    fifteen_context *context = analyser->context;
    *analysis = NULL;
    fifteen_board *default_goal = NULL;
    fifteen_status status =
        task.goal ? FIFTEEN_OK : goal_resolve(task.board, &task.goal, &default_goal);
    if (status == FIFTEEN_OK)
        status = use_goal(analyser, task.board, task.goal);
    fifteen_board_free(default_goal);
    if (status != FIFTEEN_OK)
        return status;

    struct estimator *estimator = &analyser->estimator;
    estimator_set_board(estimator, task.board);
    fifteen_analysis begun = {
        .context = context,
        .metric = analyser->options.metric,
        .estimates = textbook_estimates(estimator),
        .distance = bounds_of_estimator(estimator),
        .moves.context = context,
    };
    *analysis = memory_duplicate(context, &begun, sizeof begun);
    if (*analysis &&
        (!analyser->options.explain || (list_misplaced_tiles(*analysis, estimator, task.board) &&
                                        list_conflicts(*analysis, estimator, task.board))))
        return FIFTEEN_OK;
    fifteen_analysis_free(*analysis);
    *analysis = NULL;
    return FAIL_NO_MEMORY(context);
}
