/* Verifies a database for the multi-tile metric by a plain breadth-first search, with a byte for
 * each state. It shares only the goal's sets with the builder, and works out its own moves by
 * laying the tiles on the grid. */
#include "base/parallel.h"
#include "heuristics/mtm/mtm.h"
#include "platform/machine.h"

#include <string.h>

enum { MOST_SETS = 6435, MOST_LINES = 10, ROWS_AT_ONCE = 64 };

struct mtm_verifier {
    const struct mtm_pdb *pdb;
    size_t sets;
    unsigned line; /* The line whose states are being expanded. */
    uint8_t level; /* Their distance plus 1. */
    _Atomic bool has_grown;
    _Atomic bool differs;
    uint16_t ranks[1 << (MTM_PDB_CELLS - 1)];
    uint16_t after[MOST_LINES][MOST_LINES][MOST_SETS]; /* By line, next line and rank. */
    uint8_t levels[]; /* For each state, its distance plus 1, or 0 until it is reached. */
};

size_t mtm_pdb_verify_bytes(const struct mtm_pdb *pdb)
{
    size_t lines = pdb->key.grid.width + pdb->key.grid.height;
    return sizeof(struct mtm_verifier) + lines * pdb->set_count * pdb->set_count;
}

static uint8_t *row_of(struct mtm_verifier *verifier, unsigned line, size_t first_set)
{
    return verifier->levels + (line * verifier->sets + first_set) * verifier->sets;
}

/* Converts a mask of places from the sequence read by rows to the sequence read by columns. */
static unsigned read_by_columns(struct grid grid, unsigned blank, unsigned by_rows)
{
    unsigned before_blank = (1U << blank) - 1;
    unsigned board = (by_rows & before_blank) | (by_rows & ~before_blank) << 1;
    unsigned by_columns = 0;
    for (unsigned x = 0, place = 0; x < grid.width; x++)
        for (unsigned cell = x; cell < grid_cells(grid); cell += grid.width)
            if (cell != blank)
                by_columns |= (board >> cell & 1) << place++;
    return by_columns;
}

/* Tabulates moves between the column and row that cross at (x, y), for masks below `end`. */
static void tabulate_crossing(struct mtm_verifier *verifier, unsigned x, unsigned y, unsigned end)
{
    struct mtm_pdb_key key = verifier->pdb->key;
    unsigned column = x;
    unsigned row = key.grid.width + y;
    unsigned blank = y * key.grid.width + x;
    for (unsigned set = 0; set < end; set++) {
        if ((unsigned)__builtin_popcount(set) != key.set_size)
            continue;
        uint16_t by_rows = verifier->ranks[set];
        uint16_t by_columns = verifier->ranks[read_by_columns(key.grid, blank, set)];
        verifier->after[row][column][by_rows] = by_columns;
        verifier->after[column][row][by_columns] = by_rows;
    }
}

static void tabulate_moves(struct mtm_verifier *verifier)
{
    struct mtm_pdb_key key = verifier->pdb->key;
    unsigned end = 1U << (grid_cells(key.grid) - 1);
    for (unsigned set = 0, rank = 0; set < end; set++) {
        verifier->ranks[set] = (uint16_t)rank;
        rank += (unsigned)__builtin_popcount(set) == key.set_size;
    }
    for (unsigned y = 0; y < key.grid.height; y++)
        for (unsigned x = 0; x < key.grid.width; x++)
            tabulate_crossing(verifier, x, y, end);
}

/* A move maps different first sets to different first sets, so no two threads write one row. */
static fifteen_status expand_rows(void *shared, size_t first, size_t end)
{
    struct mtm_verifier *verifier = shared;
    struct grid grid = verifier->pdb->key.grid;
    bool is_column = verifier->line < grid.width;
    unsigned first_line = is_column ? grid.width : 0;
    unsigned end_line = is_column ? grid.width + grid.height : grid.width;
    bool has_grown = false;
    for (size_t set = first; set < end; set++) {
        const uint8_t *row = row_of(verifier, verifier->line, set);
        const uint8_t *row_end = row + verifier->sets;
        for (const uint8_t *state = row;
             (state = memchr(state, verifier->level, (size_t)(row_end - state))); state++) {
            for (unsigned line = first_line; line < end_line; line++) {
                const uint16_t *after = verifier->after[verifier->line][line];
                uint8_t *next = row_of(verifier, line, after[set]) + after[state - row];
                has_grown |= *next == 0;
                *next = *next ? *next : (uint8_t)(verifier->level + 1);
            }
        }
    }
    if (has_grown)
        verifier->has_grown = true;
    return FIFTEEN_OK;
}

static fifteen_status compare_rows(void *shared, size_t first, size_t end)
{
    struct mtm_verifier *verifier = shared;
    uint64_t differences = 0;
    for (size_t row = first; row < end; row++) {
        const uint64_t *entries = verifier->pdb->entries + row * verifier->pdb->row_words;
        const uint8_t *levels = verifier->levels + row * verifier->sets;
        for (size_t set = 0; set < verifier->sets; set++)
            differences |=
                (entries[set / 64] >> set % 64 & 1) ^ (levels[set] && (levels[set] - 1) & 2);
    }
    if (differences)
        verifier->differs = true;
    return FIFTEEN_OK;
}

static fifteen_status search_and_compare(struct mtm_verifier *verifier, struct budget *budget)
{
    const struct mtm_pdb *pdb = verifier->pdb;
    unsigned lines = pdb->key.grid.width + pdb->key.grid.height;
    tabulate_moves(verifier);
    for (unsigned abstraction = 0; abstraction < ABSTRACTIONS; abstraction++) {
        const uint16_t *goal = pdb->goal_sets[abstraction];
        row_of(verifier, pdb->key.grid.width + pdb->key.home_row,
               verifier->ranks[goal[0]])[verifier->ranks[goal[1]]] = 1;
    }
    fifteen_status status = FIFTEEN_OK;
    for (verifier->has_grown = true; status == FIFTEEN_OK && verifier->has_grown;) {
        verifier->has_grown = false;
        verifier->level++;
        budget_report(budget, (fifteen_progress){.activity = FIFTEEN_ACTIVITY_VERIFYING_TABLES,
                                                 .fraction = -1});
        for (verifier->line = 0; status == FIFTEEN_OK && verifier->line < lines; verifier->line++)
            status = parallel_for(budget, verifier->sets, ROWS_AT_ONCE, expand_rows, verifier);
    }
    if (status != FIFTEEN_OK)
        return status;
    return parallel_for(budget, lines * verifier->sets, ROWS_AT_ONCE, compare_rows, verifier);
}

fifteen_status mtm_pdb_verify(const struct mtm_pdb *pdb, struct budget *budget, bool *sound)
{
    struct mtm_verifier *verifier = pages_allocate(mtm_pdb_verify_bytes(pdb), PAGES_DENSE);
    if (!verifier)
        return FIFTEEN_NO_MEMORY;
    verifier->pdb = pdb;
    verifier->sets = pdb->set_count;
    fifteen_status status = search_and_compare(verifier, budget);
    *sound = status == FIFTEEN_OK && !verifier->differs;
    pages_free(verifier, mtm_pdb_verify_bytes(pdb));
    return status;
}
