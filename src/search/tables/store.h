/* The table sets that a context keeps in memory, and when a stronger one repays its cost.
 *
 * As in renting skis, a search goes on with what it has until it has spent, or can be expected to
 * spend, what the next set would cost. Only the calling thread may change the store. */
#ifndef FIFTEEN_SEARCH_TABLES_STORE_H
#define FIFTEEN_SEARCH_TABLES_STORE_H

#include "search/tables/set.h"

/* The sets for one grid and one home of the blank, both as frame.h turns them. */
struct shelf {
    struct grid grid;
    unsigned blank_home;
    struct table_set *sets[MAX_PLANS]; /* By plan; NULL if not in memory. */
    uint64_t nodes;                    /* Generated since the last set came or went. */
    uint64_t boards;                   /* That those nodes were for. */
    uint64_t refused_within;           /* A memory limit that the next set did not fit. */
    double too_few_seconds;            /* A time in which the next set failed to come. */
    struct shelf *next;
};

/* Valid as long as the context is. NULL if memory ran out. */
struct shelf *store_shelf(fifteen_context *context, struct grid grid, unsigned blank_home);

/* Brings a plan's set into memory, dropping other sets if it needs their room. Returns a bare
 * status. */
fifteen_status shelf_open(struct shelf *shelf, const struct plan *plan, struct watch *watch);

/* The plan's set, or if that is NULL the strongest, among those in memory. NULL if there is none.
 * It is valid until the store next changes. */
const struct table_set *shelf_peek(const struct shelf *shelf, const struct plan *plan);

/* How many more nodes to generate before shelf_upgrade(), with this many boards still to come.
 * UINT64_MAX if there is nothing better within the watch's limits. */
uint64_t shelf_allowance(const struct shelf *shelf, size_t boards_to_come,
                         const struct watch *watch);

/* Opens the next stronger set. One that does not fit in memory is passed over, with a note. One
 * that the deadline cuts off is not due again until there is much more time. */
fifteen_status shelf_upgrade(struct shelf *shelf, struct watch *watch);

#endif
