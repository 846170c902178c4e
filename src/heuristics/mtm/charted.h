/* The kernel for the metric mtm on grids of up to 16 cells.
 *
 * Pushes alternate between the axes, so the first push and the bound say along which line the last
 * must go. The heuristic is the greatest distance to that line among the probes of one chart: each
 * colouring, on the board and on its mirror image. */
#ifndef FIFTEEN_HEURISTICS_MTM_CHARTED_H
#define FIFTEEN_HEURISTICS_MTM_CHARTED_H

#include "heuristics/mtm/chart.h"
#include "model/grid_problem.h"

enum { PROBES = 2 * COLOURINGS, MAX_CHART_LINES = MAX_CHART_CELLS / 2 + 2 };

/* What one probe knows of a node. */
struct reading {
    uint16_t sets[SETS];
};

struct spot {
    struct reading readings[PROBES];
    uint8_t distances[PROBES];
    uint16_t parent; /* Its place at the depth before. */
    uint8_t line;    /* That the next push goes along, */
    uint8_t crossed; /* and the other that holds the blank. */
};

/* How one probe finds the states of a level's children. Their parents' lines are of one axis. */
struct reckoner {
    const uint16_t *successors[MAX_CHART_LINES]; /* By the parent's line, of set 0. */
    uint32_t rows[MAX_CHART_LINES];              /* By choice, the first bit of the child's line, */
    uint32_t offsets[MAX_CHART_LINES];           /* and its place among the successors. */
    uint32_t choices;
};

/* The search for solutions whose last push goes along a line of one axis. */
struct ending {
    const struct chart *chart;
    uint8_t lines[PROBES][MAX_CHART_LINES];  /* What each probe calls the board's lines. */
    struct spot roots[AXES];                 /* By the axis that the first push goes along. */
    struct reckoner reckoners[AXES][PROBES]; /* By the axis of the parents. */
};

struct charted_kernel {
    struct kernel kernel;
    const struct grid_problem *problem;
    struct ending endings[AXES];
};

/* The chart for solutions that end along a line of this axis. The blank's home must be in the top
 * left quarter, here and below. */
struct chart_key charted_key(struct grid grid, unsigned blank_home, enum axis last,
                             unsigned set_size);

/* Takes those charts, by axis. They and the position must outlive the kernel. */
void charted_prepare(struct charted_kernel *charted, const struct grid_problem *problem,
                     const struct chart *const charts[AXES]);

#endif
