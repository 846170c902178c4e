/* What the boards of one call share: its options, its limits and its threads' memory. */
#ifndef FIFTEEN_SOLVE_SOLVER_H
#define FIFTEEN_SOLVE_SOLVER_H

#include "ida/search.h"

#include <fifteen/solve.h>

struct solver {
    fifteen_context *context;
    fifteen_solve_options options;
    struct budget budget;
    struct scratch *scratches; /* One for each of the context's threads. */
};

/* Checks the options. Call solver_free() even after a failure. */
fifteen_status solver_start(struct solver *solver, fifteen_context *context,
                            const fifteen_solve_options *options, const fifteen_limits *limits);
void solver_free(struct solver *solver);

/* The nodes that the effort allows each board, or UINT64_MAX. */
uint64_t solver_node_budget(const struct solver *solver);

#endif
