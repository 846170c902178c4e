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
    varint_write(body, errand->index);
    varint_write(body, errand->bound);
    varint_write(body, errand->node_limit);
    varint_write(body, errand->likely_nodes);
    varint_write_string(body, errand->path, errand->length);
}

static inline struct errand errand_read(struct varint_reader *unpacker)
{
    struct errand errand = {.index = (size_t)varint_read(unpacker, SIZE_MAX)};
    errand.bound = varint_read(unpacker, UINT64_MAX);
    errand.node_limit = varint_read(unpacker, UINT64_MAX);
    errand.likely_nodes = varint_read(unpacker, UINT64_MAX);
    struct span path = varint_read_string(unpacker, MAX_UNIT_MOVES);
    memcpy(errand.path, path.bytes, path.length);
    errand.length = (uint8_t)path.length;
    return errand;
}

static inline void outcome_write(struct text *body, struct outcome outcome, uint64_t likely_nodes)
{
    varint_write(body, outcome.index);
    varint_write(body, outcome.state);
    varint_write(body, outcome.nearest);
    varint_write(body, outcome.nodes);
    varint_write(body, likely_nodes);
}

static inline struct outcome outcome_read(struct varint_reader *unpacker, uint64_t *likely_nodes)
{
    struct outcome outcome = {.index = (size_t)varint_read(unpacker, SIZE_MAX)};
    outcome.state = (enum unit_state)varint_read(unpacker, UNIT_OVERGROWN);
    outcome.nearest = (uint32_t)varint_read(unpacker, UINT32_MAX);
    outcome.nodes = varint_read(unpacker, UINT64_MAX);
    *likely_nodes = varint_read(unpacker, UINT64_MAX);
    return outcome;
}

#endif
