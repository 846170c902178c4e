#include "solve/graph_job.h"

#include "base/context.h"
#include "base/memory.h"
#include "beam/graph/improve.h"
#include "construct/graph/construct.h"
#include "heuristics/graph/matching.h"
#include "model/board.h"
#include "optimal/shortest.h"
#include "shorten/cycles.h"
#include "theory/rule.h"

#include <math.h>

enum {
    /* Up to here a shortest solution can mostly be found, and is sought first. */
    SMALL_CELLS = 16,
    /* Up to here it is still worth a long search, */
    MIDDLING_CELLS = 20,
    /* and on a larger board if the bound is this near the best. */
    NARROW_GAP = 6,
    NODES_TO_SKETCH = 1 << 20,
    NODES_TO_GLANCE = 1 << 20,
};

static const double small_seconds = 10;
static const double large_seconds = 2;
/* Of the time or the effort that is left. */
static const double share_to_prove = 0.9;
static const double share_to_hope = 0.5;
static const double share_to_glance = 0.1;

fifteen_status graph_job_takes(const fifteen_board *board, bool *takes)
{
    uint32_t colour = BLANK;
    *takes = !board_takes_directions(board);
    fifteen_status status = *takes ? FIFTEEN_OK : board_find_colour(board, &colour);
    *takes |= colour != BLANK;
    return status;
}

static fifteen_status check_request(const struct solver *solver, const fifteen_puzzle *puzzle)
{
    fifteen_method method = solver->options.method;
    if (method == FIFTEEN_METHOD_ROWS || method == FIFTEEN_METHOD_CYCLES)
        return FAIL(solver->context, FIFTEEN_UNSUPPORTED,
                    "the methods rows and cycles, and their lessons, serve only a flat grid "
                    "with one blank and distinct tiles");
    if (puzzle->cell_count > GRAPH_CONSTRUCT_MAX_CELLS)
        return FAIL(
            solver->context, FIFTEEN_UNSUPPORTED,
            "a board of %u cells is too large to solve: the limit is 20,000, except on a flat "
            "grid with one blank and distinct tiles",
            (unsigned)puzzle->cell_count);
    bool must_search = solver->options.optimal || solver->options.tables ||
                       (method != FIFTEEN_METHOD_AUTO && method != FIFTEEN_METHOD_GREEDY);
    if (must_search && puzzle->cell_count > MAX_SEARCH_CELLS)
        return FAIL(
            solver->context, FIFTEEN_UNSUPPORTED,
            "a board of %u cells is too large to search: past the limit of 1,024, a solution "
            "can only be built, by the method auto or greedy",
            (unsigned)puzzle->cell_count);
    return FIFTEEN_OK;
}

/* The construction searches about half of the graph for each tile that it fetches. */
static fifteen_status check_work(const struct graph_problem *problem)
{
    uint64_t misplaced = 0;
    for (uint32_t cell = 0; cell < problem->graph->cells; cell++)
        misplaced += problem->tiles[cell] != BLANK && problem->tiles[cell] != problem->goal[cell];
    uint32_t edges = problem->graph->first[problem->graph->cells] / 2;
    if (misplaced * edges <= GRAPH_CONSTRUCT_MAX_SIZE)
        return FIFTEEN_OK;
    return FAIL(problem->context, FIFTEEN_UNSUPPORTED,
                "this board is too large to solve: %u misplaced tiles times %u edges is past the "
                "limit of 2,000,000,000",
                (unsigned)misplaced, (unsigned)edges);
}

static fifteen_status check_tables(const struct graph_problem *problem, const char *name)
{
    struct state_space space;
    uint32_t size;
    fifteen_status status = state_space_create(&space, problem) ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;
    if (status == FIFTEEN_OK)
        status = shortest_pattern_size(&space, name, &size);
    state_space_free(&space);
    return status;
}

fifteen_status graph_job_start(struct graph_job *job, const struct solver *solver,
                               fifteen_task task)
{
    job->board = task.board;
    bool solvable = false;
    fifteen_status status = check_request(solver, task.board->puzzle);
    if (status == FIFTEEN_OK)
        status = goal_resolve(task.board, &task.goal, &job->default_goal);
    if (status == FIFTEEN_OK)
        status = graph_problem_of(task.board, task.goal, &job->problem);
    if (status == FIFTEEN_OK)
        status = rule_decide(&job->problem, &solvable);
    if (status == FIFTEEN_OK && !solvable)
        return FAIL(solver->context, FIFTEEN_UNSOLVABLE, "the board cannot reach the goal");
    if (status == FIFTEEN_OK)
        status = check_work(&job->problem);
    if (status == FIFTEEN_OK && solver->options.tables)
        status = check_tables(&job->problem, solver->options.tables);
    return budget_set_error(&solver->budget, status);
}

