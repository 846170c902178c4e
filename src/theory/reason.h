/* A verdict as it is being written. */
#ifndef FIFTEEN_THEORY_REASON_H
#define FIFTEEN_THEORY_REASON_H

#include "base/context.h"
#include "theory/decomposition.h"

enum { REASON_SIZE = 512 };

struct verdict {
    bool solvable;
    uint32_t repair[2]; /* Two tiles whose swap makes the board solvable, or two blanks if none. */
    char reason[REASON_SIZE];
};

/* Adds to the reason. */
void verdict_say(struct verdict *verdict, const char *format, ...) PRINTF_LIKE(2, 3);

void verdict_set_repair(struct verdict *verdict, uint32_t a, uint32_t b);

static inline const char *plural_s(uint32_t count)
{
    return count == 1 ? "" : "s";
}

/* The rule's findings in words, with tiles and cells numbered as the user numbers them. */

/* Flat grids give these two without looking at a graph. */
#define REASON_BLANKS "With %u blanks, every arrangement can be reached."
#define REASON_TWINS                                                                               \
    "Two tiles numbered %u can trade places unseen, so every arrangement can be reached."

/* Says why a layout that is not at its goal is as `ruling->solvable` has it. Takes linear time, and
 * returns false if memory ran out. */
bool reason_write(const struct decomposition *parts, struct verdict *verdict);

#endif
