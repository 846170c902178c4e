/* The charts that a context keeps in memory, and what larger ones cost. They take so
 * little time to build that none is stored. Only the calling thread may change a rack. */
#ifndef FIFTEEN_HEURISTICS_MTM_RACK_H
#define FIFTEEN_HEURISTICS_MTM_RACK_H

#include "heuristics/mtm/kernel.h"
#include "pdb/upgrade.h"

enum { GRADES = 2 };

struct grade {
    const char *name;
    unsigned set_size; /* At most. */
};

/* The grades for a grid in turn from index 0, weakest first, then NULL. */
const struct grade *grade_for(struct grid grid, size_t index);
fifteen_status grade_named(fifteen_context *context, struct grid grid, const char *name,
                           const struct grade **grade);

/* The charts of one grade that a search needs. */
struct mtm_pdb_pair {
    const struct grade *grade;
    const struct mtm_pdb *by_axis[AXES]; /* They may be one. */
    struct mtm_pdb owned[AXES];
    uint64_t bytes;
};

/* The charts for one grid and one home of the blank, both as frame.h turns them. */
struct rack {
    fifteen_context *context;
    struct grid grid;
    unsigned blank_home;
    struct mtm_pdb_pair pairs[GRADES]; /* Zero if not built. */
    struct rent rent;
    struct rack *next;
};

/* Valid as long as the context is. The grid must have a grade. NULL if memory ran out. */
struct rack *rack_for(fifteen_context *context, struct grid grid, unsigned blank_home);

/* These do for charts what their namesakes in tables/store.h do for table sets. */
fifteen_status rack_open(struct rack *rack, const struct grade *grade, struct budget *budget);
const struct mtm_pdb_pair *rack_peek(const struct rack *rack, const struct grade *grade);
uint64_t rack_allowance(const struct rack *rack, size_t boards_to_come,
                        const struct budget *budget);
fifteen_status rack_upgrade(struct rack *rack, struct budget *budget);

#endif
