#include "base/memory.h"

#include "base/context.h"

#include <string.h>

static void *resize(const fifteen_context *context, void *block, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        return NULL;
    return context->options.reallocate(context->options.user, block, bytes ? bytes : 1);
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
    if (block)
        context->options.reallocate(context->options.user, block, 0);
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
