/* A group as the public API has it: either generated, or a goal's. */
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
    fifteen_board *goal;                 /* NULL if it was generated, */
    struct generated_group generated;    /* in which case it is here, */
    struct puzzle_generators generators; /* and these are zeroed. */
};

/* The goal as a generator leaves it, for the caller to free even after a failure. */
fifteen_status group_generator_board(const fifteen_group *group, size_t index,
                                     fifteen_board **board);

#endif
