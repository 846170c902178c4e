/* An arena: the arrays of one search, which are all freed together. */
#ifndef FIFTEEN_BEAM_COMMON_ARENA_H
#define FIFTEEN_BEAM_COMMON_ARENA_H

#include <fifteen/context.h>

/* Start one as `{.context = context}`. For one thread at a time. */
struct beam_arena {
    const fifteen_context *context;
    struct arena_block *first;
    struct arena_block *latest; /* The last in use. Any after it are kept for reuse. */
    size_t bytes;
    bool failed; /* Some allocation has failed, so several can be checked at once. */
};

/* A zeroed array, or NULL if this or an earlier allocation failed. */
void *arena_allocate(struct beam_arena *arena, size_t count, size_t size);

/* Takes back every array but keeps the memory, for as long as the same sizes are asked for in the
 * same order. That spares a run of like searches the page faults of fresh memory. */
void arena_rewind(struct beam_arena *arena);

/* Frees every array and leaves the arena empty. A large arena's pages go back to the system. */
void arena_free(struct beam_arena *arena);

#endif
