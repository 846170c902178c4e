#include "support/ration.h"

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
