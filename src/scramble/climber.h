/* A board that moves away from its goal. Its height is the sum of each tile's distance from the
 * nearest home of its colour: a move adds at most 1, so no solution is shorter than that. */
#ifndef FIFTEEN_SCRAMBLE_CLIMBER_H
#define FIFTEEN_SCRAMBLE_CLIMBER_H

#include "base/budget.h"
#include "base/random.h"
#include "model/board.h"

/* A step of one blank. */
struct stride {
    uint32_t blank; /* Its index among the blanks. */
    uint32_t from;
    uint32_t to;
};

/* What the climber knows of one tile number. */
struct homes {
    uint32_t count;
    uint32_t cell;       /* Of one of them. */
    uint32_t *distances; /* By cell, to the nearest. Made when first needed, if at all. */
};

struct climber {
    const fifteen_board *goal;
    const struct graph *graph;
    const struct budget *budget;
    struct random *random;
    fifteen_board *board;
    uint32_t height;
    uint32_t *blanks; /* Their cells. */
    uint32_t blank_count;
    struct stride last;
    struct homes *homes; /* By tile. */
    uint32_t *queue;
    uint64_t bytes;        /* In the lists of distances. */
    uint32_t work;         /* Since the last poll. */
    fifteen_status status; /* Bare. Once it is not FIFTEEN_OK, the board is of no use. */
};

/* Takes `goal`, `graph`, `budget`, `random` and `board` as set, and the rest as zero. False if
 * memory ran out; call climber_free() even then. */
bool climber_start(struct climber *climber);
void climber_free(struct climber *climber);

/* Goes back to the goal. */
void climber_restart(struct climber *climber);

/* Plays a random move, of which each that gains height is `odds` times as likely as each other. It
 * undoes the last only if it must. */
void climber_wander(struct climber *climber, uint32_t odds);

/* Plays a random move that gains height, if there is one. */
bool climber_ascend(struct climber *climber);

/* The stride must be the latest that has not been undone. */
void climber_undo(struct climber *climber, struct stride stride);

#endif
