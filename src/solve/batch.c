#include "solve/batch.h"

#include "base/memory.h"

#include <string.h>

/* No board is worked on further ahead than this, so that results keep coming. */
enum { MOST_SLOTS = 2048 };

/* A construction takes no time, and its stages are in no standing. */
static bool is_worth_saving(const struct job *job)
{
    return job->solution && job->approach != APPROACH_CONSTRUCT;
}

struct standing slot_standing(struct slot *slot, double seconds, bool is_finished)
{
    struct job *job = &slot->job;
    struct search *search = job->approach == APPROACH_PROVE ? &job->optimal.search : NULL;
    return (struct standing){is_finished, seconds, job->solution, search};
}

static void note_board(struct batch *batch, size_t index, double seconds, bool is_finished)
{
    struct slot *slot = batch_slot(batch, index);
    if (is_worth_saving(&slot->job))
        checkpoint_note(&batch->checkpoint, index, slot_standing(slot, seconds, is_finished));
}

/* Every long piece of work reports on the calling thread, which makes that the moment to save. */
static void on_progress(void *user, const fifteen_progress *progress)
{
    struct batch *batch = user;
    if (batch->in_hand != SIZE_MAX && checkpoint_is_due(&batch->checkpoint)) {
        double seconds = batch_slot(batch, batch->in_hand)->earlier_seconds + progress->seconds;
        note_board(batch, batch->in_hand, seconds, false);
        checkpoint_save_on_the_way(&batch->checkpoint);
    }
    if (batch->callers_limits.on_progress)
        batch->callers_limits.on_progress(batch->callers_limits.user, progress);
}

static bool should_stop(void *user)
{
    const struct batch *batch = user;
    return batch->callers_limits.should_stop(batch->callers_limits.user);
}

static void intercept_progress(struct batch *batch)
{
    fifteen_limits *limits = &batch->solver.budget.limits;
    batch->callers_limits = *limits;
    limits->on_progress = on_progress;
    limits->should_stop = limits->should_stop ? should_stop : NULL;
    limits->user = batch;
}

fifteen_status batch_start(struct batch *batch, const fifteen_task *tasks, size_t count,
                           const fifteen_solve_options *options, const fifteen_limits *limits)
{
    fifteen_context *context = board_context(tasks[0].board);
    *batch = (struct batch){.tasks = tasks,
                            .count = count,
                            .slot_count = count < MOST_SLOTS ? count : MOST_SLOTS,
                            .in_hand = SIZE_MAX};
    fifteen_status status = solver_start(&batch->solver, context, options, limits);
    if (status != FIFTEEN_OK)
        return status;
    batch->slots = memory_allocate(context, batch->slot_count, sizeof *batch->slots);
    if (!batch->slots)
        return FAIL_NO_MEMORY(context);
    if (batch->solver.options.checkpoint)
        intercept_progress(batch);
    return checkpoint_open(&batch->checkpoint, &batch->solver, tasks, count);
}

void batch_free(struct batch *batch)
{
    for (size_t i = 0; batch->slots && i < batch->slot_count; i++)
        slot_free(&batch->slots[i]);
    memory_free(batch->solver.context, batch->slots);
    checkpoint_free(&batch->checkpoint);
    solver_free(&batch->solver);
}

bool slot_can_be_tried(const struct slot *slot, const struct solver *solver)
{
    return slot->job.solution && !slot->is_resumed && job_can_be_tried(&slot->job, solver);
}

fifteen_status slot_resume(struct slot *slot, struct span standing)
{
    struct job *job = &slot->job;
    struct standing read = {.solution = job->solution, .search = &job->optimal.search};
    fifteen_status status = standing_read(standing, &read);
    slot->is_resumed = true;
    slot->is_settled = read.is_finished;
    /* A proof gets its whole time again. A board that only improves gets what was left. */
    if (job->approach == APPROACH_PROVE)
        slot->earlier_seconds = read.seconds;
    else
        job->solution->seconds = read.seconds;
    return status;
}

void slot_free(struct slot *slot)
{
    job_free(&slot->job);
    *slot = (struct slot){0};
}

fifteen_status batch_start_board(struct batch *batch, size_t index)
{
    struct slot *slot = batch_slot(batch, index);
    if (slot->job.solution)
        return FIFTEEN_OK;
    fifteen_status status = job_start(&slot->job, &batch->solver, batch->tasks[index]);
    struct span standing = checkpoint_find(&batch->checkpoint, index);
    if (status == FIFTEEN_OK && standing.length > 0 && is_worth_saving(&slot->job))
        status = budget_set_error(&batch->solver.budget, slot_resume(slot, standing));
    if (status != FIFTEEN_OK)
        slot_free(slot);
    return status;
}

/* A resumed search should not have to earn its tables again. If they cannot be had, others do. */
static void reopen_tables(struct batch *batch, size_t index)
{
    fifteen_solution *solution = batch_slot(batch, index)->job.solution;
    struct solver pinned = batch->solver;
    if (pinned.options.tables || pinned.options.effort > 0 || strcmp(solution->tables, "none") == 0)
        return;
    pinned.options.tables = solution->tables;
    budget_restart(&pinned.budget, solution->seconds, pinned.budget.limits.seconds);
    struct job job;
    if (job_start(&job, &pinned, batch->tasks[index]) == FIFTEEN_OK)
        optimal_equip(&job.optimal, &pinned.budget);
    job_free(&job);
    solution->seconds = budget_elapsed(&pinned.budget);
}

bool slot_is_finished(const struct slot *slot, fifteen_status status)
{
    const struct job *job = &slot->job;
    return status == FIFTEEN_OK &&
           (job->approach != APPROACH_PROVE || fifteen_solution_optimal(job->solution));
}

fifteen_status batch_finish_board(struct batch *batch, size_t index)
{
    struct slot *slot = batch_slot(batch, index);
    struct job *job = &slot->job;
    fifteen_status status = budget_set_error(&batch->solver.budget, slot->status);
    if (!slot->is_settled) {
        if (slot->is_resumed && job->approach == APPROACH_PROVE)
            reopen_tables(batch, index);
        batch->in_hand = index;
        status = job_finish(job, &batch->solver, batch->count - index - 1);
        batch->in_hand = SIZE_MAX;
    }
    if (!job->solution)
        return status;
    job->solution->seconds += slot->earlier_seconds;
    slot->earlier_seconds = 0;
    if (!slot->is_settled)
        note_board(batch, index, job->solution->seconds, slot_is_finished(slot, status));
    if (checkpoint_is_due(&batch->checkpoint))
        checkpoint_save_on_the_way(&batch->checkpoint);
    return status;
}
