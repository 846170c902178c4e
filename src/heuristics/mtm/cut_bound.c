/* A heuristic for the multi-tile metric that needs no tables, on a grid of any size. The file ends
 * with the numbering of steps, which the kernel with pattern databases shares.
 *
 * A move takes at most one tile across the border between two columns. So there must be as many
 * moves along rows as there are tiles that have to cross the busiest such border, and likewise
 * along columns; and the two kinds of move alternate. */
#include "base/memory.h"
#include "heuristics/mtm/mtm.h"
#include "ida/heuristic.h"

#include <string.h>

struct cut_bound_kernel {
    struct kernel kernel;
    uint32_t crossings[]; /* For each line, how many tiles must cross between it and the next. */
};

/* The board of one depth-first search. Its arrays lie in the thread's scratch. */
struct cut_bound_node {
    struct grid_problem problem;
    uint32_t *crossings;
    uint8_t *steps;
    uint8_t *left; /* For each step, the line that it took the blank out of. */
};

static uint64_t busiest(struct grid grid, const uint32_t *crossings, enum axis axis)
{
    uint32_t most = 0;
    for (unsigned i = 0; i < lines_count(grid, axis); i++)
        if (crossings[lines_first(grid, axis) + i] > most)
            most = crossings[lines_first(grid, axis) + i];
    return most;
}

/* A lower bound on the moves left, if the next one leads into a line of this axis. */
static uint64_t moves_needed(struct grid grid, const uint32_t *crossings, enum axis next)
{
    uint64_t first = busiest(grid, crossings, next);
    uint64_t second = busiest(grid, crossings, axis_other(next));
    return first > second ? 2 * first - 1 : 2 * second;
}

static void make_move(struct cut_bound_node *node, enum axis axis, unsigned line)
{
    struct grid_problem *problem = &node->problem;
    struct grid grid = problem->grid;
    for (unsigned to = line_through(grid, problem->blank, axis); to != line;) {
        unsigned from = to < line ? to + 1 : to - 1;
        uint32_t cell = problem->blank;
        grid_problem_step(problem, axis_heading(axis, from < to));
        unsigned home = line_through(grid, problem->home[cell], axis);
        bool is_nearer = gap_between(to, home) < gap_between(from, home);
        node->crossings[to < from ? to : from] += is_nearer ? UINT32_MAX : 1;
        to = from;
    }
}

static size_t scratch_bytes(const struct kernel *kernel, uint64_t threshold)
{
    struct grid grid = kernel->problem->canonical.grid;
    return (grid_cells(grid) + grid.width + grid.height) * sizeof(uint32_t) + 2 * (size_t)threshold;
}

static struct cut_bound_node node_after_path(const struct cut_bound_kernel *cut,
                                             const struct dfs *dfs)
{
    struct cut_bound_node node = {.problem = cut->kernel.problem->canonical};
    struct grid grid = node.problem.grid;
    size_t lines = (size_t)grid.width + grid.height;
    node.problem.home = dfs->scratch;
    node.crossings = node.problem.home + grid_cells(grid);
    node.steps = (uint8_t *)(node.crossings + lines);
    node.left = node.steps + dfs->threshold;
    memcpy(node.problem.home, cut->kernel.problem->canonical.home,
           grid_cells(grid) * sizeof(uint32_t));
    memcpy(node.crossings, cut->crossings, lines * sizeof(uint32_t));
    for (size_t i = 0; i < dfs->path_length; i++)
        make_move(&node, line_axis(grid, dfs->path[i]), dfs->path[i]);
    return node;
}

/* Searches beneath each move into a line of the `first` axis. Returns false to stop. */
static bool descend(struct cut_bound_node *node, struct dfs *dfs, enum axis first)
{
    struct grid grid = node->problem.grid;
    uint64_t allowed = dfs->threshold - dfs->path_length;
    size_t depth = 0;
    enum axis axis = first;
    for (unsigned line = lines_first(grid, axis);; line++) {
        unsigned holding = line_through(grid, node->problem.blank, axis);
        if (line == lines_first(grid, axis) + lines_count(grid, axis)) {
            if (depth == 0)
                return true;
            axis = axis_other(axis);
            line = node->steps[--depth];
            make_move(node, axis, node->left[depth]);
            continue;
        }
        if (line == holding)
            continue;
        if (++dfs->nodes % KERNEL_POLL_NODES == 0 && !dfs->go_on(dfs))
            return false;
        make_move(node, axis, line);
        node->steps[depth] = (uint8_t)line;
        uint64_t remaining = allowed - depth - 1;
        bool fits = moves_needed(grid, node->crossings, axis_other(axis)) <= remaining;
        if (fits && remaining < dfs->nearest)
            dfs->nearest = remaining;
        if (fits && remaining > 0) {
            node->left[depth++] = (uint8_t)holding;
            axis = axis_other(axis);
            line = lines_first(grid, axis) - 1;
            continue;
        }
        if (fits && !dfs->found(dfs, node->steps, depth + 1))
            return false;
        make_move(node, axis, holding);
    }
}

