/* What a solver sees: one blank and distinct tiles on a flat grid, each named by its home.
 * The goal is then always the identity, whatever the user's was. */
#ifndef FIFTEEN_MODEL_GRID_PROBLEM_H
#define FIFTEEN_MODEL_GRID_PROBLEM_H

#include "model/board.h"

struct position {
    fifteen_context *context;
    struct grid grid;
    uint32_t blank; /* Its cell. */
    uint32_t blank_home;
    uint32_t *home; /* For each cell, where its tile belongs; home[blank] is blank_home. */
};

/* The goal must match the board. Any other puzzle, several blanks, none, or colours give
 * FIFTEEN_UNSUPPORTED. */
fifteen_status position_create(const fifteen_board *board, const fifteen_board *goal,
                               struct position *position);

/* Safe on any thread; false if memory ran out. */
bool position_copy(const struct position *position, struct position *copy);
void position_free(struct position *position);

/* The move must be legal. */
static inline void position_step(struct position *position, enum direction direction)
{
    uint32_t next = grid_step(position->grid, position->blank, direction);
    position->home[position->blank] = position->home[next];
    position->home[next] = position->blank_home;
    position->blank = next;
}

/* The sum of the tiles' distances from home: 0 exactly when the position is solved. */
uint64_t position_manhattan(const struct position *position);

#endif
