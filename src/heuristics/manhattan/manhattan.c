/* Manhattan distance with linear conflicts, for a grid of any size.
 *
 * Tiles that are in their home line cannot pass each other there. All but a longest increasing run
 * of them must step out and back, which costs each two moves beyond its distance. Counting the
 * reversed pairs instead would overestimate. */
#include "base/memory.h"
#include "ida/heuristic.h"

#include <string.h>

enum coordinate { X, Y, AXES };

/* The home coordinate given to the blank, so that it belongs to no line. */
static const uint32_t nowhere = UINT32_MAX;

struct manhattan_node {
    uint32_t side[AXES];
    uint32_t stride[AXES];
    uint32_t blank[AXES];
    uint64_t estimate;
    uint32_t *home[AXES];      /* For each cell, the coordinates of its tile's home. */
    uint32_t *conflicts[AXES]; /* For each column and each row, the tiles that must leave it. */
    /* Working space for finding a longest increasing subsequence. */
    uint32_t *run_ends;
};

struct manhattan_kernel {
    struct kernel kernel;
    uint32_t root[]; /* The root node's arrays, which each search copies to its scratch. */
};

static size_t node_words(struct grid grid)
{
    return AXES * ((size_t)grid_cells(grid) + grid.width + grid.height);
}

static struct manhattan_node node_in(uint32_t *words, const struct grid_problem *problem)
{
    struct grid grid = problem->grid;
    uint32_t *lines = words + (size_t)AXES * grid_cells(grid);
    return (struct manhattan_node){
        .side = {grid.width, grid.height},
        .stride = {1, grid.width},
        .blank = {problem->blank % grid.width, problem->blank / grid.width},
        .home = {words, words + grid_cells(grid)},
        .conflicts = {lines, lines + grid.width},
        .run_ends = lines + grid.width + grid.height,
    };
}

/* How many tiles must leave a line: the one whose coordinate on this axis is `line`. */
static uint32_t count_conflicts(const struct manhattan_node *node, enum coordinate axis,
                                uint32_t line)
{
    enum coordinate along = axis == X ? Y : X;
    uint32_t tiles = 0;
    uint32_t longest = 0;
    uint32_t cell = line * node->stride[axis];
    for (uint32_t i = 0; i < node->side[along]; i++, cell += node->stride[along]) {
        if (node->home[axis][cell] != line)
            continue;
        uint32_t home = node->home[along][cell];
        uint32_t length = longest;
        while (length > 0 && node->run_ends[length - 1] > home)
            length--;
        node->run_ends[length] = home;
        longest += length == longest;
        tiles++;
    }
    return tiles - longest;
}

static void recount_line(struct manhattan_node *node, enum coordinate axis, uint32_t line)
{
    node->estimate -= 2 * (uint64_t)node->conflicts[axis][line];
    node->conflicts[axis][line] = count_conflicts(node, axis, line);
    node->estimate += 2 * (uint64_t)node->conflicts[axis][line];
}

/* A move, worked out but not yet made. */
struct pending_move {
    enum coordinate axis;
    uint32_t from; /* The tile's coordinate on that axis, before and after. */
    uint32_t to;
    uint32_t from_cell;
    uint32_t to_cell;
};

static inline bool plan_move(const struct manhattan_node *node, enum direction direction,
                             struct pending_move *move)
{
    enum coordinate axis = direction_is_vertical(direction) ? Y : X;
    uint32_t step = direction >= RIGHT ? 1 : -1U;
    uint32_t blank = node->blank[Y] * node->stride[Y] + node->blank[X];
    *move = (struct pending_move){axis, node->blank[axis] + step, node->blank[axis],
                                  blank + step * node->stride[axis], blank};
    return move->from < node->side[axis];
}

/* True only if the move is sure to raise the estimate. */
static inline bool leads_away(const struct manhattan_node *node, struct pending_move move)
{
    uint32_t home = node->home[move.axis][move.from_cell];
    if (home == move.from)
        return node->conflicts[move.axis][home] == 0;
    return (home > move.from) != (move.to > move.from);
}

static inline void make_move(struct manhattan_node *node, struct pending_move move)
{
    for (enum coordinate axis = X; axis < AXES; axis++) {
        node->home[axis][move.to_cell] = node->home[axis][move.from_cell];
        node->home[axis][move.from_cell] = nowhere;
    }
    uint32_t home = node->home[move.axis][move.to_cell];
    node->blank[move.axis] = move.from;
    node->estimate += gap_between(home, move.to);
    node->estimate -= gap_between(home, move.from);
    if (home == move.to || (home == move.from && node->conflicts[move.axis][home] > 0))
        recount_line(node, move.axis, home);
}

