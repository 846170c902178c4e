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

void assert_survives_failures(fifteen_status (*work)(fifteen_context *context, const char *text),
                              const char *text)
{
    struct ration ration;
    fifteen_context *context = rationed_context(&ration);
    long live = ration.live;
    fifteen_status status = FIFTEEN_NO_MEMORY;
    for (long allowed = 0; status != FIFTEEN_OK; allowed++) {
        ration.until_failure = allowed;
        status = work(context, text);
        assert_int_equal(status, ration.until_failure < 0 ? FIFTEEN_NO_MEMORY : FIFTEEN_OK);
        assert_int_equal(ration.live, live);
    }
    fifteen_context_free(context);
}
