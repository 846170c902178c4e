/* Which patterns make up each table set. */
#ifndef FIFTEEN_SEARCH_TABLES_PLAN_H
#define FIFTEEN_SEARCH_TABLES_PLAN_H

#include "search/tables/database.h"

#include <fifteen/context.h>

enum { VIEWS = 2, MAX_LAYOUTS = 4 /* For one view. */, MAX_PLANS = 3 /* For one grid. */ };

/* A layout divides the tiles into groups, whose distances add up, and the search takes the largest
 * sum. It has a letter for each cell: the group of the tile whose home it is. A dot in the corner
 * stands for the letter at the blank's home, which keeps the groups' sizes whatever the goal. */
struct plan {
    const char *name;
    struct grid grid; /* Never wider than high. */
    unsigned pruning_depth;
    /* By view, and on a narrow grid one for each. A square has the first view's alone: its second
     * view is the transposed board. */
    const char *layouts[VIEWS][MAX_LAYOUTS];
};

/* The plans for a grid, either way round, in turn from index 0, weakest first, then NULL. */
const struct plan *plan_for(struct grid grid, size_t index);
fifteen_status plan_named(fifteen_context *context, struct grid grid, const char *name,
                          const struct plan **plan);

/* Where a cell of the board lies in a view. */
unsigned plan_view_cell(const struct plan *plan, unsigned view, unsigned cell);

enum { VIEW_PATTERNS = 16 };

/* Lists a view's different groups, and returns how many there are. The blank's home drops out of
 * whichever group it falls in. */
unsigned plan_patterns(const struct plan *plan, unsigned blank_home, unsigned view,
                       struct pattern patterns[VIEW_PATTERNS]);

#endif
