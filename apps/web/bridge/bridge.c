#include "bridge.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_CELLS = 10000,
    MAX_MOVES = 5000000,
    /* A phone can spare this much, and it keeps out the tables that take long to build. */
    MEMORY_LIMIT = 128 << 20,
};

IMPORT_AS("progress") void page_progress(bool building, double lower_bound, double best_length);
EXPORT_AS("allocate") void *bridge_allocate(size_t bytes);
EXPORT_AS("release") void bridge_release(void *block);

static const char *refusal;

void *bridge_allocate(size_t bytes)
{
    return malloc(bytes);
}

void bridge_release(void *block)
{
    free(block);
}

fifteen_context *bridge_context(void)
{
    static fifteen_context *context;
    if (!context && fifteen_context_create(NULL, &context) != FIFTEEN_OK)
        abort();
    return context;
}

static void send_progress(void *user, const fifteen_progress *progress)
{
    (void)user;
    page_progress(progress->activity != FIFTEEN_ACTIVITY_SEARCHING, (double)progress->lower_bound,
                  (double)progress->best_length);
}

fifteen_limits bridge_limits(const fifteen_board *board)
{
    /* With tables a search ends by itself, and soon. Any other takes all the time that it has. */
    const fifteen_puzzle *puzzle = fifteen_board_puzzle(board);
    bool has_tables = fifteen_puzzle_is_grid(puzzle) && fifteen_puzzle_cells(puzzle) <= 16;
    return (fifteen_limits){.struct_size = sizeof(fifteen_limits),
                            .seconds = has_tables ? 30 : 2,
                            .memory = MEMORY_LIMIT,
                            .on_progress = send_progress};
}

fifteen_status bridge_refuse(const char *reason)
{
    refusal = reason;
    return FIFTEEN_UNSUPPORTED;
}

const char *bridge_take_error(void)
{
    const char *error = refusal ? refusal : fifteen_context_error(bridge_context());
    refusal = NULL;
    return error;
}

fifteen_status bridge_admit(const fifteen_puzzle *puzzle)
{
    return fifteen_puzzle_cells(puzzle) <= MAX_CELLS
               ? FIFTEEN_OK
               : bridge_refuse("the page shows at most 10,000 cells; the command takes more");
}

fifteen_status goal_read(const char *puzzle, fifteen_board **goal)
{
    *goal = NULL;
    fifteen_puzzle *named;
    fifteen_status status = fifteen_puzzle_create(bridge_context(), puzzle, &named);
    if (status == FIFTEEN_OK)
        status = bridge_admit(named);
    if (status == FIFTEEN_OK)
        status = fifteen_goal_create(named, "last", 1, goal);
    fifteen_puzzle_free(named);
    return status;
}

fifteen_status task_read(struct task *task, const char *puzzle, const char *board, const char *goal)
{
    *task = (struct task){0};
    fifteen_puzzle *given = NULL;
    fifteen_status status =
        *puzzle ? fifteen_puzzle_create(bridge_context(), puzzle, &given) : FIFTEEN_OK;
    fifteen_reader_options options = {
        .struct_size = sizeof options, .puzzle = given, .goal = *goal ? goal : NULL};
    if (status == FIFTEEN_OK)
        status = fifteen_board_parse(bridge_context(), board, &options, &task->board, &task->goal);
    fifteen_puzzle_free(given);
    return status == FIFTEEN_OK ? bridge_admit(fifteen_board_puzzle(task->board)) : status;
}

void task_free(struct task *task)
{
    fifteen_board_free(task->board);
    fifteen_board_free(task->goal);
    *task = (struct task){0};
}

fifteen_status moves_read(const fifteen_board *start, const char *text, fifteen_moves **moves)
{
    fifteen_moves_options options = {
        .struct_size = sizeof options, .notation = fifteen_board_notation(start), .board = start};
    fifteen_status status =
        fifteen_moves_parse(bridge_context(), text, strlen(text), &options, moves);
    if (status == FIFTEEN_OK && fifteen_moves_length(*moves, FIFTEEN_METRIC_STM) > MAX_MOVES)
        return bridge_refuse("the page replays at most 5,000,000 moves");
    return status;
}
