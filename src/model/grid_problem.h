/* A problem for the solvers of flat grids: one blank and distinct tiles, each named by its home,
 * which is its cell in the goal. The goal is then always the identity, whatever the user's was. */
#ifndef FIFTEEN_MODEL_GRID_PROBLEM_H
#define FIFTEEN_MODEL_GRID_PROBLEM_H

#include "model/board.h"

struct grid_problem {
    fifteen_context *context;
    struct grid grid;
    uint32_t blank; /* The blank's cell. */
    uint32_t blank_home;
    uint32_t *home; /* For each cell, its tile's home; home[blank] is blank_home. */
};

/* The goal must match the board. Any other puzzle, several blanks, none, or identical tiles give
 * FIFTEEN_UNSUPPORTED. */
fifteen_status grid_problem_create(const fifteen_board *board, const fifteen_board *goal,
                                   struct grid_problem *problem);

/* Safe on any thread; false if memory ran out. */
bool grid_problem_copy(const struct grid_problem *problem, struct grid_problem *copy);
void grid_problem_free(struct grid_problem *problem);

/* The move must be legal. */
static inline void grid_problem_step(struct grid_problem *problem, enum direction direction)
{
    uint32_t next = grid_step(problem->grid, problem->blank, direction);
    problem->home[problem->blank] = problem->home[next];
    problem->home[next] = problem->blank_home;
    problem->blank = next;
}

/* The Manhattan distance: 0 exactly when the problem is solved. */
uint64_t grid_problem_manhattan(const struct grid_problem *problem);

/* Whether reflecting the board and the goal in the main diagonal gives the same problem. */
bool grid_problem_is_own_transpose(const struct grid_problem *problem);

/* The canonical orientation of a grid is no wider than high, with the blank's home in the top left
 * quarter. Problems that differ only by a symmetry then share their pattern databases. */

/* A symmetry of a grid. The three steps apply in the order of the fields. */
struct orientation {
    struct grid grid; /* As the user has it. */
    bool mirrored;    /* Left to right. */
    bool flipped;     /* Top to bottom. */
    bool transposed;
};

struct orientation orientation_canonical(struct grid grid, uint32_t blank_home);

struct grid orientation_grid(struct orientation orientation);
uint32_t orientation_cell(struct orientation orientation, uint32_t cell);

/* Makes a copy of the problem in this orientation. Returns false if memory ran out. */
bool orientation_problem(struct orientation orientation, const struct grid_problem *problem,
                         struct grid_problem *canonical);

/* Converts a direction on the oriented board back to the user's board. */
enum direction orientation_direction_back(struct orientation orientation, enum direction direction);

#endif
