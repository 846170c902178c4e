/* Units of work: paths from the root whose subtrees, between them, make up the search.
 *
 * The list and the bound are all that a search needs in order to go on, and how it is divided
 * depends on node counts alone, never on threads or time. */
#ifndef FIFTEEN_SEARCH_UNITS_H
#define FIFTEEN_SEARCH_UNITS_H

#include "search/kernel.h"

#include <fifteen/context.h>

enum { MAX_UNIT_MOVES = 32 };

struct unit {
    uint8_t path[MAX_UNIT_MOVES];
    uint32_t length;
    /* What its last exploration found, or its share of its parent's. */
    uint64_t nodes;
    uint64_t nearest;
    bool done;
};

struct units {
    struct unit *list;
    size_t count;
    size_t capacity;
};

/* One unit, the whole search. False if memory ran out, here and below. */
bool units_start(struct units *units, const fifteen_context *context);

/* How to find the children of a unit. */
struct splitter {
    const fifteen_context *context;
    const struct kernel *kernel;
    void *scratch;  /* As much as the kernel needed at */
    uint64_t bound; /* this bound, which has been explored. No path grows past it. */
};

/* Readies the units for the next bound: splits the large ones, and puts first those that came
 * nearest to the goal, which are the likeliest to reach it now. */
bool units_renew(struct units *units, const struct splitter *splitter);

void units_free(struct units *units, const fifteen_context *context);

#endif