void graph_job_free(struct graph_job *job)
{
    fifteen_board_free(job->default_goal);
    *job = (struct graph_job){0};
}

struct work {
    struct solver *solver;
    const struct graph_problem *problem;
    struct state_space space;
    struct shortest_request request;
    fifteen_solution *solution;
    fifteen_moves best; /* Of those not found by the search for a shortest. */
    double seconds_to_construct;
    struct tuning tuning;
};

/* A share of the time and of the effort that are left. */
struct allowance {
    struct budget budget;
    uint64_t nodes;
};

static struct allowance allow(const struct work *work, double share, uint64_t most_nodes)
{
    struct allowance allowance = {budget_part(&work->solver->budget, share), most_nodes};
    uint64_t max_nodes = solver_node_budget(work->solver);
    uint64_t left = max_nodes > work->solution->nodes ? max_nodes - work->solution->nodes : 0;
    if (max_nodes < UINT64_MAX && (double)left * share < (double)most_nodes)
        allowance.nodes = (uint64_t)((double)left * share);
    return allowance;
}

static fifteen_status offer_best(const struct work *work)
{
    fifteen_moves copy = {.context = work->best.context, .failed = work->best.failed};
    moves_append_slides(&copy, &work->best, 0, work->best.length);
    fifteen_moves moves = moves_from_slides(work->request.board, &copy);
    return solution_offer(work->solution, &moves);
}

/* A first solution, which only cancelling cuts off. */
static fifteen_status construct(struct work *work)
{
    if (work->solution->count > 0)
        return FIFTEEN_OK;
    double started = budget_elapsed(&work->solver->budget);
    struct budget untimed = work->solver->budget;
    untimed.deadline = INFINITY;
    fifteen_status status = graph_construct(work->problem, &untimed, &work->best);
    if (status == FIFTEEN_UNSUPPORTED)
        return FAIL(work->solver->context, status,
                    "this board is too large to solve: building a solution passes the limit of "
                    "20,000,000 moves, or of 3,000,000,000 edges followed in finding them");
    if (status != FIFTEEN_OK)
        return status;
    remove_graph_cycles(work->problem, &work->best);
    work->seconds_to_construct = budget_elapsed(&work->solver->budget) - started;
    return offer_best(work);
}

static fifteen_status improve(struct work *work, double share, uint64_t most_nodes)
{
    if (fifteen_solution_optimal(work->solution))
        return FIFTEEN_OK;
    struct allowance allowance = allow(work, share, most_nodes);
    /* Putting the last gains into a long solution takes time too. */
    allowance.budget.deadline -= work->seconds_to_construct / 2;
    fifteen_status status = improve_slides(&(struct improve_request){
        .space = &work->space,
        .best = &work->best,
        .solution = work->solution,
        .tuning = &work->tuning,
        .seconds_to_construct = work->seconds_to_construct,
        .budget = &allowance.budget,
        .node_budget = allowance.nodes,
        .is_repeatable = work->request.is_repeatable,
    });
    work->solver->budget.next_report = allowance.budget.next_report;
    return offer_best(work) == FIFTEEN_OK ? status : FIFTEEN_NO_MEMORY;
}

static fifteen_status search(struct work *work, double share, uint64_t most_nodes, bool *has_hope)
{
    struct solver *solver = work->solver;
    struct allowance allowance = allow(work, share, most_nodes);
    struct search_run run = {
        .budget = &allowance.budget,
        .reports = true,
        /* Threads would race to different solutions. */
        .threads = work->request.is_repeatable ? 1 : solver->context->threads,
        .scratches = solver->scratches,
        .node_budget = allowance.nodes,
    };
    fifteen_status status = shortest_find(&work->request, run, has_hope);
    solver->budget.next_report = allowance.budget.next_report;
    return status;
}

static bool can_go_on(fifteen_status status)
{
    return status == FIFTEEN_OK || status == FIFTEEN_TIME_LIMIT || status == FIFTEEN_MEMORY_LIMIT;
}

/* A search that is cut short still leaves a solution. */
static fifteen_status prove(struct work *work, double share)
{
    bool has_hope;
    fifteen_status status = search(work, share, UINT64_MAX, &has_hope);
    fifteen_status built = status == FIFTEEN_NO_MEMORY ? status : construct(work);
    if (built != FIFTEEN_OK)
        return built;
    bool is_proved = !work->request.all && fifteen_solution_optimal(work->solution);
    return is_proved && can_go_on(status) ? FIFTEEN_OK : status;
}

