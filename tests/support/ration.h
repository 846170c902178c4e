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

/* Repeats the work with each of its allocations failing in turn. It must report that and leak
 * nothing, and must succeed in the end. */
void assert_survives_failures(fifteen_status (*work)(fifteen_context *context, const char *text),
                              const char *text);

#endif
