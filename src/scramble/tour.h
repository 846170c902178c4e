/* Blanks on their way from the goal to every cell that they can reach. The last such cell holds a
 * tile in the goal and a blank at the end, so a finished tour is never solved. */
#ifndef FIFTEEN_SCRAMBLE_TOUR_H
#define FIFTEEN_SCRAMBLE_TOUR_H

#include "base/budget.h"
#include "base/random.h"
#include "model/board.h"
#include "model/moves.h"

enum { MAX_TOUR_STEPS = 200 * 1000 * 1000 };
/* A walk takes about the square of a side to cross it, unless it is on a single line. */
enum { MAX_WALKED_SIDE = 5000 };

struct tour {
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
typedef fifteen_status (*tour_function)(struct tour *tour, struct random *random);

/* Takes `board` from the goal on a tour. Unless `moves` is NULL, it gets the moves. */
fifteen_status tour_run(tour_function method, fifteen_board *board, struct random *random,
                        const struct budget *budget, fifteen_moves **moves);

static inline bool tour_goes_on(const struct tour *tour)
{
    return tour->unvisited > 0 && tour->status == FIFTEEN_OK;
}

/* Takes a blank to a neighbouring cell. If that is blank too, the step counts but is no move. */
void tour_step(struct tour *tour, uint32_t blank, uint32_t next);

/* The methods. All but the first need a flat grid. */
fifteen_status tour_walk(struct tour *tour, struct random *random);
fifteen_status tour_loop(struct tour *tour, struct random *random);
fifteen_status tour_direct(struct tour *tour, struct random *random);
fifteen_status tour_mixed(struct tour *tour, struct random *random);

#endif
