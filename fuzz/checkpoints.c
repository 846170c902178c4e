/* A checkpoint, less its checksum. A snapshot that is read is written back to bytes that read the
 * same, and a search resumed from it, whatever its units, gives only moves that solve the board. */
#include "support/fuzz.h"

#include "base/memory.h"
#include "solve/checkpoint.h"

#include <string.h>

enum { MOST_POLLS = 40, MOST_RESUMED = 2 };

struct trial {
    struct solve_call call;
    fifteen_task task;
    unsigned resumed;
};

static bool stop_when_counted_out(void *user)
{
    return --*(int *)user < 0;
}

static void check_writing(const struct trial *trial, const struct job *job)
{
    struct text first = {.context = trial->call.context};
    snapshot_write(&first, job, 0, job->is_done);
    struct job again;
    REQUIRE_OK(job_start(&again, &trial->call, trial->task));
    REQUIRE_OK(snapshot_read((struct span){first.bytes, first.length}, &again));
    const struct search *before = &job->optimal.search;
    const struct search *after = &again.optimal.search;
    REQUIRE(again.is_done == job->is_done && after->units.count == before->units.count);
    REQUIRE(again.solution->lower_bound == job->solution->lower_bound);
    REQUIRE(again.solution->count == job->solution->count);
    for (size_t i = 0; i < after->units.count; i++) {
        const struct work_unit *a = &after->units.list[i];
        const struct work_unit *b = &before->units.list[i];
        REQUIRE(memcmp(a->path, b->path, sizeof a->path) == 0 && a->length == b->length);
        REQUIRE(a->state == b->state && a->nodes == b->nodes && a->nearest == b->nearest);
    }
    job_free(&again);
    memory_free(first.context, first.bytes);
}

static void check_resuming(struct trial *trial, struct job *job)
{
    int polls = MOST_POLLS;
    struct budget budget = trial->call.budget;
    budget.limits.user = &polls;
    fifteen_status status =
        optimal_run(&job->optimal, (struct optimal_run){.budget = &budget,
                                                        .threads = 1,
                                                        .scratches = trial->call.scratches,
                                                        .max_nodes = KERNEL_POLL_NODES});
    REQUIRE(status == FIFTEEN_OK || status == FIFTEEN_TIME_LIMIT || status == FIFTEEN_CANCELLED);
    const fifteen_moves *moves = fifteen_solution_moves(job->solution, 0);
    if (!moves)
        return;
    fifteen_board *played;
    REQUIRE_OK(fifteen_board_copy(trial->task.board, &played));
    REQUIRE_OK(fifteen_board_play(played, moves, 0, moves->length));
    REQUIRE(fifteen_board_equal(played, trial->task.goal));
    fifteen_board_free(played);
}

static fifteen_status check_snapshot(void *user, size_t index, struct span bytes)
{
    (void)index;
    struct trial *trial = user;
    struct job job;
    REQUIRE_OK(job_start(&job, &trial->call, trial->task));
    fifteen_status status = snapshot_read(bytes, &job);
    if (status == FIFTEEN_OK)
        check_writing(trial, &job);
    if (status == FIFTEEN_OK && job.solution->count == 0 && trial->resumed++ < MOST_RESUMED)
        check_resuming(trial, &job);
    job_free(&job);
    return status;
}

static void check_on_board(fifteen_context *context, struct input input, const char *start,
                           const char *end)
{
    fifteen_board *board;
    fifteen_board *goal;
    REQUIRE_OK(fifteen_board_parse(context, start, NULL, &board, NULL));
    REQUIRE_OK(fifteen_board_parse(context, end, NULL, &goal, NULL));
    struct trial trial = {.task = {board, goal}};
    fifteen_solve_options options = {.struct_size = sizeof options, .tables = "none"};
    fifteen_limits limits = {.struct_size = sizeof limits, .should_stop = stop_when_counted_out};
    REQUIRE_OK(solve_call_start(&trial.call, context, &options, &limits));

    struct text sealed = {.context = context};
    text_append(&sealed, input.bytes, input.length);
    checkpoint_seal(&sealed);
    struct span forms[] = {{input.bytes, input.length}, {sealed.bytes, sealed.length}};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        uint64_t key[CHECKPOINT_KEYS];
        const char *fault = NULL;
        fifteen_status status = checkpoint_parse(forms[i], key, check_snapshot, &trial, &fault);
        REQUIRE(status == FIFTEEN_OK || (status == FIFTEEN_BAD_INPUT && fault));
    }
    memory_free(context, sealed.bytes);
    solve_call_free(&trial.call);
    fifteen_board_free(board);
    fifteen_board_free(goal);
}

void fuzz_one(fifteen_context *context, struct input input)
{
    check_on_board(context, input, "7 2 4/5 0 6/8 3 1", "1 2 3/4 5 6/7 8 0");
    check_on_board(context, input, "7 2 4/5 0 6/0 3 1", "1 2 3/4 5 6/7 0 0");
}
