/* Pushes as the kernels of the metric mtm name them.
 *
 * A grid's lines are numbered columns first, then rows. A push takes the blank along one line and
 * into another that crosses it, along which the next push must go. That line is the push's step. */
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

/* The way from one of its lines to the next, or back. */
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

/* The way the blank must go to reach a line that it is not in. */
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

/* A chart: how many pushes a board needs if its tiles are told apart by only four colours.
 *
 * Boards that differ by a push along the blank's line are one *state*: that line, and the order of
 * the tiles, read along lines like it. A push then leads from a row's state to a column's or back,
 * so the distance to the goal's row changes by exactly 1, and its bit 1 is all that an entry holds.
 *
 * A colour is two bits, and each bit of all the tiles is a *set* of places in the order. A push
 * maps each set to another through one small table, so an entry is found without any ranking. */

/* Colourings whose two sets share different numbers of tiles never meet, so they share a chart. */
enum { MTM_PDB_CELLS = 16, ABSTRACTIONS = 2, SETS = 2 };

struct mtm_pdb_key {
    struct grid grid;  /* Both sides are at least 2. */
    unsigned home_row; /* From 0. The blank's column is free, as the last push goes along it. */
    unsigned set_size; /* Less than half of the cells. */
};

struct mtm_state {
    unsigned line;
    uint16_t sets[SETS]; /* As ranks. */
};

struct mtm_pdb {
    struct mtm_pdb_key key;
    unsigned set_count;
    unsigned row_words;
    uint16_t goal_sets[ABSTRACTIONS][SETS]; /* With a bit for each place. */
    uint16_t *ranks;                        /* By a set's bits. */
    uint16_t *successors;                   /* See mtm_pdb_successors(). */
    uint64_t *entries;                      /* For each line and first set, a row of bits. */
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

/* The state of a board, given as each cell's home, whose blank is to go along a line of `axis`. */
struct mtm_state mtm_pdb_state(const struct mtm_pdb *pdb, unsigned abstraction,
                               const uint8_t *homes, unsigned blank, enum axis axis);

/* The pushes from a state to the goal's row, found by walking there. */
unsigned mtm_pdb_distance(const struct mtm_pdb *pdb, unsigned abstraction, struct mtm_state state);

/* What a set of a line's state becomes in each of the lines that cross it, in their order. */
static inline uint16_t *mtm_pdb_successors(const struct mtm_pdb *pdb, unsigned line, unsigned set)
{
    struct grid grid = pdb->key.grid;
    if (line_axis(grid, line) == AXIS_COLUMNS)
        return pdb->successors + (size_t)(line * pdb->set_count + set) * grid.height;
    return pdb->successors + (size_t)grid_cells(grid) * pdb->set_count +
           (size_t)((line - grid.width) * pdb->set_count + set) * grid.width;
}

/* The state after a push into `line`. */
static inline struct mtm_state mtm_pdb_move(const struct mtm_pdb *pdb, struct mtm_state state,
                                            unsigned line)
{
    struct grid grid = pdb->key.grid;
    unsigned choice = line - lines_first(grid, line_axis(grid, line));
    return (struct mtm_state){line,
                              {mtm_pdb_successors(pdb, state.line, state.sets[0])[choice],
                               mtm_pdb_successors(pdb, state.line, state.sets[1])[choice]}};
}

static inline size_t mtm_pdb_row(const struct mtm_pdb *pdb, unsigned line, unsigned first_set)
{
    return (size_t)(line * pdb->set_count + first_set) * pdb->row_words;
}

static inline const uint64_t *mtm_pdb_word(const struct mtm_pdb *pdb, struct mtm_state state)
{
    return &pdb->entries[mtm_pdb_row(pdb, state.line, state.sets[0]) + state.sets[1] / 64];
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
    return mtm_pdb_distance_from(*mtm_pdb_word(pdb, state), state.sets[1], neighbour);
}

/* The encoding of pattern databases for the multi-tile metric. A set has a database for each axis
 * that a solution's last move may go along, or just one if that serves both. */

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
