/* The heuristics for the multi-tile metric (mtm), in which sliding any number of tiles along a row
 * or a column is one move. Below come the kernels' steps, the pattern database, and its sets.
 *
 * A grid's lines are numbered columns first, then rows. A move takes the blank along one line and
 * into another that crosses it, along which the next move must go. The number of that second line
 * is the move's step. */
#ifndef FIFTEEN_HEURISTICS_MTM_MTM_H
#define FIFTEEN_HEURISTICS_MTM_MTM_H

#include "base/budget.h"
#include "ida/kernel.h"
#include "pdb/set.h"

enum axis { AXIS_COLUMNS, AXIS_ROWS, AXES };

static inline enum axis axis_other(enum axis axis)
{
    return axis == AXIS_ROWS ? AXIS_COLUMNS : AXIS_ROWS;
}

/* The direction from one of the axis's lines to the next, or to the one before. */
static inline enum direction axis_heading(enum axis axis, bool is_back)
{
    if (axis == AXIS_ROWS)
        return is_back ? UP : DOWN;
    return is_back ? LEFT : RIGHT;
}

static inline unsigned lines_first(struct grid grid, enum axis axis)
{
    return axis == AXIS_ROWS ? grid.width : 0;
}

static inline unsigned lines_count(struct grid grid, enum axis axis)
{
    return axis == AXIS_ROWS ? grid.height : grid.width;
}

static inline enum axis line_axis(struct grid grid, unsigned line)
{
    return line < grid.width ? AXIS_COLUMNS : AXIS_ROWS;
}

static inline unsigned line_through(struct grid grid, uint32_t cell, enum axis axis)
{
    return axis == AXIS_ROWS ? grid.width + cell / grid.width : cell % grid.width;
}

/* The direction in which the blank must go to reach a line that it is not in. */
static inline enum direction line_heading(struct grid grid, uint32_t blank, unsigned line)
{
    enum axis axis = line_axis(grid, line);
    return axis_heading(axis, line < line_through(grid, blank, axis));
}

static inline bool line_holds(struct grid grid, unsigned line, uint32_t cell)
{
    return line_through(grid, cell, line_axis(grid, line)) == line;
}

/* Begins a kernel whose steps are lines of the canonical board, leaving it to set `estimate`,
 * `scratch_bytes` and `explore`. */
struct kernel kernel_for_lines(const struct problem *problem);

/* The pattern database. One move shifts tiles of several patterns, so distances cannot be added.
 * Instead, a database covers the whole board under an abstraction that keeps only two bits of each
 * tile: whether it is in the first of two sets of tiles, and whether it is in the second.
 *
 * A state is the line along which the blank moves next, and the sequence of the tiles, read along
 * the lines of that axis with the blank left out. Moves along the line do not change it. The
 * abstract state is the line and, for each set, the places in the sequence that hold its tiles. A
 * set of places is a bit mask, and is stored as its rank among the masks with as many bits.
 *
 * For example, take 3x3 with the blank's home in cell 0, and a `set_size` of 4. Abstraction 0 has
 * the sets {1, 2, 3, 4} and {4, 5, 7, 8}. Suppose that the blank of this board moves next along its
 * row, which is line 4:
 *
 *   7 2 4     sequence     7 2 4 5 6 8 3 1
 *   5 . 6     first set    . x x . . . x x     mask 0xc6, rank 57
 *   8 3 1     second set   x . x x . x . .     mask 0x2d, rank 7
 *
 * There are 70 masks, so a row of entries takes two words. The entry is bit 7 of row 4 * 70 + 57.
 * If the blank moves left, into line 0, the sequence is read by columns as 7 8 2 5 3 4 6 1, and the
 * ranks become 53 and 6. Each new rank depends only on the old one and the two lines, so it comes
 * from a small table of successors, and the search never ranks anything.
 *
 * Every move leads from a row's state to a column's or back. So it changes the distance to the
 * goal's state by exactly 1, and an entry holds only bit 1 of the distance.
 *
 * The two sets leave four kinds of tile. A database that is `split` makes a fifth, by marking half
 * of the tiles of one kind: whichever of the first set's two kinds is the larger. Its states have a
 * third rank, with successors of its own, which says where that kind lies and which of those places
 * are marked. The sets already tell where the kind lies, so only the second part, the marking, goes
 * into the index. */

/* The two abstractions differ in how many tiles are in both sets, which no move changes. So they
 * have no state in common, and share one table. */
enum { MTM_PDB_CELLS = 16, ABSTRACTIONS = 2, SETS = 2, RANKS = SETS + 1 };

/* The third rank is this many times the rank of the kind's mask, plus the marking. That is the rank
 * of the marked places among the kind's. Without a split, the third rank is always 0. */
enum { MARKING_STRIDE = 8 };

struct mtm_pdb_key {
    struct grid grid; /* Both sides are at least 2. */
    /* The row of the blank's home, from 0. Its column does not matter, as the last move goes along
     * this row. */
    unsigned home_row;
    unsigned set_size; /* The tiles in each set: fewer than half of the cells. */
    bool is_split;     /* Then the set size is odd, and at least 3. */
};