/* Looks briefly for a short solution and for a shortest. With many blanks, the first often meets
 * the bound. */
static fifteen_status sketch(struct work *work, bool *has_hope)
{
    fifteen_status status = construct(work);
    if (status == FIFTEEN_OK)
        status = improve(work, share_to_glance, NODES_TO_SKETCH);
    if (can_go_on(status))
        status = search(work, share_to_glance, NODES_TO_GLANCE, has_hope);
    *has_hope |= solution_length(work->solution) <= work->solution->lower_bound + NARROW_GAP;
    return status;
}

static fifteen_status choose_best_way(struct work *work)
{
    const fifteen_solve_options *options = &work->solver->options;
    bool is_small = work->space.cells <= SMALL_CELLS;
    bool has_hope = is_small;
    fifteen_status status = is_small || options->all ? FIFTEEN_OK : sketch(work, &has_hope);
    if (!can_go_on(status))
        return status;
    if (options->optimal)
        return prove(work, 1);
    if (has_hope || work->space.cells <= MIDDLING_CELLS)
        status = prove(work, is_small ? share_to_prove : share_to_hope);
    return can_go_on(status) ? improve(work, 1, UINT64_MAX) : status;
}

static fifteen_status follow_method(struct work *work)
{
    fifteen_method method = work->solver->options.method;
    if (method == FIFTEEN_METHOD_AUTO)
        return choose_best_way(work);
    if (method == FIFTEEN_METHOD_MANHATTAN)
        return prove(work, 1);
    fifteen_status status = construct(work);
    return status == FIFTEEN_OK && method == FIFTEEN_METHOD_BEAM ? improve(work, 1, UINT64_MAX)
                                                                 : status;
}

static void start_clock(struct solver *solver, uint32_t cells)
{
    const fifteen_solve_options *options = &solver->options;
    double seconds = solver->budget.limits.seconds;
    if (seconds == 0 && options->effort == 0 && !options->optimal &&
        options->method != FIFTEEN_METHOD_MANHATTAN)
        seconds = cells <= SMALL_CELLS && options->method == FIFTEEN_METHOD_AUTO ? small_seconds
                                                                                 : large_seconds;
    budget_restart(&solver->budget, 0, seconds);
}

static fifteen_status estimate(const struct state_space *space, fifteen_solution *solution)
{
    struct assignment_entry *matching =
        memory_allocate(solution->context, space->cells, sizeof *matching);
    if (!matching)
        return FIFTEEN_NO_MEMORY;
    solution_raise_bound(solution,
                         state_space_round_up(space, matching_start_all(matching, space)));
    memory_free(solution->context, matching);
    return FIFTEEN_OK;
}

static fifteen_status solve_with_atlas(struct work *work)
{
    const char *tables = work->solver->options.tables;
    fifteen_status status = state_space_create(&work->space, work->problem)
                                ? estimate(&work->space, work->solution)
                                : FIFTEEN_NO_MEMORY;
    if (status == FIFTEEN_OK && tables)
        status = shortest_pattern_size(&work->space, tables, &work->request.pattern_size);
    return status == FIFTEEN_OK ? follow_method(work) : status;
}

/* Every search needs the distances between all cells, which would not fit. */
static fifteen_status solve_without_atlas(struct work *work)
{
    uint64_t bound;
    if (!graph_distance_bound(work->problem, &bound))
        return FIFTEEN_NO_MEMORY;
    solution_raise_bound(work->solution, bound);
    return construct(work);
}

fifteen_status graph_job_finish(const struct graph_job *job, struct solver *solver,
                                size_t boards_to_come, fifteen_solution *solution)
{
    const fifteen_solve_options *options = &solver->options;
    start_clock(solver, job->problem.graph->cells);
    struct work work = {
        .solver = solver,
        .problem = &job->problem,
        .request = {.space = &work.space,
                    .board = job->board,
                    .solution = solution,
                    .all = options->all,
                    .is_pinned = options->tables || options->method == FIFTEEN_METHOD_MANHATTAN,
                    .is_repeatable = options->effort > 0,
                    .boards_to_come = boards_to_come},
        .solution = solution,
        .best = {.context = solver->context},
    };
    fifteen_status status = job->problem.graph->cells <= MAX_SEARCH_CELLS
                                ? solve_with_atlas(&work)
                                : solve_without_atlas(&work);
    moves_clear(&work.best);
    state_space_free(&work.space);
    return status;
}
