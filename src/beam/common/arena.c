#include "beam/common/arena.h"

#include "base/memory.h"
#include "platform/machine.h"

#include <string.h>

/* An allocator keeps freed pages for reuse, in a heap for each thread, where they would count
 * against the memory limit of whatever runs next. For a small arena that does not matter, and
 * faulting the pages in again would be slow. */
enum { LARGE_ARENA = 1 << 20 };

/* The header in front of each array. */
struct arena_block {
    _Alignas(max_align_t) struct arena_block *next;
    size_t bytes;
};

/* Frees the block that `link` points to, and all after it. */
static void free_blocks(struct beam_arena *arena, struct arena_block **link)
{
    bool is_large = arena->bytes >= LARGE_ARENA;
    while (*link) {
        struct arena_block *block = *link;
        *link = block->next;
        arena->bytes -= block->bytes;
        if (is_large)
            pages_discard(block + 1, block->bytes);
        memory_free(arena->context, block);
    }
}

void *arena_allocate(struct beam_arena *arena, size_t count, size_t size)
{
    arena->failed |= count > (SIZE_MAX - sizeof(struct arena_block)) / size;
    if (arena->failed)
        return NULL;
    size_t bytes = count * size;
    struct arena_block **link = arena->latest ? &arena->latest->next : &arena->first;
    if (*link && (*link)->bytes == bytes) {
        arena->latest = *link;
        return memset(*link + 1, 0, bytes);
    }
    free_blocks(arena, link);
    struct arena_block *block = memory_allocate(arena->context, 1, sizeof *block + bytes);
    arena->failed = !block;
    if (!block)
        return NULL;
    block->bytes = bytes;
    arena->bytes += bytes;
    arena->latest = *link = block;
    return block + 1;
}

void arena_rewind(struct beam_arena *arena)
{
    arena->latest = NULL;
    arena->failed = false;
}

void arena_free(struct beam_arena *arena)
{
    free_blocks(arena, &arena->first);
    arena_rewind(arena);
}
