/* The kernel for the metric mtm on grids of up to 16 cells.
 *
 * Pushes alternate between the axes, so the first push and the bound say along which line the last
 * must go. The heuristic is the greatest distance to that line among the probes of one chart: each
 * colouring, on the board and on its mirror image. */
#ifndef FIFTEEN_HEURISTICS_MTM_KERNEL_H
#define FIFTEEN_HEURISTICS_MTM_KERNEL_H

#include "heuristics/mtm/database.h"
#include "model/grid_problem.h"

enum { LOOKUPS = 2 * ABSTRACTIONS, MTM_PDB_LINES = MTM_PDB_CELLS / 2 + 2 };

/* What one probe knows of a node. */
struct mtm_index {
    uint16_t sets[SETS];
};

struct mtm_node {
    struct mtm_index indices[LOOKUPS];
    uint8_t distances[LOOKUPS];
    uint16_t parent; /* Its place at the depth before. */
    uint8_t line;    /* That the next push goes along, */
    uint8_t crossed; /* and the other that holds the blank. */
};

/* How one probe finds the states of a level's children. Their parents' lines are of one axis. */
struct successor_table {
    const uint16_t *successors[MTM_PDB_LINES]; /* By the parent's line, of set 0. */
    uint32_t rows[MTM_PDB_LINES];              /* By choice, the first bit of the child's line, */
    uint32_t offsets[MTM_PDB_LINES];           /* and its place among the successors. */
    uint32_t choices;
};

/* The search for solutions whose last push goes along a line of one axis. */
struct by_last_axis {
    const struct mtm_pdb *pdb;
    uint8_t lines[LOOKUPS][MTM_PDB_LINES]; /* What each probe calls the board's lines. */
    struct mtm_node roots[AXES];           /* By the axis that the first push goes along. */
    struct successor_table successor_tables[AXES][LOOKUPS]; /* By the axis of the parents. */
};

struct mtm_kernel {
    struct kernel kernel;
    const struct grid_problem *problem;
    struct by_last_axis by_last_axis[AXES];
};

/* The chart for solutions that end along a line of this axis. The blank's home must be in the top
 * left quarter, here and below. */
struct mtm_pdb_key mtm_key(struct grid grid, unsigned blank_home, enum axis last,
                           unsigned set_size);

/* Takes those charts, by axis. They and the position must outlive the kernel. */
void mtm_prepare(struct mtm_kernel *mtm, const struct grid_problem *problem,
                 const struct mtm_pdb *const pdbs[AXES]);

#endif
