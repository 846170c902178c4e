#include "solve/job.h"

#include "base/context.h"
#include "beam/grid/anytime.h"
#include "construct/grid/construct.h"
#include "model/board.h"
#include "theory/rule.h"

#include <math.h>
#include <string.h>

enum {
    MAX_SOLVED_SIDE = 200,
    /* Few enough that no thread waits long for another's last board. */
    NODES_TO_TRY = 1 << 20,
    /* Enough to settle a large board that is near its goal. */
    NODES_TO_GLANCE = 1 << 18,
    /* If the bound is no more than this after a glance, a longer search may well prove a length. */
    PROVABLE_BOUND = 66,
    PROVABLE_PUSHES = 14,
    /* With tables and this long, so may that of any board. */
    SECONDS_TO_PROVE = 10,
    /* Beam search waits for this many nodes, and then has a unit of effort for each so many. */
    NODES_BEFORE_BEAM = 1 << 24,
    NODES_FOR_AN_EFFORT = 1 << 26,
    /* Under half a minute, as a checkpoint cannot save a turn that is under way. */
    MOST_EFFORT_IN_A_TURN = 128,
};

static const double default_seconds = 2;
/* Of the time, for a search that may fail. The rest buys a good solution if it does. */
static const double share_to_prove = 0.8;
static const double share_to_glance = 0.1;

static bool counts_pushes(const fifteen_solve_options *options)
{
    return options->metric == FIFTEEN_METRIC_MTM;
}

static enum approach approach_for(const fifteen_solve_options *options, struct grid grid)
{
    switch (options->method) {
    case FIFTEEN_METHOD_AUTO:
        return options->optimal || grid_cells(grid) <= GRID16_CELLS ? APPROACH_PROVE
                                                                    : APPROACH_IMPROVE;
    case FIFTEEN_METHOD_MANHATTAN:
        return APPROACH_PROVE;
    case FIFTEEN_METHOD_BEAM:
        return APPROACH_IMPROVE;
    default:
        return APPROACH_CONSTRUCT;
    }
}

static bool is_too_large(struct grid grid)
{
    return grid.width > MAX_SOLVED_SIDE || grid.height > MAX_SOLVED_SIDE;
}

static bool can_search(const fifteen_solve_options *options, struct grid grid)
{
    return !counts_pushes(options) || lines_fit_steps(grid);
}

static fifteen_status read_task(struct job *job, const struct solver *solver, fifteen_task task)
{
    fifteen_context *context = solver->context;
    const fifteen_puzzle *puzzle = task.board->puzzle;
    if (is_too_large(puzzle->grid) && !solver->options.optimal)
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "a %s board is too large to solve: the limit is %dx%d", puzzle->name,
                    MAX_SOLVED_SIDE, MAX_SOLVED_SIDE);
    if (job->approach == APPROACH_PROVE && !can_search(&solver->options, puzzle->grid))
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "a %s board is too large for a shortest solution in the metric mtm: width and "
                    "height may add up to %d",
                    puzzle->name, KERNEL_MAX_STEPS);
    fifteen_board *owned;
    fifteen_status status = goal_resolve(task.board, &task.goal, &owned);
    if (status == FIFTEEN_OK)
        status = grid_problem_create(task.board, task.goal, &job->problem);
    fifteen_board_free(owned);
    return status;
}

static fifteen_status choose_tables(const struct solver *solver, struct grid grid,
                                    struct optimal_request *request)
{
    const fifteen_solve_options *options = &solver->options;
    *request = (struct optimal_request){
        .all = options->all,
        .without_tables = options->method == FIFTEEN_METHOD_MANHATTAN ||
                          (options->tables && strcmp(options->tables, "none") == 0),
        /* What a given effort achieves must not depend on what is stored. */
        .plan = options->effort > 0 ? zpdb_spec_for(grid, 0) : NULL,
        .grade = options->effort > 0 ? grade_for(grid, 0) : NULL,
    };
    /* On a wide grid the first tables would cost more than most efforts allow. */
    request->without_tables |=
        options->effort > 0 && exceeds_16_cells(grid) && !options->optimal && !options->tables;
    if (!options->tables || request->without_tables)
        return FIFTEEN_OK;
    if (counts_pushes(options))
        return grade_named(solver->context, grid, options->tables, &request->grade);
    return plan_named(solver->context, grid, options->tables, &request->plan);
}

