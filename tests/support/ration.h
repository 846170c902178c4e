/* An allocator that counts its blocks, and fails when it is told to. */
#ifndef FIFTEEN_TESTS_RATION_H
#define FIFTEEN_TESTS_RATION_H

#include <fifteen/context.h>

struct ration {
    long until_failure; /* Negative for never. */
    long live;
    size_t largest; /* Of the blocks asked for, in bytes. */
};

/* A context's `reallocate`, whose `user` is a ration. For one thread only. */
void *rationed(void *user, void *block, size_t size);

/* With one thread and no cache. It starts with no failure due. */
fifteen_context *rationed_context(struct ration *ration);

#endif
