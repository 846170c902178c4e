/* Analyses an array of boards into arrays of results, for programs in which a callback or an object
 * for each board would cost more than its analysis. The boards are made a chunk at a time. */
#include "base/budget.h"
#include "base/context.h"
#include "base/memory.h"
#include "model/board.h"

#include <fifteen/analysis.h>
#include <fifteen/check.h>

enum { CELLS_IN_CHUNK = 1 << 18 };

struct array_batch {
    const fifteen_board *goal;
    const uint32_t *tiles;
    size_t count;
    fifteen_analysis_options options;
    fifteen_analysis_arrays arrays;
    struct budget budget;
    size_t *index;         /* Of the board whose result is due. */
    fifteen_status status; /* Of the latest result. */
    char error[MESSAGE_SIZE];
};

static fifteen_status board_at(const struct array_batch *batch, size_t index, fifteen_board **board)
{
    const fifteen_puzzle *puzzle = batch->goal->puzzle;
    return fifteen_board_create(puzzle, batch->tiles + index * puzzle->cell_count,
                                puzzle->cell_count, board);
}

static fifteen_status check_board(const struct array_batch *batch, const fifteen_board *board)
{
    fifteen_context *context = board_context(board);
    if (batch->arrays.best_directions && !board_takes_directions(board))
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "best moves have directions only on a flat grid with one blank");
    fifteen_verdict *verdict;
    fifteen_status status = fifteen_check(board, batch->goal, &verdict);
    if (status == FIFTEEN_OK && !fifteen_verdict_solvable(verdict))
        status = FAIL(context, FIFTEEN_UNSOLVABLE, "the board cannot reach the goal");
    fifteen_verdict_free(verdict);
    return status;
}

/* Finds a bad board before any time is spent in searching the others. */
static fifteen_status check_boards(const struct array_batch *batch)
{
    for (size_t index = 0; index < batch->count; index++) {
        fifteen_board *board = NULL;
        fifteen_status status = budget_set_error(&batch->budget, budget_poll(&batch->budget));
        if (status == FIFTEEN_OK)
            status = board_at(batch, index, &board);
        if (status == FIFTEEN_OK)
            status = check_board(batch, board);
        fifteen_board_free(board);
        if (status != FIFTEEN_OK) {
            *batch->index = index;
            return status;
        }
    }
    return FIFTEEN_OK;
}

static void store_count(int64_t *array, size_t index, uint64_t count)
{
    if (array)
        array[index] = count == FIFTEEN_UNKNOWN ? -1 : (int64_t)count;
}

static void store(const fifteen_analysis_arrays *arrays, size_t index,
                  const fifteen_analysis *analysis)
{
    const fifteen_estimates *estimates = fifteen_analysis_estimates(analysis);
    store_count(arrays->misplaced, index, estimates->misplaced);
    store_count(arrays->manhattan, index, estimates->manhattan);
    store_count(arrays->linear_conflict, index, estimates->linear_conflict);
    store_count(arrays->pattern_database, index, estimates->pattern_database);

    const fifteen_bounds *distance = fifteen_analysis_distance(analysis);
    store_count(arrays->distances, index,
                distance->lower == distance->upper ? distance->lower : FIFTEEN_UNKNOWN);
    if (!arrays->best_directions)
        return;
    unsigned mask = fifteen_analysis_has_best_moves(analysis)
                        ? fifteen_analysis_best_directions(analysis, arrays->notation)
                        : 0;
    for (unsigned direction = 0; direction < DIRECTIONS; direction++)
        arrays->best_directions[index * DIRECTIONS + direction] = mask >> direction & 1;
}

static bool on_result(void *user, size_t index_in_chunk, fifteen_status status,
                      const fifteen_analysis *analysis)
{
    (void)index_in_chunk;
    struct array_batch *batch = user;
    if (status == FIFTEEN_OK ||
        (status == FIFTEEN_UNSOLVABLE && batch->options.scope == FIFTEEN_SCOPE_ESTIMATES)) {
        store(&batch->arrays, (*batch->index)++, analysis);
        return true;
    }
    /* Ending the batch replaces the error with its own. */
    batch->status = status;
    fifteen_printable_copy(batch->error, sizeof batch->error, batch->budget.context->error);
    return false;
}

/* Analyses up to `capacity` boards, from the one whose result is due. A board that cannot be made
 * ends the chunk before it, and fails when it is the first of the next. */
static fifteen_status analyse_chunk(struct array_batch *batch, fifteen_task *tasks, size_t capacity)
{
    fifteen_status status = FIFTEEN_OK;
    size_t count = 0;
    while (count < capacity && *batch->index + count < batch->count) {
        fifteen_board *board;
        status = board_at(batch, *batch->index + count, &board);
        if (status != FIFTEEN_OK)
            break;
        tasks[count++] = (fifteen_task){board, batch->goal};
    }
    if (count > 0)
        status = fifteen_analyse_batch(tasks, count, &batch->options, &batch->budget.limits,
                                       on_result, batch);
    for (size_t i = 0; i < count; i++)
        fifteen_board_free((fifteen_board *)tasks[i].board);
    if (batch->status != FIFTEEN_OK)
        return FAIL(batch->budget.context, batch->status, "%s", batch->error);
    return status;
}

static fifteen_status analyse_chunks(struct array_batch *batch)
{
    fifteen_context *context = batch->budget.context;
    size_t capacity = 1 + CELLS_IN_CHUNK / batch->goal->puzzle->cell_count;
    capacity = capacity < batch->count ? capacity : batch->count;
    fifteen_task *tasks = memory_allocate(context, capacity, sizeof *tasks);
    fifteen_status status = tasks ? FIFTEEN_OK : FAIL_NO_MEMORY(context);
    while (status == FIFTEEN_OK && *batch->index < batch->count) {
        status = budget_set_error(&batch->budget, budget_poll(&batch->budget));
        if (status == FIFTEEN_OK)
            status = analyse_chunk(batch, tasks, capacity);
    }
    memory_free(context, tasks);
    return status;
}

fifteen_status fifteen_analyse_tiles(const fifteen_board *goal, const uint32_t *tiles, size_t count,
                                     const fifteen_analysis_options *options,
                                     const fifteen_limits *limits,
                                     const fifteen_analysis_arrays *arrays, size_t *index)
{
    fifteen_context *context = board_context(goal);
    struct array_batch batch = {.goal = goal, .tiles = tiles, .count = count, .index = index};
    *index = 0;
    fifteen_status status = budget_start(&batch.budget, context, limits);
    budget_restart(&batch.budget, 0, 0); /* The time limit is for each board. */
    if (status == FIFTEEN_OK)
        status = options_copy(context, &batch.options, sizeof batch.options, options);
    if (status == FIFTEEN_OK)
        status = options_copy(context, &batch.arrays, sizeof batch.arrays, arrays);
    if (status == FIFTEEN_OK && batch.arrays.notation != FIFTEEN_NOTATION_TILE &&
        batch.arrays.notation != FIFTEEN_NOTATION_BLANK)
        status = FAIL(context, FIFTEEN_BAD_INPUT, "directions need the notation tile or blank");
    if (status == FIFTEEN_OK && batch.options.scope != FIFTEEN_SCOPE_ESTIMATES)
        status = check_boards(&batch);
    return status == FIFTEEN_OK ? analyse_chunks(&batch) : status;
}
