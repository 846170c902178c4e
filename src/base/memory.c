#include "base/memory.h"

#include "base/context.h"

#include <string.h>

/* The count is no part of a context's value, so it may change through a const pointer. */
static atomic_size_t *references(const fifteen_context *context)
{
    return (atomic_size_t *)&context->references;
}

static void *resize(const fifteen_context *context, void *block, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        return NULL;
    bool is_new = !block;
    void *resized = context->options.reallocate(context->options.user, block, bytes ? bytes : 1);
    if (resized && is_new)
        atomic_fetch_add_explicit(references(context), 1, memory_order_relaxed);
    return resized;
}

void *memory_allocate(const fifteen_context *context, size_t count, size_t size)
{
    void *block = resize(context, NULL, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void *memory_duplicate(const fifteen_context *context, const void *block, size_t bytes)
{
    void *copy = resize(context, NULL, bytes, 1);
    return copy && bytes ? memcpy(copy, block, bytes) : copy;
}

void memory_free(const fifteen_context *context, void *block)
{
    if (!block)
        return;
    context->options.reallocate(context->options.user, block, 0);
    memory_release_context(context);
}

void memory_release_context(const fifteen_context *context)
{
    if (atomic_fetch_sub_explicit(references(context), 1, memory_order_acq_rel) == 1)
        context->options.reallocate(context->options.user, (void *)context, 0);
}

void *memory_reserve(const fifteen_context *context, void *array, size_t *capacity, size_t needed,
                     size_t size)
{
    if (array && needed <= *capacity)
        return array;
    size_t roomy = *capacity + *capacity / 2 + 16;
    size_t count = needed > roomy ? needed : roomy;
    void *grown = resize(context, array, count, size);
    if (grown)
        *capacity = count;
    return grown;
}
