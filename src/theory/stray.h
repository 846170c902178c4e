/* A tile that is shut in on the wrong side of something. */
#ifndef FIFTEEN_THEORY_STRAY_H
#define FIFTEEN_THEORY_STRAY_H

#include "theory/zones.h"

struct stray {
    uint32_t tile; /* 0 if there is none. */
    uint32_t cell; /* Where it is, in a component or zone that has too many such tiles. */
    uint32_t home; /* Where the goal has one, in a component or zone that has too few. */
};

/* Prefers one in the wrong component to one in the wrong zone. Takes linear time, and returns false
 * if memory ran out. */
bool stray_find(const struct zones *zones, struct stray *stray);

#endif