static fifteen_status start_on_grid(struct job *job, const struct solver *solver, fifteen_task task)
{
    fifteen_context *context = solver->context;
    job->approach = approach_for(&solver->options, task.board->puzzle->grid);
    struct optimal_request request;
    fifteen_status status = read_task(job, solver, task);
    if (status == FIFTEEN_OK)
        status = choose_tables(solver, job->problem.grid, &request);
    if (status != FIFTEEN_OK)
        return status;

    bool solvable;
    if (parity_solvable(&job->problem, &solvable) != FIFTEEN_OK)
        return FAIL_NO_MEMORY(context);
    if (!solvable)
        return FAIL(context, FIFTEEN_UNSOLVABLE, "the board cannot reach the goal");
    job->solution = solution_create(context);
    if (!job->solution)
        return FAIL_NO_MEMORY(context);
    job->solution->metric = solver->options.metric;
    if (optimal_start(&job->optimal, &job->problem, request, job->solution) != FIFTEEN_OK)
        return FAIL_NO_MEMORY(context);
    return FIFTEEN_OK;
}

static fifteen_status start_on_graph(struct job *job, const struct solver *solver,
                                     fifteen_task task)
{
    if (counts_pushes(&solver->options))
        return FAIL(solver->context, FIFTEEN_UNSUPPORTED,
                    "solving in the metric mtm needs a flat grid with one blank and distinct "
                    "tiles; use stm");
    job->approach = APPROACH_GRAPH;
    fifteen_status status = graph_job_start(&job->graph, solver, task);
    if (status != FIFTEEN_OK)
        return status;
    job->solution = solution_create(solver->context);
    return job->solution ? FIFTEEN_OK : FAIL_NO_MEMORY(solver->context);
}

fifteen_status job_start(struct job *job, const struct solver *solver, fifteen_task task)
{
    *job = (struct job){0};
    if (board_context(task.board) != solver->context)
        return FAIL(solver->context, FIFTEEN_BAD_INPUT,
                    "the boards of a batch must share one context");
    bool is_general;
    fifteen_status status = graph_job_takes(task.board, &is_general);
    if (status != FIFTEEN_OK)
        return status;
    return is_general ? start_on_graph(job, solver, task) : start_on_grid(job, solver, task);
}

void job_free(struct job *job)
{
    graph_job_free(&job->graph);
    optimal_free(&job->optimal);
    fifteen_solution_free(job->solution);
    if (job->problem.home)
        grid_problem_free(&job->problem);
    *job = (struct job){0};
}

static void start_clock(const struct job *job, const struct solver *solver, struct budget *budget)
{
    double seconds = budget->limits.seconds;
    if (seconds == 0 && solver->options.effort == 0 && job->approach == APPROACH_IMPROVE)
        seconds = default_seconds;
    budget_restart(budget, job->solution->seconds, seconds);
}

static bool can_fall_back_on_beam(const struct solver *solver)
{
    return !solver->options.optimal && solver->options.method == FIFTEEN_METHOD_AUTO;
}

bool job_can_be_tried(const struct job *job, const struct solver *solver)
{
    return job->approach == APPROACH_PROVE && solver->options.effort == 0 &&
           optimal_is_equipped(&job->optimal);
}

uint64_t job_try(struct job *job, const struct solver *solver, unsigned worker)
{
    struct budget budget = solver->budget;
    start_clock(job, solver, &budget);
    budget = budget_part(&budget, can_fall_back_on_beam(solver) ? share_to_prove : 1);
    /* Whatever stops this try will stop job_finish() too, which can then report it. */
    optimal_advance(&job->optimal, (struct search_run){.budget = &budget,
                                                       .threads = 1,
                                                       .scratches = &solver->scratches[worker],
                                                       .node_budget = NODES_TO_TRY});
    job->solution->seconds = budget_elapsed(&budget);
    return job->optimal.search.all_nodes;
}

