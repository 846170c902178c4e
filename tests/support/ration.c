#include "support/ration.h"

#include "support/support.h"

#include <stdlib.h>

void *rationed(void *user, void *block, size_t size)
{
    struct ration *ration = user;
    if (size == 0) {
        ration->live--;
        free(block);
        return NULL;
    }
    if (ration->until_failure-- == 0)
        return NULL;
    ration->largest = size > ration->largest ? size : ration->largest;
    ration->live += block == NULL;
    return realloc(block, size);
}

fifteen_context *rationed_context(struct ration *ration)
{
    *ration = (struct ration){.until_failure = -1};
    fifteen_context_options options = {
        .struct_size = sizeof options, .threads = 1, .reallocate = rationed, .user = ration};
    fifteen_context *context;
    assert_ok(fifteen_context_create(&options, &context));
    return context;
}
