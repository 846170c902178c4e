/* An arena: the arrays of one search, which are all freed together. */
#ifndef FIFTEEN_BEAM_COMMON_ARENA_H
#define FIFTEEN_BEAM_COMMON_ARENA_H

#include <fifteen/context.h>

/* Start one as `{.context = context}`. For one thread at a time. */
struct beam_arena {
    const fifteen_context *context;
    struct arena_block *last;
    size_t bytes;
    bool failed; /* Some allocation has failed, so several can be checked at once. */
};

/* A zeroed array, or NULL if this or an earlier allocation failed. */
void *arena_allocate(struct beam_arena *arena, size_t count, size_t size);

/* Frees every array and leaves the arena empty. A large arena's pages go back to the system. */
void arena_free(struct beam_arena *arena);

#endif
