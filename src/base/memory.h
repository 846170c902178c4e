/* Allocation through the context. Safe on any thread; failure sets no error message. Each block
 * keeps its context alive, so it must be freed through the same one. */
#ifndef FIFTEEN_BASE_MEMORY_H
#define FIFTEEN_BASE_MEMORY_H

#include <fifteen/context.h>

/* A zeroed array, or NULL. */
void *memory_allocate(const fifteen_context *context, size_t count, size_t size);
void *memory_duplicate(const fifteen_context *context, const void *block, size_t bytes);
void memory_free(const fifteen_context *context, void *block);

/* Returns an array with room for `needed` elements, growing it by at least half when it must grow.
 * On failure returns NULL and leaves the array and its capacity as they were. */
void *memory_reserve(const fifteen_context *context, void *array, size_t *capacity, size_t needed,
                     size_t size);

#endif
