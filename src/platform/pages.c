#include "platform/pages.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20 };

static size_t whole_pages(size_t bytes)
{
    return (bytes + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
}

void *pages_allocate(size_t bytes, enum page_use use)
{
    size_t size = whole_pages(bytes);
    char *mapped =
        mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED)
        return NULL;

    /* Only aligned ranges get huge pages, so trim the spare one from both ends. */
    size_t lead = whole_pages((uintptr_t)mapped) - (uintptr_t)mapped;
    if (lead > 0)
        munmap(mapped, lead);
    munmap(mapped + lead + size, HUGE_PAGE - lead);
#ifdef MADV_HUGEPAGE
    /* The kernel zeroes a whole huge page at its first use, which a small block does not repay. */
    int huge = use == PAGES_DENSE && bytes >= HUGE_PAGE / 4;
    madvise(mapped + lead, size, huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
#else
    (void)use;
#endif
    return mapped + lead;
}

void pages_discard(void *part, size_t bytes)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t lead = (page - (uintptr_t)part % page) % page;
    if (bytes > lead)
        madvise((char *)part + lead, (bytes - lead) / page * page, MADV_DONTNEED);
}

void pages_free(void *pages, size_t bytes)
{
    if (pages)
        munmap(pages, whole_pages(bytes));
}
