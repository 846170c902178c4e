/* Blanks on their way from the goal to every cell that they can reach. The last such cell holds a
 * tile in the goal and a blank at the end, so a finished tour is never solved. */
#ifndef FIFTEEN_SCRAMBLE_COVER_WALK_H
#define FIFTEEN_SCRAMBLE_COVER_WALK_H

#include "base/budget.h"
#include "base/random.h"
#include "model/board.h"
#include "model/moves.h"

enum { MAX_WALK_STEPS = 200 * 1000 * 1000 };
/* A walk takes about the square of a side to cross it, unless it is on a single line. */
enum { MAX_WALKED_SIDE = 5000 };

struct cover_walk {
    fifteen_board *board;
    const struct budget *budget;
    bool *visited;      /* By cell. */
    uint32_t unvisited; /* Of the cells that a blank can reach. */
    uint32_t steps;
    fifteen_status status; /* Bare. Anything but FIFTEEN_OK ends the tour. */
    bool keeps_moves;
    bool takes_directions;
    fifteen_moves directions; /* The moves are in one of these two. */
    fifteen_moves slides;
};

/* Plays a whole tour. Only failures other than the tour's own status are returned. */
typedef fifteen_status (*cover_method)(struct cover_walk *walk, struct random *random);

/* Takes `board` from the goal on a tour. Unless `moves` is NULL, it gets the moves. */
fifteen_status cover_walk_run(cover_method method, fifteen_board *board, struct random *random,
                              const struct budget *budget, fifteen_moves **moves);

static inline bool walk_goes_on(const struct cover_walk *walk)
{
    return walk->unvisited > 0 && walk->status == FIFTEEN_OK;
}

/* Takes a blank to a neighbouring cell. If that is blank too, the step counts but is no move. */
void walk_step(struct cover_walk *walk, uint32_t blank, uint32_t next);

/* The methods. All but the first need a flat grid. */
fifteen_status cover_by_random_walk(struct cover_walk *walk, struct random *random);
fifteen_status cover_by_loops(struct cover_walk *walk, struct random *random);
fifteen_status cover_directly(struct cover_walk *walk, struct random *random);
fifteen_status cover_by_either(struct cover_walk *walk, struct random *random);

#endif
