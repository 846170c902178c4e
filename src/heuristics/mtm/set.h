/* The encoding of pattern databases for the multi-tile metric. A set has a database for each axis
 * that a solution's last move may go along, or just one if that serves both. */
#ifndef FIFTEEN_HEURISTICS_MTM_SET_H
#define FIFTEEN_HEURISTICS_MTM_SET_H

#include "heuristics/mtm/database.h"
#include "pdb/set.h"

extern const struct pdb_encoding mtm_encoding;

const struct mtm_pdb *mtm_set_pdb(const struct pdb_set *set, enum axis last);

/* How to turn a board for the database of an axis. In a database the last move goes along a row,
 * and mirroring the board along that row leaves the goal's state as it is. */
static inline struct orientation mtm_pdb_orientation(struct grid grid, enum axis last,
                                                     bool is_mirrored)
{
    return (struct orientation){.grid = grid,
                                .mirrored = is_mirrored && last == AXIS_ROWS,
                                .flipped = is_mirrored && last == AXIS_COLUMNS,
                                .transposed = last == AXIS_COLUMNS};
}

#endif
