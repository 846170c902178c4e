/* Analyses boards in order. The scheduler solves them; their results wait in a queue until there
 * are enough for the queries about their first moves to keep all the threads busy. */
#include "analyse/analysis.h"

#include "base/context.h"
#include "base/memory.h"
#include "solve/scheduler.h"

#include <string.h>

enum { MOST_WAITING = 1024, BOARDS_BETWEEN_POLLS = 256 };

/* The queue is emptied at least this often, so that results keep coming. */
static const double seconds_to_wait = 0.25;

struct analysis_batch {
    struct analyser analyser;
    const fifteen_task *tasks;
    size_t count;
    fifteen_analysis_function on_result; /* NULL to keep the one board's result in the next two. */
    void *user;
    fifteen_analysis *kept;
    fifteen_status kept_status;

    struct scheduler scheduler;
    size_t given; /* How many results have been heard. */
    struct solved_board *queue;
    char (*errors)[MESSAGE_SIZE]; /* For each in the queue, why it failed; or empty. */
    size_t waiting;
    size_t capacity; /* Of the queue, or of a group that waits for its estimates. */
    double last_emptied;
};

/* Takes over the analysis. The error must be the status's. Returns whether to go on. */
static bool give(struct analysis_batch *batch, fifteen_status status, fifteen_analysis *analysis)
{
    if (status == FIFTEEN_NO_MEMORY || status == FIFTEEN_UNSUPPORTED) {
        fifteen_analysis_free(analysis);
        analysis = NULL;
    }
    if (!batch->on_result) {
        batch->kept = analysis;
        batch->kept_status = status;
        return true;
    }
    bool goes_on = batch->on_result(batch->user, batch->given++, status, analysis);
    fifteen_analysis_free(analysis);
    return goes_on;
}

/* Begins the analysis of a task whose job has ended, or failed to start, with this status. Returns
 * the status that the task now has. */
static fifteen_status begin(struct analysis_batch *batch, fifteen_task task, const struct job *job,
                            fifteen_status status, fifteen_analysis **analysis)
{
    *analysis = NULL;
    if (!job->solution && status != FIFTEEN_UNSOLVABLE)
        return status;
    fifteen_status begun = analysis_begin(&batch->analyser, task, analysis);
    return begun == FIFTEEN_OK ? status : begun;
}

/* Boards that wait to be looked up in the same tables together. */
struct estimate_group {
    struct job *jobs;
    fifteen_analysis **analyses;
    size_t count;
};

/* Gives the group's results, and leaves it empty. Returns whether to go on. */
static bool give_group(struct analysis_batch *batch, struct estimate_group *group, bool goes_on)
{
    if (group->count == 0)
        return goes_on;
    fifteen_status status =
        goes_on ? estimate_with_tables(&batch->analyser, group->jobs, group->analyses, group->count)
                : FIFTEEN_OK;
    for (size_t i = 0; i < group->count; i++) {
        job_free(&group->jobs[i]);
        if (goes_on)
            goes_on = give(batch, status, group->analyses[i]) && status != FIFTEEN_CANCELLED;
        else
            fifteen_analysis_free(group->analyses[i]);
    }
    group->count = 0;
    return goes_on;
}

/* Adds a task to the group, or gives its result if it has failed. Returns whether to go on. */
static bool estimate_one(struct analysis_batch *batch, const struct solve_call *call,
                         struct estimate_group *group, fifteen_task task)
{
    struct job *job = &group->jobs[group->count];
    fifteen_analysis **analysis = &group->analyses[group->count];
    fifteen_status status = begin(batch, task, job, job_start(job, call, task), analysis);
    bool joins = status == FIFTEEN_OK && job->optimal.tables == group->jobs->optimal.tables &&
                 job->optimal.heuristic == group->jobs->optimal.heuristic;
    if (joins)
        return (++group->count < batch->capacity && job->optimal.tables) ||
               give_group(batch, group, true);
    job_free(job);
    if (group->count == 0)
        return give(batch, status, *analysis);
    /* The results before it come first, and may replace its error, so it is begun again. */
    fifteen_analysis_free(*analysis);
    return give_group(batch, group, true) && estimate_one(batch, call, group, task);
}

static fifteen_status estimate_each(struct analysis_batch *batch)
{
    struct analyser *analyser = &batch->analyser;
    fifteen_context *context = analyser->context;
    struct solve_call call;
    fifteen_status status = solve_call_start(&call, context, &analyser->solving, &analyser->limits);
    struct estimate_group group = {
        .jobs = memory_allocate(context, batch->capacity, sizeof *group.jobs),
        .analyses = memory_allocate(context, batch->capacity, sizeof(fifteen_analysis *)),
    };
    if (status == FIFTEEN_OK && !(group.jobs && group.analyses))
        status = FAIL_NO_MEMORY(context);
    budget_restart(&call.budget, 0, 0);
    bool goes_on = status == FIFTEEN_OK;
    for (size_t i = 0; i < batch->count && goes_on; i++)
        goes_on = estimate_one(batch, &call, &group, batch->tasks[i]) &&
                  ((i + 1) % BOARDS_BETWEEN_POLLS != 0 || budget_poll(&call.budget) == FIFTEEN_OK);
    if (!give_group(batch, &group, goes_on) && status == FIFTEEN_OK)
        status = budget_set_error(&call.budget, FIFTEEN_CANCELLED);
    memory_free(context, group.jobs);
    memory_free(context, (void *)group.analyses);
    solve_call_free(&call);
    return status;
}

/* Rates the first moves of the boards in the queue, and gives their results. Returns whether to go
 * on. */
