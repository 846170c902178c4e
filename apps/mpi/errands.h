/* Units of work, and what came of them, as messages.
 *
 * Both kinds begin with an epoch, which rank 0 raises when it dismisses a rank's errands. Errands
 * then follow to the end. A report has the nodes since the last one, and then its items. */
#ifndef FIFTEEN_MPI_ERRANDS_H
#define FIFTEEN_MPI_ERRANDS_H

#include "post.h"

#include <string.h>

/* A solution is a string of steps. An outcome repeats its errand's likely nodes. */
enum item { ITEM_SOLUTION, ITEM_OUTCOME };

static inline void errand_write(struct text *body, const struct errand *errand)
{
    pack_number(body, errand->index);
    pack_number(body, errand->bound);
    pack_number(body, errand->node_limit);
    pack_number(body, errand->likely_nodes);
    pack_string(body, errand->path, errand->length);
}

static inline struct errand errand_read(struct unpacker *unpacker)
{
    struct errand errand = {.index = (size_t)unpack_number(unpacker, SIZE_MAX)};
    errand.bound = unpack_number(unpacker, UINT64_MAX);
    errand.node_limit = unpack_number(unpacker, UINT64_MAX);
    errand.likely_nodes = unpack_number(unpacker, UINT64_MAX);
    struct span path = unpack_string(unpacker, MAX_UNIT_MOVES);
    memcpy(errand.path, path.bytes, path.length);
    errand.length = (uint8_t)path.length;
    return errand;
}

static inline void outcome_write(struct text *body, struct outcome outcome, uint64_t likely_nodes)
{
    pack_number(body, outcome.index);
    pack_number(body, outcome.state);
    pack_number(body, outcome.nearest);
    pack_number(body, outcome.nodes);
    pack_number(body, likely_nodes);
}

static inline struct outcome outcome_read(struct unpacker *unpacker, uint64_t *likely_nodes)
{
    struct outcome outcome = {.index = (size_t)unpack_number(unpacker, SIZE_MAX)};
    outcome.state = (enum unit_state)unpack_number(unpacker, UNIT_OVERGROWN);
    outcome.nearest = (uint32_t)unpack_number(unpacker, UINT32_MAX);
    outcome.nodes = unpack_number(unpacker, UINT64_MAX);
    *likely_nodes = unpack_number(unpacker, UINT64_MAX);
    return outcome;
}

#endif
