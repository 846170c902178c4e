/* The calls that solve. In a batch the threads first sweep ahead, trying a board each, which
 * settles most of them. Then each board in turn is finished by all threads, and its result is
 * given. */
#include "base/context.h"
#include "base/memory.h"
#include "platform/threads.h"
#include "solve/job.h"

#include <stdatomic.h>

/* A sweep ends after this many boards, nodes or cells, so that results keep coming. */
enum { SWEEP_BOARDS = 2048, SWEEP_NODES = 1 << 25, SWEEP_CELLS = 1 << 20 };

fifteen_status fifteen_solve(const fifteen_board *board, const fifteen_board *goal,
                             const fifteen_solve_options *options, const fifteen_limits *limits,
                             fifteen_solution **solution)
{
    *solution = NULL;
    struct solver solver;
    struct job job = {0};
    fifteen_status status = solver_start(&solver, board_context(board), options, limits);
    if (status == FIFTEEN_OK)
        status = job_start(&job, &solver, (fifteen_task){board, goal});
    if (status == FIFTEEN_OK) {
        status = job_finish(&job, &solver, 0);
        *solution = job.solution;
        job.solution = NULL;
    }
    job_free(&job);
    solver_free(&solver);
    return status;
}

struct batch {
    struct solver solver;
    const fifteen_task *tasks;
    size_t count;
    struct job *jobs; /* A ring. One that has a solution object has been started. */
    size_t job_count;
    size_t swept; /* Boards before this have had their try. */
};

struct sweep {
    const struct batch *batch;
    atomic_size_t next;
    size_t end;
    _Atomic uint64_t nodes;
    uint64_t node_budget;
};

static struct job *job_at(const struct batch *batch, size_t index)
{
    return &batch->jobs[index % batch->job_count];
}

static fifteen_status start_job(const struct batch *batch, size_t index)
{
    struct job *job = job_at(batch, index);
    fifteen_status status =
        job->solution ? FIFTEEN_OK : job_start(job, &batch->solver, batch->tasks[index]);
    if (status != FIFTEEN_OK)
        job_free(job);
    return status;
}

static void try_jobs(void *shared, unsigned worker)
{
    struct sweep *sweep = shared;
    const struct solver *solver = &sweep->batch->solver;
    for (size_t index; sweep->nodes < sweep->node_budget && (index = sweep->next++) < sweep->end;) {
        struct job *job = job_at(sweep->batch, index);
        if (job->solution && job_can_be_tried(job, solver))
            sweep->nodes += job_try(job, solver, worker);
    }
}

/* Tries the boards after one that has just been finished, if the like of it can be tried. */
static void sweep_after(struct batch *batch, size_t index)
{
    const struct job *finished = job_at(batch, index);
    unsigned threads = batch->solver.context->threads;
    if (threads == 1 || batch->count - index <= threads ||
        !job_can_be_tried(finished, &batch->solver))
        return;
    struct sweep sweep = {.batch = batch, .next = index + 1, .end = index + 1};
    sweep.node_budget =
        optimal_allowance(&finished->optimal, batch->count - index, &batch->solver.watch);
    if (sweep.node_budget > (uint64_t)SWEEP_NODES * threads)
        sweep.node_budget = (uint64_t)SWEEP_NODES * threads;

    /* A board that fails to start will do so again in its turn, when its error can be heard. */
    for (size_t cells = 0; sweep.end < batch->count && sweep.end - index < batch->job_count;
         sweep.end++) {
        cells += batch->tasks[sweep.end].board->puzzle->cell_count;
        if (cells > SWEEP_CELLS)
            break;
        start_job(batch, sweep.end);
    }
    threads_run(threads, try_jobs, &sweep);
    batch->swept = sweep.next < sweep.end ? sweep.next : sweep.end;
}

static fifteen_status run_batch(struct batch *batch, fifteen_result_function on_result, void *user)
{
    for (size_t index = 0; index < batch->count; index++) {
        struct job *job = job_at(batch, index);
        fifteen_status status = start_job(batch, index);
        if (status == FIFTEEN_OK)
            status = job_finish(job, &batch->solver, batch->count - index - 1);
        if (!on_result(user, index, status, job->solution) || status == FIFTEEN_CANCELLED)
            return watch_explain(&batch->solver.watch, FIFTEEN_CANCELLED);
        if (index >= batch->swept && job->solution)
            sweep_after(batch, index);
        job_free(job);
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
    fifteen_context *context = board_context(tasks[0].board);
    struct batch batch = {
        .tasks = tasks, .count = count, .job_count = count < SWEEP_BOARDS ? count : SWEEP_BOARDS};
    fifteen_status status = solver_start(&batch.solver, context, options, limits);
    if (status == FIFTEEN_OK) {
        batch.jobs = memory_allocate(context, batch.job_count, sizeof *batch.jobs);
        status = batch.jobs ? run_batch(&batch, on_result, user) : FAIL_NO_MEMORY(context);
    }
    for (size_t i = 0; batch.jobs && i < batch.job_count; i++)
        job_free(&batch.jobs[i]);
    memory_free(context, batch.jobs);
    solver_free(&batch.solver);
    return status;
}
