#include "beam/common/arena.h"

#include "base/memory.h"
#include "platform/pages.h"

/* An allocator keeps freed pages for reuse, in a heap for each thread, where they would count
 * against the memory limit of whatever runs next. For a small arena that does not matter, and
 * faulting the pages in again would be slow. */
enum { LARGE_ARENA = 1 << 20 };

/* The header in front of each array. */
struct arena_block {
    _Alignas(max_align_t) struct arena_block *previous;
    size_t bytes;
};

void *arena_allocate(struct beam_arena *arena, size_t count, size_t size)
{
    struct arena_block *block = NULL;
    if (!arena->failed && count <= (SIZE_MAX - sizeof *block) / size)
        block = memory_allocate(arena->context, 1, sizeof *block + count * size);
    arena->failed = !block;
    if (!block)
        return NULL;
    *block = (struct arena_block){arena->last, count * size};
    arena->last = block;
    arena->bytes += block->bytes;
    return block + 1;
}

void arena_free(struct beam_arena *arena)
{
    while (arena->last) {
        struct arena_block *block = arena->last;
        arena->last = block->previous;
        if (arena->bytes >= LARGE_ARENA)
            pages_discard(block + 1, block->bytes);
        memory_free(arena->context, block);
    }
    *arena = (struct beam_arena){.context = arena->context};
}
