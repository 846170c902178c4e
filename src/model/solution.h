/* What is known about a board so far: its best moves, and a length that none can beat. */
#ifndef FIFTEEN_MODEL_SOLUTION_H
#define FIFTEEN_MODEL_SOLUTION_H

#include "model/moves.h"
#include "model/stages.h"

#include <fifteen/solve.h>

enum { TABLES_NAME_SIZE = 16 };

struct fifteen_solution {
    fifteen_context *context;
    fifteen_metric metric;    /* Of lengths and the bound. Set it before there is either. */
    fifteen_moves *sequences; /* All of one length. */
    uint64_t pushes;          /* That length, if the metric is mtm. */
    size_t count;
    size_t capacity;
    struct stages stages; /* Of the first sequence, if its method noted any. */
    uint64_t lower_bound;
    uint64_t nodes;
    double seconds;
    char tables[TABLES_NAME_SIZE];
};

/* With no moves yet, or NULL. Like the rest, safe on any thread and sets no error. */
fifteen_solution *solution_create(fifteen_context *context);

/* Takes over `moves`, leaving it empty, and keeps them if they are the shortest yet. Returns
 * FIFTEEN_NO_MEMORY if they are incomplete or cannot be kept. */
fifteen_status solution_offer(fifteen_solution *solution, fifteen_moves *moves);

/* The same, but moves as short as the best are kept beside them. */
fifteen_status solution_add(fifteen_solution *solution, fifteen_moves *moves);

/* Puts the sequences in order, and drops any that is repeated. */
void solution_sort(fifteen_solution *solution);

/* The length of the best moves, or UINT64_MAX if there are none. */
uint64_t solution_length(const fifteen_solution *solution);

void solution_raise_bound(fifteen_solution *solution, uint64_t bound);

/* What there is to tell of a search that cannot say how far it has come. */
fifteen_progress solution_progress(const fifteen_solution *solution);

#endif