static inline void step(struct manhattan_node *node, enum direction direction)
{
    struct pending_move move;
    plan_move(node, direction, &move);
    make_move(node, move);
}

/* Makes the move if the node that it leads to is within the threshold. */
static inline bool try_step(struct manhattan_node *node, struct pending_move move,
                            enum direction direction, uint64_t left)
{
    if (node->estimate == left && leads_away(node, move))
        return false;
    make_move(node, move);
    if (node->estimate < left)
        return true;
    step(node, direction_reversed(direction));
    return false;
}

/* Searches `moves` deep, without recursion. `steps[-1]` is the move that led here, or
 * DIRECTIONS. */
static void descend(struct manhattan_node *node, uint8_t *steps, uint64_t moves, struct dfs *dfs)
{
    uint8_t *next = steps;
    for (enum direction direction = UP; direction < DIRECTIONS || next > steps; direction++) {
        uint64_t left = moves - (uint64_t)(next - steps);
        struct pending_move move;
        if (direction == DIRECTIONS || left == 0) {
            if (left == 0 && !dfs->found(dfs, steps, (size_t)moves))
                return;
            direction = *--next;
            step(node, direction_reversed(direction));
        } else if (direction_reversed(direction) != next[-1] && plan_move(node, direction, &move)) {
            if (++dfs->nodes % KERNEL_POLL_NODES == 0 && !dfs->go_on(dfs))
                return;
            if (!try_step(node, move, direction, left))
                continue;
            if (left - 1 < dfs->nearest)
                dfs->nearest = left - 1;
            *next++ = (uint8_t)direction;
            direction = (enum direction) - 1;
        }
    }
}

static void explore(const struct kernel *kernel, struct dfs *dfs)
{
    const struct manhattan_kernel *manhattan = (const struct manhattan_kernel *)kernel;
    size_t bytes = node_words(kernel->problem->canonical.grid) * sizeof(uint32_t);
    struct manhattan_node node =
        node_in(memcpy(dfs->scratch, manhattan->root, bytes), &kernel->problem->canonical);
    node.estimate = kernel->estimate;

    uint8_t *previous = (uint8_t *)dfs->scratch + bytes;
    *previous = DIRECTIONS;
    uint64_t left = dfs->threshold;
    for (size_t i = 0; i < dfs->path_length; i++) {
        *previous = dfs->path[i];
        step(&node, *previous);
        if (node.estimate >= left--)
            return;
    }
    if (left == 0)
        dfs->found(dfs, NULL, 0);
    else
        descend(&node, previous + 1, left, dfs);
}

static size_t scratch_bytes(const struct kernel *kernel, uint64_t threshold)
{
    return node_words(kernel->problem->canonical.grid) * sizeof(uint32_t) + 1 + (size_t)threshold;
}

static struct kernel *create_kernel(const struct problem *problem, const struct pdb_set *set,
                                    bool all)
{
    (void)set, (void)all;
    const struct grid_problem *board = &problem->canonical;
    struct grid grid = board->grid;
    struct manhattan_kernel *manhattan = memory_allocate(
        problem->context, 1, sizeof *manhattan + node_words(grid) * sizeof(uint32_t));
    if (!manhattan)
        return NULL;

    struct manhattan_node root = node_in(manhattan->root, board);
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        bool is_blank = cell == board->blank;
        root.home[X][cell] = is_blank ? nowhere : board->home[cell] % grid.width;
        root.home[Y][cell] = is_blank ? nowhere : board->home[cell] / grid.width;
    }
    root.estimate = grid_problem_manhattan(board);
    for (enum coordinate axis = X; axis < AXES; axis++)
        for (uint32_t line = 0; line < root.side[axis]; line++)
            recount_line(&root, axis, line);
    manhattan->kernel = kernel_for_directions(problem);
    manhattan->kernel.estimate = root.estimate;
    manhattan->kernel.scratch_bytes = scratch_bytes;
    manhattan->kernel.explore = explore;
    return &manhattan->kernel;
}

static bool serves(const struct problem *problem)
{
    return problem->kind == PROBLEM_GRID && problem->metric == FIFTEEN_METRIC_STM;
}

const struct heuristic manhattan_heuristic = {.serves = serves, .create_kernel = create_kernel};
