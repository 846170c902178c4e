/* The search for one board's shortest solutions, with the best tables that there are for it. */
#ifndef FIFTEEN_OPTIMAL_OPTIMAL_H
#define FIFTEEN_OPTIMAL_OPTIMAL_H

#include "heuristics/mtm/rack.h"
#include "heuristics/zpdb/store.h"
#include "ida/search.h"
#include "model/orientation.h"
#include "model/solution.h"

struct optimal_request {
    bool all;
    bool without_tables;
    const struct zpdb_set_spec *plan; /* Use these tables and no others. */
    const struct grade *grade;        /* The same, if the solution's metric is mtm. */
};

/* It must stay where it is from start to free. */
struct optimal {
    struct optimal_request request;
    fifteen_solution *solution; /* Gets the moves, the bound and the nodes. */
    struct orientation orientation;
    struct grid_problem canonical;
    struct shelf *shelf;              /* NULL if there are to be no tables. */
    const struct zpdb_set_spec *plan; /* That the search so far has used, or NULL. */
    struct rack *rack;                /* These two stand in for those if the metric is mtm. */
    const struct grade *grade;
    struct search search;
    uint64_t nodes_charged;
    uint64_t room_for_solutions; /* In bytes. */
};

/* Statuses come bare. Only optimal_advance() may be called on a thread other than the caller's, and
 * none of them needs `run.kernel` or `run.known_length` to be set. */

/* The position must be solvable. Call optimal_free() even after a failure. */
fifteen_status optimal_start(struct optimal *optimal, const struct grid_problem *problem,
                             struct optimal_request request, fifteen_solution *solution);
void optimal_free(struct optimal *optimal);

/* Whether there are tables in memory for the search, or it is to have none. */
bool optimal_is_equipped(const struct optimal *optimal);

/* How many nodes the like of this search should generate before better tables are due. */
uint64_t optimal_allowance(const struct optimal *optimal, size_t boards_to_come,
                           const struct budget *budget);

/* Brings in the tables that are due, or that the request names. */
fifteen_status optimal_equip(struct optimal *optimal, struct budget *budget);

/* Of those that are in memory now, or "none". */
const char *optimal_tables_name(const struct optimal *optimal);

/* What those leave of the budget's limit. */
uint64_t optimal_spare_memory(const struct optimal *optimal, const struct budget *budget);

typedef fifteen_status (*kernel_function)(void *user, const struct kernel *kernel);

/* Calls `use` with the kernel for those tables, which lasts only for the call. */
fifteen_status optimal_use_kernel(const struct optimal *optimal, kernel_function use, void *user);

/* One run of the search, with the tables that are in memory now. */
fifteen_status optimal_advance(struct optimal *optimal, struct search_run run);

/* Runs the search to its end, bringing in tables as they become worth it for this board and those
 * to come. A spent budget gives FIFTEEN_TIME_LIMIT. */
fifteen_status optimal_finish(struct optimal *optimal, struct search_run run,
                              size_t boards_to_come);

/* Raises the solution's bound to the estimate of the kernel that needs no tables. */
fifteen_status optimal_estimate(const struct grid_problem *problem, fifteen_solution *solution);

#endif
