/* A checkpoint, less its checksum. A standing that is read is written back to bytes that read the
 * same, and a search resumed from it, whatever its units, gives only moves that solve the board. */
#include "support/fuzz.h"

#include "base/memory.h"
#include "solve/batch.h"

#include <string.h>

enum { MOST_POLLS = 40, MOST_RESUMED = 2 };

struct trial {
    struct solver solver;
    fifteen_task task;
    unsigned resumed;
};

static bool stop_when_counted_out(void *user)
{
    return --*(int *)user < 0;
}

static struct text written(const struct slot *slot)
{
    struct text packed = {.context = slot->job.solution->context};
    struct search search = slot->job.optimal.search;
    standing_write(&packed, (struct standing){slot->is_settled, 0, slot->job.solution, &search});
    return packed;
}

static void check_writing(const struct trial *trial, const struct slot *slot)
{
    struct text first = written(slot);
    struct slot again = {0};
    REQUIRE_OK(job_start(&again.job, &trial->solver, trial->task));
    REQUIRE_OK(slot_resume(&again, (struct span){first.bytes, first.length}));
    const struct search *before = &slot->job.optimal.search;
    const struct search *after = &again.job.optimal.search;
    REQUIRE(again.is_settled == slot->is_settled && after->units.count == before->units.count);
    REQUIRE(again.job.solution->lower_bound == slot->job.solution->lower_bound);
    REQUIRE(again.job.solution->count == slot->job.solution->count);
    for (size_t i = 0; i < after->units.count; i++) {
        const struct work_unit *a = &after->units.list[i];
        const struct work_unit *b = &before->units.list[i];
        REQUIRE(memcmp(a->path, b->path, sizeof a->path) == 0 && a->length == b->length);
        REQUIRE(a->state == b->state && a->nodes == b->nodes && a->nearest == b->nearest);
    }
    slot_free(&again);
    memory_free(first.context, first.bytes);
}

static void check_resuming(struct trial *trial, struct job *job)
{
    int polls = MOST_POLLS;
    trial->solver.budget.limits.user = &polls;
    struct search_run run = {.budget = &trial->solver.budget,
                             .threads = 1,
                             .scratches = trial->solver.scratches,
                             .node_budget = KERNEL_POLL_NODES};
    fifteen_status status = optimal_advance(&job->optimal, run);
    trial->solver.budget.limits.user = NULL;
    REQUIRE(status == FIFTEEN_OK || status == FIFTEEN_CANCELLED);
    const fifteen_moves *moves = fifteen_solution_moves(job->solution, 0);
    for (size_t i = 0; moves && i < moves->length; i++) {
        REQUIRE(grid_can_step(job->problem.grid, job->problem.blank, moves->steps[i]));
        grid_problem_step(&job->problem, moves->steps[i]);
    }
    REQUIRE(!moves || grid_problem_manhattan(&job->problem) == 0);
}

static fifteen_status check_standing(void *user, size_t index, struct span bytes)
{
    (void)index;
    struct trial *trial = user;
    struct slot slot = {0};
    REQUIRE_OK(job_start(&slot.job, &trial->solver, trial->task));
    fifteen_status status = slot_resume(&slot, bytes);
    if (status == FIFTEEN_OK)
        check_writing(trial, &slot);
    if (status == FIFTEEN_OK && slot.job.solution->count == 0 && trial->resumed++ < MOST_RESUMED)
        check_resuming(trial, &slot.job);
    slot_free(&slot);
    return status;
}

void fuzz_one(fifteen_context *context, struct input input)
{
    fifteen_board *board;
    REQUIRE_OK(fifteen_board_parse(context, "7 2 4/5 0 6/8 3 1", NULL, &board, NULL));
    struct trial trial = {.task.board = board};
    fifteen_solve_options options = {.struct_size = sizeof options, .tables = "none"};
    fifteen_limits limits = {.struct_size = sizeof limits, .should_stop = stop_when_counted_out};
    REQUIRE_OK(solver_start(&trial.solver, context, &options, &limits));

    struct text sealed = {.context = context};
    text_append(&sealed, input.bytes, input.length);
    checkpoint_seal(&sealed);
    struct span forms[] = {{input.bytes, input.length}, {sealed.bytes, sealed.length}};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        uint64_t terms[TERMS];
        const char *fault = NULL;
        fifteen_status status = checkpoint_parse(forms[i], terms, check_standing, &trial, &fault);
        REQUIRE(status == FIFTEEN_OK || (status == FIFTEEN_BAD_INPUT && fault));
    }
    memory_free(context, sealed.bytes);
    solver_free(&trial.solver);
    fifteen_board_free(board);
}
