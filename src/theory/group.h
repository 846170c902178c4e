/* The public group object. It is made either from permutations that generate it, or from a puzzle's
 * goal. */
#ifndef FIFTEEN_THEORY_GROUP_H
#define FIFTEEN_THEORY_GROUP_H

#include "algebra/generated_group.h"
#include "theory/puzzle_group.h"

#include <fifteen/group.h>

struct fifteen_group {
    fifteen_context *context;
    char *name;
    char *order;
    char *reason;
    char *states;
    char *classes;
    double order_log;
    fifteen_board *goal;                 /* NULL if it was made from permutations. */
    struct generated_group generated;    /* Only without a goal. */
    struct puzzle_generators generators; /* Only with a goal. */
};

/* The goal as a generator leaves it, for the caller to free even after a failure. */
fifteen_status group_generator_board(const fifteen_group *group, size_t index,
                                     fifteen_board **board);

#endif
