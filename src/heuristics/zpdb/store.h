/* The table sets that a context keeps in memory, and what a stronger one costs. Only the calling
 * thread may change the store. */
#ifndef FIFTEEN_HEURISTICS_ZPDB_STORE_H
#define FIFTEEN_HEURISTICS_ZPDB_STORE_H

#include "heuristics/zpdb/set.h"
#include "pdb/upgrade.h"

/* The sets for one grid and one home of the blank, both as frame.h turns them. */
struct shelf {
    struct grid grid;
    unsigned blank_home;
    struct zpdb_set *sets[MAX_ZPDB_SETS]; /* By plan; NULL if not in memory. */
    struct rent rent;
    bool has_advised;
    struct shelf *next;
};

/* Valid as long as the context is. NULL if memory ran out. */
struct shelf *store_shelf(fifteen_context *context, struct grid grid, unsigned blank_home);

/* Brings a plan's set into memory, dropping other sets if it needs their room. Returns a bare
 * status, with a note if the set does not fit. */
fifteen_status shelf_open(struct shelf *shelf, const struct zpdb_set_spec *spec,
                          struct budget *budget);

/* The plan's set, or if that is NULL the strongest, among those in memory. NULL if there is none.
 * It is valid until the store next changes. */
const struct zpdb_set *shelf_peek(const struct shelf *shelf, const struct zpdb_set_spec *spec);

/* How many more nodes to generate before shelf_upgrade(), with this many boards still to come.
 * UINT64_MAX if there is nothing better within the budget's limits. */
uint64_t shelf_allowance(const struct shelf *shelf, size_t boards_to_come,
                         const struct budget *budget);

/* Opens the next stronger set, or passes it over as rent_settle() says. */
fifteen_status shelf_upgrade(struct shelf *shelf, struct budget *budget);

/* For a search on a wide grid that ran out of time: gives a note, once, if the next set would have
 * been due had it been stored. */
void shelf_advise(struct shelf *shelf, const struct budget *budget);

#endif