static fifteen_status search(struct job *job, struct solver *solver, double share,
                             uint64_t max_nodes, size_t boards_to_come)
{
    struct budget budget = budget_part(&solver->budget, share);
    struct search_run run = {
        .budget = &budget,
        .reports = true,
        /* Threads would race to different solutions. */
        .threads = solver->options.effort > 0 ? 1 : solver->context->threads,
        .scratches = solver->scratches,
        .node_budget = max_nodes,
    };
    fifteen_status status = optimal_finish(&job->optimal, run, boards_to_come);
    solver->budget.next_report = budget.next_report;
    return status;
}

static bool is_limit(fifteen_status status)
{
    return status == FIFTEEN_TIME_LIMIT || status == FIFTEEN_MEMORY_LIMIT;
}

/* A first solution and a first bound. No limit cuts these off. */
static fifteen_status construct(struct job *job, fifteen_method method)
{
    fifteen_status status = optimal_estimate(&job->problem, job->solution);
    if (status == FIFTEEN_OK && job->solution->count == 0 && !is_too_large(job->problem.grid))
        status = construct_solve(&job->problem, method, job->solution);
    return status;
}

/* The tables stay in memory, so beam search has only what they leave. */
static fifteen_status shorten_within(struct job *job, const fifteen_solve_options *options,
                                     struct budget *budget)
{
    uint64_t memory = budget->limits.memory;
    budget->limits.memory = optimal_spare_memory(&job->optimal, budget);
    fifteen_status status = anytime_solve(&job->problem, options, budget, job->solution);
    budget->limits.memory = memory;
    return status;
}

static fifteen_status shorten(struct job *job, struct solver *solver)
{
    return shorten_within(job, &solver->options, &solver->budget);
}

/* After a long search, a first solution alone would be a poor "best so far". The least effort
 * shortens it by far, and costs about a million nodes more. */
static fifteen_status shorten_on_leaving(struct job *job, const struct solver *solver)
{
    fifteen_solve_options least = solver->options;
    least.effort = 1;
    struct budget budget = budget_without_limits(&solver->budget);
    fifteen_status status = shorten_within(job, &least, &budget);
    return status == FIFTEEN_NO_MEMORY ? status : FIFTEEN_CANCELLED;
}

/* Of the threads that search. Partners only wait during a beam search, so it is cut to match. */
static double own_share(const struct job *job, const struct solver *solver)
{
    const struct remote_workers *remote = job->optimal.search.remote;
    double own = solver->context->threads;
    return own / (own + (remote ? remote->threads : 0));
}

/* Most of a search is its last bound, which is needless once a solution of that length is in hand.
 * On a wide grid beam search often finds one, so it gets a turn each time the nodes have grown. */
static fifteen_status search_under_ceiling(struct job *job, struct solver *solver,
                                           size_t boards_to_come)
{
    fifteen_solve_options turn = solver->options;
    uint64_t left = solver_node_budget(solver);
    for (uint64_t nodes = NODES_BEFORE_BEAM;; left -= nodes, nodes *= 4) {
        fifteen_status status = search(job, solver, 1, nodes < left ? nodes : left, boards_to_come);
        bool is_late = budget_remaining(&solver->budget) <= 0;
        if (status == FIFTEEN_TIME_LIMIT && is_late && !job->optimal.request.plan)
            shelf_advise(job->optimal.shelf, &solver->budget);
        if (status != FIFTEEN_TIME_LIMIT || nodes >= left || is_late)
            return status;
        turn.effort =
            (uint64_t)fmin(ceil(own_share(job, solver) * (double)nodes / NODES_FOR_AN_EFFORT),
                           MOST_EFFORT_IN_A_TURN);
        status = construct(job, FIFTEEN_METHOD_GREEDY);
        if (status == FIFTEEN_OK)
            status = shorten_within(job, &turn, &solver->budget);
        if (status != FIFTEEN_OK && !is_limit(status))
            return status;
    }
}

static bool wants_ceiling(const struct job *job, const struct solver *solver)
{
    return exceeds_16_cells(job->problem.grid) && job->optimal.shelf && !solver->options.all;
}

