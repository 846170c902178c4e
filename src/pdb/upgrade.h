/* When stronger tables repay their cost.
 *
 * As in renting skis, a search goes on with what it has until it has spent, or can be expected to
 * spend, what the next tables would cost. Costs are counted in nodes, not seconds, so that a run's
 * choices repeat. */
#ifndef FIFTEEN_PDB_UPGRADE_H
#define FIFTEEN_PDB_UPGRADE_H

#include "base/budget.h"

/* Start one zeroed. */
struct rent {
    uint64_t nodes;          /* Generated since tables last came or went. */
    uint64_t boards;         /* That those nodes were for. */
    uint64_t refused_within; /* A memory limit that the next tables did not fit. */
    double too_few_seconds;  /* A time in which the next tables failed to come. */
    const char *excused;     /* The name of those that were last said not to fit. */
};

static inline void rent_restart(struct rent *rent)
{
    rent->nodes = rent->boards = 0;
}

/* Whether the next tables have been tried in vain with this much memory. */
bool rent_is_refused(const struct rent *rent, const struct budget *budget);

/* Whether there is time for tables that take one thread about so long. */
bool rent_has_time(const struct rent *rent, double seconds, const struct budget *budget);

/* How many more nodes to generate before tables of this cost are due. */
uint64_t rent_allowance(const struct rent *rent, double cost, size_t boards_to_come);

/* Passes on the status of opening tables that need `bytes` at their peak. If they found no room it
 * gives a note, which it does not repeat for each board. */
fifteen_status rent_excuse(struct rent *rent, fifteen_status status, const char *name,
                           uint64_t bytes, const struct budget *budget);

/* Takes the status of opening the next tables, which had `seconds`, and returns the search's. Those
 * that found no room are passed over, and those that were cut off wait for much more time. */
fifteen_status rent_settle(struct rent *rent, fifteen_status status, double seconds,
                           const struct budget *budget);

#endif
