/* The encoding of pattern databases for graphs. The set "graph-N" is one partition of the tiles
 * into patterns of at most N, and a few symmetries under which to look them up. */
#ifndef FIFTEEN_HEURISTICS_GRAPH_SET_H
#define FIFTEEN_HEURISTICS_GRAPH_SET_H

#include "heuristics/graph/database.h"
#include "pdb/set.h"

enum { MAX_AUTOMORPHISMS = 4, NO_PATTERN = UINT8_MAX };

extern const struct pdb_encoding graph_encoding;

/* A symmetry of the graph that keeps the blanks' homes. The board that it makes of another is as
 * far from solved, so an estimate for either holds for both. */
struct automorphism {
    uint8_t cells[MAX_PATTERN_CELLS];
    uint8_t pieces[MAX_PATTERN_CELLS];
};

/* The tiles of one pattern, from its lowest digit up. It has all the tiles of a kind or none. */
struct pattern_pieces {
    uint32_t size;
    uint8_t pieces[MAX_PATTERN_SIZE];
};

struct graph_partition {
    uint32_t count;
    struct pattern_pieces list[MAX_PATTERN_CELLS];
    uint8_t pattern_of[MAX_PATTERN_CELLS]; /* By piece; NO_PATTERN if its kind is too numerous. */

    /* The rest is filled in only for a set. */
    bool knows_blank;
    const uint8_t *tables[MAX_PATTERN_CELLS];
    uint32_t digit_values[MAX_PATTERN_CELLS]; /* By piece. */
    uint32_t symmetry_count;
    struct automorphism symmetries[MAX_AUTOMORPHISMS]; /* The first is the identity. */
};

struct graph_set {
    struct pdb_set base;
    struct graph_partition partition;
    struct graph_pattern patterns[MAX_PATTERN_CELLS];
};

#endif
