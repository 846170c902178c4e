/* The calls that solve. In a batch the threads first sweep ahead, trying a board each, which
 * settles most of them. Then each board in turn is finished by all threads, and its result is
 * given. */
#include "platform/threads.h"
#include "solve/batch.h"

#include <stdatomic.h>

/* A sweep ends after this many nodes or cells, so that results keep coming. */
enum { SWEEP_NODES = 1 << 25, SWEEP_CELLS = 1 << 20 };

static fifteen_status solve_board(struct batch *batch, size_t index)
{
    fifteen_status status = batch_start_board(batch, index);
    return status == FIFTEEN_OK ? batch_finish_board(batch, index) : status;
}

fifteen_status fifteen_solve(const fifteen_board *board, const fifteen_board *goal,
                             const fifteen_solve_options *options, const fifteen_limits *limits,
                             fifteen_solution **solution)
{
    *solution = NULL;
    fifteen_task task = {board, goal};
    struct batch batch;
    fifteen_status status = batch_start(&batch, &task, 1, options, limits);
    if (status == FIFTEEN_OK) {
        status = solve_board(&batch, 0);
        fifteen_status saving = checkpoint_save(&batch.checkpoint);
        if (saving == FIFTEEN_OK) {
            *solution = batch.slots->job.solution;
            batch.slots->job.solution = NULL;
        } else {
            status = saving;
        }
    }
    batch_free(&batch);
    return status;
}

struct sweep {
    const struct batch *batch;
    atomic_size_t next;
    size_t end;
    _Atomic uint64_t nodes;
    uint64_t node_budget;
};

static void try_jobs(void *shared, unsigned worker)
{
    struct sweep *sweep = shared;
    const struct solver *solver = &sweep->batch->solver;
    for (size_t index; sweep->nodes < sweep->node_budget && (index = sweep->next++) < sweep->end;) {
        struct slot *slot = batch_slot(sweep->batch, index);
        if (slot_can_be_tried(slot, solver))
            sweep->nodes += job_try(&slot->job, solver, worker);
    }
}

/* Tries the boards after one that has just been finished, if the like of it can be tried. Returns
 * the first that has not had its try. */
static size_t sweep_after(struct batch *batch, size_t index)
{
    const struct slot *finished = batch_slot(batch, index);
    unsigned threads = batch->solver.context->threads;
    if (threads == 1 || batch->count - index <= threads ||
        !slot_can_be_tried(finished, &batch->solver))
        return index + 1;
    struct sweep sweep = {.batch = batch, .next = index + 1, .end = index + 1};
    sweep.node_budget =
        optimal_allowance(&finished->job.optimal, batch->count - index, &batch->solver.budget);
    if (sweep.node_budget > (uint64_t)SWEEP_NODES * threads)
        sweep.node_budget = (uint64_t)SWEEP_NODES * threads;

    /* A board that fails to start will do so again in its turn, when its error can be heard. */
    for (size_t cells = 0; sweep.end < batch->count && sweep.end - index < batch->slot_count;
         sweep.end++) {
        cells += batch->tasks[sweep.end].board->puzzle->cell_count;
        if (cells > SWEEP_CELLS)
            break;
        batch_start_board(batch, sweep.end);
    }
    threads_run(threads, try_jobs, &sweep);
    return sweep.next < sweep.end ? sweep.next : sweep.end;
}

static fifteen_status run_batch(struct batch *batch, fifteen_result_function on_result, void *user)
{
    size_t swept = 0;
    for (size_t index = 0; index < batch->count; index++) {
        struct slot *slot = batch_slot(batch, index);
        fifteen_status status = solve_board(batch, index);
        if (!on_result(user, index, status, slot->job.solution) || status == FIFTEEN_CANCELLED)
            return budget_set_error(&batch->solver.budget, FIFTEEN_CANCELLED);
        if (index >= swept)
            swept = sweep_after(batch, index);
        slot_free(slot);
    }
    return FIFTEEN_OK;
}

fifteen_status fifteen_solve_batch(const fifteen_task *tasks, size_t count,
                                   const fifteen_solve_options *options,
                                   const fifteen_limits *limits, fifteen_result_function on_result,
                                   void *user)
{
    if (count == 0)
        return FIFTEEN_OK;
    struct batch batch;
    fifteen_status status = batch_start(&batch, tasks, count, options, limits);
    if (status == FIFTEEN_OK) {
        status = run_batch(&batch, on_result, user);
        fifteen_status saving = checkpoint_save(&batch.checkpoint);
        status = saving == FIFTEEN_OK ? status : saving;
    }
    batch_free(&batch);
    return status;
}