struct mtm_state {
    unsigned line;
    uint16_t ranks[RANKS];
};

struct mtm_pdb {
    struct mtm_pdb_key key;
    unsigned set_count;
    unsigned split_count; /* Of third ranks. */
    unsigned markings;
    unsigned row_words;
    uint16_t goal_sets[ABSTRACTIONS][RANKS]; /* As masks. The third has the marked tiles. */
    uint16_t *ranks;                         /* Indexed by a set's mask. */
    uint16_t *masks;                         /* Indexed by a set's rank. */
    uint16_t *split_ranks; /* By the split kind's mask, its third rank at marking 0. Else 0. */
    uint16_t *successors;  /* See mtm_pdb_successors(). */
    uint64_t *entries;     /* For each line, first set and marking, a row of bits. */
};

static inline bool mtm_pdb_serves(struct grid grid)
{
    return grid.width >= 2 && grid.height >= 2 && grid_cells(grid) <= MTM_PDB_CELLS;
}

/* The memory for the entries, for the ranks and successors, and for building besides those. */
size_t mtm_pdb_entry_bytes(struct mtm_pdb_key key);
size_t mtm_pdb_index_bytes(struct mtm_pdb_key key);
size_t mtm_pdb_working_bytes(struct mtm_pdb_key key);

/* Makes all but the entries. False if memory ran out. Free `successors` with memory_free(). */
bool mtm_pdb_prepare(struct mtm_pdb *pdb, const fifteen_context *context, struct mtm_pdb_key key);

/* Computes the entries, which start as zeros, on all the context's threads. Sets no message. */
fifteen_status mtm_pdb_build(const struct mtm_pdb *pdb, struct budget *budget);

/* Finds every distance afresh and compares every entry. Sets no message. */
fifteen_status mtm_pdb_verify(const struct mtm_pdb *pdb, struct budget *budget, bool *sound);
size_t mtm_pdb_verify_bytes(const struct mtm_pdb *pdb);

/* The abstract state of a board whose blank moves next along a line of `axis`. `homes` gives the
 * home of each cell's tile. */
struct mtm_state mtm_pdb_state(const struct mtm_pdb *pdb, unsigned abstraction,
                               const uint8_t *homes, unsigned blank, enum axis axis);

/* The distance from a state to the goal's, found by following moves that lower it. */
unsigned mtm_pdb_distance(const struct mtm_pdb *pdb, unsigned abstraction, struct mtm_state state);

/* The values that one of the ranks of a state in `line` has after a move into each crossing line,
 * in order. `which` says which rank it is. */
static inline uint16_t *mtm_pdb_successors(const struct mtm_pdb *pdb, unsigned line, unsigned which,
                                           unsigned rank)
{
    struct grid grid = pdb->key.grid;
    size_t count = pdb->set_count + pdb->split_count;
    size_t index = which < SETS ? rank : pdb->set_count + rank;
    if (line_axis(grid, line) == AXIS_COLUMNS)
        return pdb->successors + (line * count + index) * grid.height;
    return pdb->successors + grid_cells(grid) * count +
           ((line - grid.width) * count + index) * grid.width;
}

/* The state after a move into `line`. */
static inline struct mtm_state mtm_pdb_move(const struct mtm_pdb *pdb, struct mtm_state state,
                                            unsigned line)
{
    struct grid grid = pdb->key.grid;
    unsigned choice = line - lines_first(grid, line_axis(grid, line));
    struct mtm_state next = {.line = line};
    for (unsigned which = 0; which < RANKS; which++)
        next.ranks[which] = mtm_pdb_successors(pdb, state.line, which, state.ranks[which])[choice];
    return next;
}

/* The first word of the rows for a line and a first set. */
static inline size_t mtm_pdb_row(const struct mtm_pdb *pdb, unsigned line, unsigned first_set)
{
    return (size_t)(line * pdb->set_count + first_set) * pdb->markings * pdb->row_words;
}

static inline size_t mtm_pdb_word(const struct mtm_pdb *pdb, struct mtm_state state)
{
    return mtm_pdb_row(pdb, state.line, state.ranks[0]) +
           (size_t)(state.ranks[SETS] % MARKING_STRIDE) * pdb->row_words + state.ranks[1] / 64;
}

/* The distance of a state, given its word, its second set, and the distance of a neighbour. */
static inline unsigned mtm_pdb_distance_from(uint64_t word, unsigned set, unsigned neighbour)
{
    unsigned entry = word >> set % 64 & 1;
    return neighbour + 1 - (((neighbour + 1) ^ entry << 1) & 2);
}

static inline unsigned mtm_pdb_follow(const struct mtm_pdb *pdb, struct mtm_state state,
                                      unsigned neighbour)
{
    return mtm_pdb_distance_from(pdb->entries[mtm_pdb_word(pdb, state)], state.ranks[1], neighbour);
}

/* The sets of databases. A set has a database for each axis that a solution's last move may go
 * along, or just one if that serves both. */

extern const struct pdb_encoding mtm_encoding;

const struct mtm_pdb *mtm_set_pdb(const struct pdb_set *set, enum axis last);

/* How to orient a board for the database of an axis. In a database the last move goes along a row,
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