static fifteen_status prove(struct job *job, struct solver *solver, size_t boards_to_come)
{
    double share = can_fall_back_on_beam(solver) ? share_to_prove : 1;
    fifteen_status status =
        wants_ceiling(job, solver)
            ? search_under_ceiling(job, solver, boards_to_come)
            : search(job, solver, share, solver_node_budget(solver), boards_to_come);
    if (!is_limit(status) && status != FIFTEEN_CANCELLED)
        return status;
    if (construct(job, FIFTEEN_METHOD_GREEDY) != FIFTEEN_OK)
        return FIFTEEN_NO_MEMORY;
    if (status == FIFTEEN_CANCELLED && can_fall_back_on_beam(solver) &&
        job->solution->nodes >= NODES_TO_TRY)
        return shorten_on_leaving(job, solver);
    if (!is_limit(status) || solver->options.all)
        return status;
    if (fifteen_solution_optimal(job->solution))
        return FIFTEEN_OK;
    return can_fall_back_on_beam(solver) ? shorten(job, solver) : status;
}

static bool can_go_on(const struct job *job, fifteen_status status)
{
    return (status == FIFTEEN_OK || is_limit(status)) && !fifteen_solution_optimal(job->solution);
}

/* Of what is allowed, a quarter finds a short solution, which spares the search its last and
 * longest bound; half looks for the proof; and the rest shortens again. */
static fifteen_status shorten_and_prove(struct job *job, struct solver *solver)
{
    fifteen_solve_options quarter = solver->options;
    quarter.effort = quarter.effort / 4 + (quarter.effort % 4 > 0);
    struct budget budget = budget_part(&solver->budget, 1.0 / 4);
    fifteen_status status = shorten_within(job, &quarter, &budget);
    if (can_go_on(job, status))
        status = search(job, solver, 2.0 / 3, solver_node_budget(solver) / 2, 0);
    if (can_go_on(job, status))
        status = shorten_within(job, &quarter, &solver->budget);
    return status;
}

static fifteen_status improve(struct job *job, struct solver *solver)
{
    fifteen_status status = construct(job, FIFTEEN_METHOD_GREEDY);
    bool may_prove = solver->options.method == FIFTEEN_METHOD_AUTO &&
                     can_search(&solver->options, job->problem.grid);
    if (status == FIFTEEN_OK && may_prove)
        status = search(job, solver, share_to_glance, NODES_TO_GLANCE, 0);
    if (!can_go_on(job, status))
        return status;
    uint64_t provable = counts_pushes(&solver->options) ? PROVABLE_PUSHES : PROVABLE_BOUND;
    bool has_time = job->optimal.shelf && solver->budget.limits.seconds >= SECONDS_TO_PROVE;
    return may_prove && (has_time || job->solution->lower_bound <= provable)
               ? shorten_and_prove(job, solver)
               : shorten(job, solver);
}

fifteen_status job_finish(struct job *job, struct solver *solver, size_t boards_to_come)
{
    start_clock(job, solver, &solver->budget);
    fifteen_status status;
    if (job->approach == APPROACH_GRAPH)
        status = graph_job_finish(&job->graph, solver, boards_to_come, job->solution);
    else if (job->approach == APPROACH_CONSTRUCT)
        status = construct(job, solver->options.method);
    else if (job->approach == APPROACH_PROVE)
        status = prove(job, solver, boards_to_come);
    else
        status = improve(job, solver);
    job->solution->seconds = budget_elapsed(&solver->budget);

    if (status == FIFTEEN_NO_MEMORY || status == FIFTEEN_UNSUPPORTED) {
        fifteen_solution_free(job->solution);
        job->solution = NULL;
    }
    if (is_limit(status) && !solver->options.optimal)
        return FIFTEEN_OK;
    if (status == FIFTEEN_TIME_LIMIT && solver->options.effort > 0 &&
        budget_remaining(&solver->budget) > 0)
        return FAIL(solver->context, status, "the effort was spent");
    return budget_set_error(&solver->budget, status);
}
