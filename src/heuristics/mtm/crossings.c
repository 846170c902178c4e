#include "heuristics/mtm/crossings.h"

#include "base/memory.h"
#include "heuristics/mtm/lines.h"

#include <string.h>

/* One exploration's board, whose arrays lie in its scratch. */
struct walk {
    struct grid_problem problem;
    uint32_t *traffic;
    uint8_t *steps;
    uint8_t *left; /* For each step, the line that it took the blank out of. */
};

static uint64_t busiest(struct grid grid, const uint32_t *traffic, enum axis axis)
{
    uint32_t most = 0;
    for (unsigned i = 0; i < lines_count(grid, axis); i++)
        if (traffic[lines_first(grid, axis) + i] > most)
            most = traffic[lines_first(grid, axis) + i];
    return most;
}

/* The fewest pushes that can remain, if the next leads into a line of this axis. */
static uint64_t pushes_needed(struct grid grid, const uint32_t *traffic, enum axis next)
{
    uint64_t first = busiest(grid, traffic, next);
    uint64_t second = busiest(grid, traffic, axis_other(next));
    return first > second ? 2 * first - 1 : 2 * second;
}

static void push(struct walk *walk, enum axis axis, unsigned line)
{
    struct grid_problem *problem = &walk->problem;
    struct grid grid = problem->grid;
    for (unsigned to = line_through(grid, problem->blank, axis); to != line;) {
        unsigned from = to < line ? to + 1 : to - 1;
        uint32_t cell = problem->blank;
        grid_problem_step(problem, axis_heading(axis, from < to));
        unsigned home = line_through(grid, problem->home[cell], axis);
        bool is_nearer = gap_between(to, home) < gap_between(from, home);
        walk->traffic[to < from ? to : from] += is_nearer ? UINT32_MAX : 1;
        to = from;
    }
}

static size_t scratch_bytes(const struct kernel *kernel, uint64_t bound)
{
    struct grid grid = ((const struct crossings_kernel *)kernel)->problem->grid;
    return (grid_cells(grid) + grid.width + grid.height) * sizeof(uint32_t) + 2 * (size_t)bound;
}

static struct walk walk_to_start(const struct crossings_kernel *crossings,
                                 const struct exploration *exploration)
{
    struct walk walk = {.problem = *crossings->problem};
    struct grid grid = walk.problem.grid;
    size_t lines = (size_t)grid.width + grid.height;
    walk.problem.home = exploration->scratch;
    walk.traffic = walk.problem.home + grid_cells(grid);
    walk.steps = (uint8_t *)(walk.traffic + lines);
    walk.left = walk.steps + exploration->bound;
    memcpy(walk.problem.home, crossings->problem->home, grid_cells(grid) * sizeof(uint32_t));
    memcpy(walk.traffic, crossings->traffic, lines * sizeof(uint32_t));
    for (size_t i = 0; i < exploration->path_length; i++)
        push(&walk, line_axis(grid, exploration->path[i]), exploration->path[i]);
    return walk;
}

/* Tries each push into a line of the `first` axis, and all that may follow. False to stop. */
static bool descend(struct walk *walk, struct exploration *exploration, enum axis first)
{
    struct grid grid = walk->problem.grid;
    uint64_t allowed = exploration->bound - exploration->path_length;
    size_t depth = 0;
    enum axis axis = first;
    for (unsigned line = lines_first(grid, axis);; line++) {
        unsigned holding = line_through(grid, walk->problem.blank, axis);
        if (line == lines_first(grid, axis) + lines_count(grid, axis)) {
            if (depth == 0)
                return true;
            axis = axis_other(axis);
            line = walk->steps[--depth];
            push(walk, axis, walk->left[depth]);
            continue;
        }
        if (line == holding)
            continue;
        if (++exploration->nodes % KERNEL_POLL_NODES == 0 && !exploration->go_on(exploration))
            return false;
        push(walk, axis, line);
        walk->steps[depth] = (uint8_t)line;
        uint64_t remaining = allowed - depth - 1;
        bool fits = pushes_needed(grid, walk->traffic, axis_other(axis)) <= remaining;
        if (fits && remaining < exploration->nearest)
            exploration->nearest = remaining;
        if (fits && remaining > 0) {
            walk->left[depth++] = (uint8_t)holding;
            axis = axis_other(axis);
            line = lines_first(grid, axis) - 1;
            continue;
        }
        if (fits && !exploration->found(exploration, walk->steps, depth + 1))
            return false;
        push(walk, axis, holding);
    }
}

static void explore(const struct kernel *kernel, struct exploration *exploration)
{
    size_t length = exploration->path_length;
    if (length > exploration->bound)
        return;
    struct walk walk = walk_to_start((const struct crossings_kernel *)kernel, exploration);
    struct grid grid = walk.problem.grid;
    for (enum axis axis = 0; axis < AXES; axis++) {
        if ((length > 0 && axis == line_axis(grid, exploration->path[length - 1])) ||
            length + pushes_needed(grid, walk.traffic, axis) > exploration->bound)
            continue;
        if (length == exploration->bound) {
            exploration->found(exploration, NULL, 0);
            return;
        }
        if (!descend(&walk, exploration, axis))
            return;
    }
}

static size_t next_steps(const struct kernel *kernel, void *scratch, const uint8_t *path,
                         size_t length, uint8_t steps[KERNEL_MAX_STEPS])
{
    (void)scratch;
    const struct grid_problem *problem = ((const struct crossings_kernel *)kernel)->problem;
    return lines_after(problem->grid, problem->blank, path, length, steps);
}

/* Notes where each tile's way begins and ends, and then adds up. */
static void count_traffic(const struct grid_problem *problem, uint32_t *traffic)
{
    struct grid grid = problem->grid;
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        for (enum axis axis = 0; axis < AXES && cell != problem->blank; axis++) {
            unsigned from = line_through(grid, cell, axis);
            unsigned to = line_through(grid, problem->home[cell], axis);
            traffic[from < to ? from : to]++;
            traffic[from < to ? to : from]--;
        }
    }
    for (unsigned line = 1; line < grid.width + grid.height; line++)
        traffic[line] += traffic[line - 1];
}

bool crossings_prepare(struct crossings_kernel *crossings, const struct grid_problem *problem)
{
    struct grid grid = problem->grid;
    uint32_t *traffic =
        memory_allocate(problem->context, (size_t)grid.width + grid.height, sizeof *traffic);
    if (!traffic)
        return false;
    count_traffic(problem, traffic);
    uint64_t across = pushes_needed(grid, traffic, AXIS_COLUMNS);
    uint64_t down = pushes_needed(grid, traffic, AXIS_ROWS);
    *crossings = (struct crossings_kernel){
        .kernel = {.estimate = across < down ? across : down,
                   .stride = 1,
                   .next_steps = next_steps,
                   .scratch_bytes = scratch_bytes,
                   .explore = explore},
        .problem = problem,
        .traffic = traffic,
    };
    return true;
}

void crossings_free(struct crossings_kernel *crossings)
{
    memory_free(crossings->problem->context, crossings->traffic);
}
