#include "heuristics/mtm/cut_bound.h"

#include "base/memory.h"
#include "heuristics/mtm/lines.h"

#include <string.h>

/* One exploration's board, whose arrays lie in its scratch. */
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

/* The fewest pushes that can remain, if the next leads into a line of this axis. */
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
    struct grid grid = ((const struct cut_bound_kernel *)kernel)->problem->grid;
    return (grid_cells(grid) + grid.width + grid.height) * sizeof(uint32_t) + 2 * (size_t)threshold;
}

static struct cut_bound_node node_after_path(const struct cut_bound_kernel *cut,
                                             const struct dfs *dfs)
{
    struct cut_bound_node node = {.problem = *cut->problem};
    struct grid grid = node.problem.grid;
    size_t lines = (size_t)grid.width + grid.height;
    node.problem.home = dfs->scratch;
    node.crossings = node.problem.home + grid_cells(grid);
    node.steps = (uint8_t *)(node.crossings + lines);
    node.left = node.steps + dfs->threshold;
    memcpy(node.problem.home, cut->problem->home, grid_cells(grid) * sizeof(uint32_t));
    memcpy(node.crossings, cut->crossings, lines * sizeof(uint32_t));
    for (size_t i = 0; i < dfs->path_length; i++)
        make_move(&node, line_axis(grid, dfs->path[i]), dfs->path[i]);
    return node;
}

/* Tries each push into a line of the `first` axis, and all that may follow. False to stop. */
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

static size_t next_steps(const struct kernel *kernel, void *scratch, const uint8_t *path,
                         size_t length, uint8_t steps[KERNEL_MAX_STEPS])
{
    (void)scratch;
    const struct grid_problem *problem = ((const struct cut_bound_kernel *)kernel)->problem;
    return lines_after(problem->grid, problem->blank, path, length, steps);
}

/* Notes where each tile's way begins and ends, and then adds up. */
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

bool cut_bound_prepare(struct cut_bound_kernel *cut, const struct grid_problem *problem)
{
    struct grid grid = problem->grid;
    uint32_t *crossings =
        memory_allocate(problem->context, (size_t)grid.width + grid.height, sizeof *crossings);
    if (!crossings)
        return false;
    count_crossings(problem, crossings);
    uint64_t across = moves_needed(grid, crossings, AXIS_COLUMNS);
    uint64_t down = moves_needed(grid, crossings, AXIS_ROWS);
    *cut = (struct cut_bound_kernel){
        .kernel = {.estimate = across < down ? across : down,
                   .stride = 1,
                   .next_steps = next_steps,
                   .scratch_bytes = scratch_bytes,
                   .explore = explore},
        .problem = problem,
        .crossings = crossings,
    };
    return true;
}

void cut_bound_free(struct cut_bound_kernel *cut)
{
    memory_free(cut->problem->context, cut->crossings);
}
