/* A verdict as it is being written. */
#ifndef FIFTEEN_THEORY_RULING_H
#define FIFTEEN_THEORY_RULING_H

#include "base/context.h"

enum { REASON_SIZE = 512 };

struct ruling {
    bool solvable;
    uint32_t repair[2]; /* Two tiles whose swap makes the board solvable, or two blanks if none. */
    char reason[REASON_SIZE];
};

/* Adds to the reason. */
void ruling_say(struct ruling *ruling, const char *format, ...) PRINTF_LIKE(2, 3);

void ruling_set_repair(struct ruling *ruling, uint32_t a, uint32_t b);

static inline const char *plural_s(uint32_t count)
{
    return count == 1 ? "" : "s";
}

#endif
