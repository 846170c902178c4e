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

static inline void errand_write(struct text *body, const struct assignment *assignment)
{
    varint_write(body, assignment->index);
    varint_write(body, assignment->threshold);
    varint_write(body, assignment->node_limit);
    varint_write(body, assignment->likely_nodes);
    varint_write_string(body, assignment->path, assignment->length);
}

static inline struct assignment errand_read(struct varint_reader *unpacker)
{
    struct assignment assignment = {.index = (size_t)varint_read(unpacker, SIZE_MAX)};
    assignment.threshold = varint_read(unpacker, UINT64_MAX);
    assignment.node_limit = varint_read(unpacker, UINT64_MAX);
    assignment.likely_nodes = varint_read(unpacker, UINT64_MAX);
    struct span path = varint_read_string(unpacker, MAX_UNIT_MOVES);
    memcpy(assignment.path, path.bytes, path.length);
    assignment.length = (uint8_t)path.length;
    return assignment;
}

static inline void outcome_write(struct text *body, struct unit_result result,
                                 uint64_t likely_nodes)
{
    varint_write(body, result.index);
    varint_write(body, result.state);
    varint_write(body, result.nearest);
    varint_write(body, result.nodes);
    varint_write(body, likely_nodes);
}

static inline struct unit_result outcome_read(struct varint_reader *unpacker,
                                              uint64_t *likely_nodes)
{
    struct unit_result result = {.index = (size_t)varint_read(unpacker, SIZE_MAX)};
    result.state = (enum unit_state)varint_read(unpacker, UNIT_TOO_LARGE);
    result.nearest = (uint32_t)varint_read(unpacker, UINT32_MAX);
    result.nodes = varint_read(unpacker, UINT64_MAX);
    *likely_nodes = varint_read(unpacker, UINT64_MAX);
    return result;
}

#endif
