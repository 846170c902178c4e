/* Large blocks of memory, straight from the system. */
#ifndef FIFTEEN_PLATFORM_PAGES_H
#define FIFTEEN_PLATFORM_PAGES_H

#include <stddef.h>

enum page_use {
    PAGES_SPARSE, /* Mostly untouched, so pages should be small. */
    PAGES_DENSE,  /* Read at random, so pages should be huge. */
};

/* Zeroed memory that costs nothing until it is touched, or NULL. */
void *pages_allocate(size_t bytes, enum page_use use);

/* Gives back the memory behind part of a block, whose contents are no longer needed. */
void pages_discard(void *part, size_t bytes);

/* Takes the size that was asked for. NULL is ignored. */
void pages_free(void *pages, size_t bytes);

#endif
