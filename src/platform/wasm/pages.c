/* Memory is one array that never shrinks, so large blocks come from the heap like any other. */
#include "platform/pages.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

void *pages_allocate(size_t bytes, enum page_use use)
{
    (void)use;
    void *pages;
    return posix_memalign(&pages, CACHE_LINE, bytes) == 0 ? memset(pages, 0, bytes) : NULL;
}

void pages_discard(void *part, size_t bytes)
{
    (void)part;
    (void)bytes;
}

void pages_free(void *pages, size_t bytes)
{
    (void)bytes;
    free(pages);
}