static bool empty_queue(struct analysis_batch *batch, bool is_cancelled)
{
    if (!is_cancelled)
        is_cancelled =
            rate_first_moves(&batch->analyser, batch->queue, batch->waiting) != FIFTEEN_OK;
    bool goes_on = true;
    for (size_t i = 0; i < batch->waiting; i++) {
        struct solved_board *board = &batch->queue[i];
        if (is_cancelled && board->status == FIFTEEN_OK && board->analysis->lists_first_moves &&
            !fifteen_analysis_has_best_moves(board->analysis))
            board->status = FIFTEEN_CANCELLED;
        if (!goes_on) {
            fifteen_analysis_free(board->analysis);
            continue;
        }
        if (batch->errors[i][0])
            context_set_error(batch->analyser.context, "%s", batch->errors[i]);
        else
            budget_set_error(&batch->scheduler.call.budget, board->status);
        goes_on = give(batch, board->status, board->analysis) && board->status != FIFTEEN_CANCELLED;
    }
    batch->waiting = 0;
    batch->last_emptied = clock_seconds();
    return goes_on && !is_cancelled;
}

/* Adds what the solver found. Sets the error. */
static fifteen_status take_solution(struct analyser *analyser, struct solved_board *board,
                                    const struct job *job)
{
    fifteen_analysis *analysis = board->analysis;
    const fifteen_board *start = board->task.board;
    const fifteen_moves *moves = fifteen_solution_moves(job->solution, 0);
    bounds_narrow(&analysis->distance, bounds_of_solution(job->solution));
    analysis->seconds = job->solution->seconds;
    board->nodes = job->solution->nodes;
    board->seconds = analysis_seconds_for(analyser, job);
    analyser->lacks_tables |= board->status == FIFTEEN_CANCELLED;
    fifteen_status status = estimate_with_tables(analyser, job, &analysis, 1);
    if (status != FIFTEEN_OK || analyser->options.scope != FIFTEEN_SCOPE_BEST_MOVES)
        return status;
    struct blank_move best = {0};
    if (moves && moves->length > 0 && analysis->distance.upper > 0)
        best = move_at(start, moves, 0, board_find(start, BLANK), analysis->metric);
    return analysis_list_first_moves(analysis, start, best);
}

static bool on_solved(void *user, size_t index, fifteen_status status,
                      const fifteen_solution *solution)
{
    struct analysis_batch *batch = user;
    const struct job *job = &scheduler_at(&batch->scheduler, index)->job;
    char *error = batch->errors[batch->waiting];
    struct solved_board *board = &batch->queue[batch->waiting++];
    *board = (struct solved_board){.task = batch->tasks[index]};
    board->status = begin(batch, board->task, job, status, &board->analysis);
    fifteen_status taken =
        solution && board->analysis ? take_solution(&batch->analyser, board, job) : FIFTEEN_OK;
    board->status = taken == FIFTEEN_OK ? board->status : taken;
    error[0] = '\0';
    if (board->status != FIFTEEN_OK)
        memcpy(error, batch->analyser.context->error, MESSAGE_SIZE);

    bool is_cancelled = status == FIFTEEN_CANCELLED || board->status == FIFTEEN_CANCELLED;
    bool is_due = is_cancelled || batch->waiting == batch->capacity || index + 1 == batch->count ||
                  clock_seconds() >= batch->last_emptied + seconds_to_wait;
    return !is_due || empty_queue(batch, is_cancelled);
}

static fifteen_status solve_each(struct analysis_batch *batch)
{
    struct analyser *analyser = &batch->analyser;
    fifteen_context *context = analyser->context;
    fifteen_status status = scheduler_start(&batch->scheduler, batch->tasks, batch->count,
                                            &analyser->solving, &analyser->limits, NULL);
    batch->queue = memory_allocate(context, batch->capacity, sizeof *batch->queue);
    batch->errors = memory_allocate(context, batch->capacity, sizeof *batch->errors);
    batch->last_emptied = clock_seconds();
    if (status == FIFTEEN_OK)
        status = batch->queue && batch->errors ? scheduler_run(&batch->scheduler, on_solved, batch)
                                               : FAIL_NO_MEMORY(context);
    memory_free(context, batch->queue);
    memory_free(context, batch->errors);
    scheduler_free(&batch->scheduler);
    return status;
}

static fifteen_status run(struct analysis_batch *batch, const fifteen_analysis_options *options,
                          const fifteen_limits *limits)
{
    struct analyser *analyser = &batch->analyser;
    batch->capacity = batch->count < MOST_WAITING ? batch->count : MOST_WAITING;
    fifteen_status status =
        analyser_start(analyser, board_context(batch->tasks->board), options, limits);
    if (status == FIFTEEN_OK)
        status = analyser->options.scope == FIFTEEN_SCOPE_ESTIMATES ? estimate_each(batch)
                                                                    : solve_each(batch);
    analyser_free(analyser);
    return status;
}

fifteen_status fifteen_analyse_batch(const fifteen_task *tasks, size_t count,
                                     const fifteen_analysis_options *options,
                                     const fifteen_limits *limits,
                                     fifteen_analysis_function on_result, void *user)
{
    struct analysis_batch batch = {
        .tasks = tasks, .count = count, .on_result = on_result, .user = user};
    return count > 0 ? run(&batch, options, limits) : FIFTEEN_OK;
}

fifteen_status fifteen_analyse(const fifteen_board *board, const fifteen_board *goal,
                               const fifteen_analysis_options *options,
                               const fifteen_limits *limits, fifteen_analysis **analysis)
{
    struct analysis_batch batch = {.tasks = &(fifteen_task){board, goal}, .count = 1};
    fifteen_status status = run(&batch, options, limits);
    *analysis = batch.kept;
    return status == FIFTEEN_OK ? batch.kept_status : status;
}
