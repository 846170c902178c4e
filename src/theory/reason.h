/* The rule's findings in words, with tiles and cells numbered as the user numbers them. */
#ifndef FIFTEEN_THEORY_REASON_H
#define FIFTEEN_THEORY_REASON_H

#include "theory/ruling.h"
#include "theory/zones.h"

/* Flat grids give these two without looking at a graph. */
#define REASON_BLANKS "With %u blanks, every arrangement can be reached."
#define REASON_TWINS                                                                               \
    "Two tiles numbered %u can trade places unseen, so every arrangement can be reached."

/* Says why a layout that is not at its goal is as `ruling->solvable` has it. Takes linear time, and
 * returns false if memory ran out. */
bool reason_write(const struct zones *zones, struct ruling *ruling);

#endif
