#include "solve/checkpoint/terms.h"

#include "base/memory.h"
#include "model/board.h"
#include "solve/job.h"

#include <math.h>

static fifteen_status add_to_hash(uint64_t *hash, const fifteen_board *board)
{
    struct text packed = {.context = board_context(board)};
    varint_write(&packed, board->puzzle->grid.width);
    varint_write(&packed, board->puzzle->grid.height);
    for (uint32_t cell = 0; cell < board->puzzle->cell_count; cell++)
        varint_write(&packed, board->tiles[cell]);
    *hash = checkpoint_hash((struct span){packed.bytes, packed.length}, *hash);
    memory_free(packed.context, packed.bytes);
    return packed.failed ? FIFTEEN_NO_MEMORY : FIFTEEN_OK;
}

/* Returns a bare status. Any other fault of the task's is heard in its turn. */
static fifteen_status add_task(const struct solver *solver, fifteen_task task, uint64_t *terms)
{
    struct job job;
    fifteen_status status = job_start(&job, solver, task);
    enum approach approach = job.approach;
    job_free(&job);
    if (status == FIFTEEN_NO_MEMORY)
        return status;
    if (approach == APPROACH_GRAPH)
        return FIFTEEN_UNSUPPORTED;
    if (approach == APPROACH_IMPROVE) {
        terms[TERM_EFFORT] = solver->options.effort;
        terms[TERM_MICROSECONDS] =
            (uint64_t)fmin(ceil(solver->budget.limits.seconds * 1e6), 0x1p63);
    }

    fifteen_board *owned = NULL;
    status = task.goal ? FIFTEEN_OK : goal_resolve(task.board, &task.goal, &owned);
    if (status == FIFTEEN_OK)
        status = add_to_hash(&terms[TERM_GOALS], task.goal);
    fifteen_board_free(owned);
    return status == FIFTEEN_NO_MEMORY ? status : add_to_hash(&terms[TERM_BOARDS], task.board);
}

fifteen_status terms_of(const struct solver *solver, const fifteen_task *tasks, size_t count,
                        uint64_t terms[TERMS])
{
    terms[TERM_BOARD_COUNT] = count;
    terms[TERM_BOARDS] = terms[TERM_GOALS] = terms[TERM_EFFORT] = terms[TERM_MICROSECONDS] = 0;
    terms[TERM_METRIC] = solver->options.metric;
    terms[TERM_METHOD] = solver->options.method;
    terms[TERM_ALL] = solver->options.all;
    terms[TERM_OPTIMAL] = solver->options.optimal;
    fifteen_status status = FIFTEEN_OK;
    for (size_t i = 0; i < count && status == FIFTEEN_OK; i++)
        status = add_task(solver, tasks[i], terms);
    if (status == FIFTEEN_UNSUPPORTED)
        return FAIL(solver->context, status,
                    "a checkpoint serves only flat grids with one blank and distinct tiles");
    return budget_set_error(&solver->budget, status);
}

const char *terms_difference(const uint64_t stored[TERMS], const uint64_t wanted[TERMS])
{
    static const char *const differences[TERMS] = {
        [TERM_BOARD_COUNT] = "is a checkpoint for another number of boards",
        [TERM_BOARDS] = "is a checkpoint for another board",
        [TERM_GOALS] = "is a checkpoint for another goal",
        [TERM_METRIC] = "is a checkpoint for another metric",
        [TERM_METHOD] = "is a checkpoint for another method",
        [TERM_ALL] = "is a checkpoint for a search that differs in the option \"all\"",
        [TERM_OPTIMAL] = "is a checkpoint for a search that differs in the option \"optimal\"",
        [TERM_EFFORT] = "is a checkpoint for another effort, which decides a large board's answer",
        [TERM_MICROSECONDS] =
            "is a checkpoint for another time, which decides a large board's answer",
    };
    for (enum term term = 0; term < TERMS; term++)
        if (stored[term] != wanted[term])
            return differences[term];
    return NULL;
}