static void explore(const struct kernel *kernel, struct dfs *dfs)
{
    size_t length = dfs->path_length;
    if (length > dfs->threshold)
        return;
    struct cut_bound_node node = node_after_path((const struct cut_bound_kernel *)kernel, dfs);
    struct grid grid = node.problem.grid;
    for (enum axis axis = 0; axis < AXES; axis++) {
        if ((length > 0 && axis == line_axis(grid, dfs->path[length - 1])) ||
            length + moves_needed(grid, node.crossings, axis) > dfs->threshold)
            continue;
        if (length == dfs->threshold) {
            dfs->found(dfs, NULL, 0);
            return;
        }
        if (!descend(&node, dfs, axis))
            return;
    }
}

/* Marks the lines at which each tile's journey begins and ends, and then takes prefix sums. */
static void count_crossings(const struct grid_problem *problem, uint32_t *crossings)
{
    struct grid grid = problem->grid;
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        for (enum axis axis = 0; axis < AXES && cell != problem->blank; axis++) {
            unsigned from = line_through(grid, cell, axis);
            unsigned to = line_through(grid, problem->home[cell], axis);
            crossings[from < to ? from : to]++;
            crossings[from < to ? to : from]--;
        }
    }
    for (unsigned line = 1; line < grid.width + grid.height; line++)
        crossings[line] += crossings[line - 1];
}

static struct kernel *create_kernel(const struct problem *problem, const struct pdb_set *set,
                                    bool all)
{
    (void)set, (void)all;
    struct grid grid = problem->canonical.grid;
    struct cut_bound_kernel *cut = memory_allocate(
        problem->context, 1, sizeof *cut + sizeof(uint32_t) * (grid.width + grid.height));
    if (!cut)
        return NULL;
    count_crossings(&problem->canonical, cut->crossings);
    uint64_t across = moves_needed(grid, cut->crossings, AXIS_COLUMNS);
    uint64_t down = moves_needed(grid, cut->crossings, AXIS_ROWS);
    cut->kernel = kernel_for_lines(problem);
    cut->kernel.estimate = across < down ? across : down;
    cut->kernel.scratch_bytes = scratch_bytes;
    cut->kernel.explore = explore;
    return &cut->kernel;
}

static bool serves(const struct problem *problem)
{
    return problem->kind == PROBLEM_GRID && problem->metric == FIFTEEN_METRIC_MTM;
}

static bool can_search(const struct problem *problem)
{
    return problem->grid.grid.width + problem->grid.grid.height <= KERNEL_MAX_STEPS;
}

const struct heuristic mtm_cut_heuristic = {
    .serves = serves, .can_search = can_search, .create_kernel = create_kernel};

/* The steps after a path: every line that does not hold the blank, of the axis that the last move
 * did not lead into. */
static size_t next_lines(const struct kernel *kernel, void *scratch, const uint8_t *path,
                         size_t length, uint8_t steps[KERNEL_MAX_STEPS])
{
    (void)scratch;
    struct grid grid = kernel->problem->canonical.grid;
    uint32_t blank = kernel->problem->canonical.blank;
    unsigned holding[AXES] = {line_through(grid, blank, AXIS_COLUMNS),
                              line_through(grid, blank, AXIS_ROWS)};
    for (size_t i = 0; i < length; i++)
        holding[line_axis(grid, path[i])] = path[i];
    size_t count = 0;
    for (unsigned line = 0; line < grid.width + grid.height; line++) {
        enum axis axis = line_axis(grid, line);
        if (line != holding[axis] && (length == 0 || axis != line_axis(grid, path[length - 1])))
            steps[count++] = (uint8_t)line;
    }
    return count;
}

static fifteen_moves moves_of_lines(const struct kernel *kernel, const uint8_t *steps, size_t count)
{
    struct grid grid = kernel->problem->canonical.grid;
    uint32_t blank = kernel->problem->canonical.blank;
    fifteen_moves moves = {.context = kernel->problem->context};
    for (size_t i = 0; i < count; i++) {
        enum direction heading = line_heading(grid, blank, steps[i]);
        for (; !line_holds(grid, steps[i], blank); blank = grid_step(grid, blank, heading))
            moves_push(&moves, heading);
    }
    kernel_orient_moves(kernel, &moves);
    return moves;
}

struct kernel kernel_for_lines(const struct problem *problem)
{
    return (struct kernel){
        .problem = problem, .stride = 1, .next_steps = next_lines, .moves_of = moves_of_lines};
}
