/* Which patterns make up each table set. */
#ifndef FIFTEEN_SEARCH_TABLES_PLAN_H
#define FIFTEEN_SEARCH_TABLES_PLAN_H

#include "search/tables/database.h"

#include <fifteen/context.h>

enum { VIEWS = 2, MAX_GROUPS = 3, MAX_PLANS = 2 /* For one grid. */ };

/* A view divides the tiles into groups, whose distances add up. The search takes the larger of two
 * views. A layout has a letter for each cell: the group of the tile whose home it is. */
struct plan {
    const char *name;
    struct grid grid; /* Never wider than high. */
    const char *layout;
    const char
        *second_layout; /* NULL on a square, where the second view is the transposed board. */
    unsigned pruning_depth;
};

/* The plans for a grid, either way round, in turn from index 0, weakest first, then NULL. */
const struct plan *plan_for(struct grid grid, size_t index);
fifteen_status plan_named(fifteen_context *context, struct grid grid, const char *name,
                          const struct plan **plan);

unsigned plan_groups(const struct plan *plan);

/* Where a cell of the board lies in a view. */
unsigned plan_view_cell(const struct plan *plan, unsigned view, unsigned cell);

/* The blank's home drops out of whichever group it falls in. */
struct pattern plan_pattern(const struct plan *plan, unsigned blank_home, unsigned view,
                            unsigned group);

#endif
