/* Verifies a database for the multi-tile metric by a plain breadth-first search, with two bits for
 * each state. It shares only the goal's sets with the builder, and works out its own moves by
 * laying the tiles on the grid. */
#include "base/parallel.h"
#include "heuristics/mtm/mtm.h"
#include "platform/machine.h"

enum {
    MOST_SETS = 6435,
    MOST_KINDS = 1365,
    MOST_MARKINGS = 6,
    MOST_LINES = 10,
    MASKS = 1 << (MTM_PDB_CELLS - 1),
    ROWS_AT_ONCE = 64
};

/* A move from one line into another. */
struct mtm_transition {
    uint16_t sets[MOST_SETS];                    /* By rank. */
    uint8_t markings[MOST_KINDS][MOST_MARKINGS]; /* By the split kind's rank, and its marking. */
};

/* The states of one word of entries. */
struct mtm_visits {
    uint64_t reached;
    uint64_t unexpanded;
};

struct mtm_verifier {
    const struct mtm_pdb *pdb;
    unsigned kind_size; /* Of the split kind, or 0. */
    unsigned line;      /* The line whose states are being expanded, */
    unsigned distance;  /* and their distance. */
    _Atomic bool has_grown;
    _Atomic bool differs;
    uint8_t sizes[MASKS];
    uint16_t ranks[MASKS]; /* Among the masks of the same size. */
    uint16_t masks[MOST_SETS];
    struct mtm_transition transitions[MOST_LINES][MOST_LINES];
    struct mtm_visits visits[];
};

size_t mtm_pdb_verify_bytes(const struct mtm_pdb *pdb)
{
    return sizeof(struct mtm_verifier) + 2 * mtm_pdb_entry_bytes(pdb->key);
}

static size_t row_of(const struct mtm_pdb *pdb, size_t line, size_t first_set, size_t marking)
{
    return ((line * pdb->set_count + first_set) * pdb->markings + marking) * pdb->row_words;
}

static unsigned split_kind(const struct mtm_verifier *verifier, unsigned first, unsigned second)
{
    unsigned kind =
        verifier->sizes[first & second] == verifier->kind_size ? first & second : first & ~second;
    return verifier->kind_size > 0 ? kind : 0;
}

static uint8_t marking_of(const struct mtm_verifier *verifier, unsigned kind, unsigned marked)
{
    unsigned squeezed = 0;
    for (unsigned place = MTM_PDB_CELLS; place-- > 0;)
        if (kind >> place & 1)
            squeezed = squeezed << 1 | (marked >> place & 1);
    return (uint8_t)verifier->ranks[squeezed];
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

/* Tabulates the moves between the column and the row that cross at (x, y), for masks below `end`.
 */
static void tabulate_crossing(struct mtm_verifier *verifier, unsigned x, unsigned y, unsigned end)
{
    struct grid grid = verifier->pdb->key.grid;
    unsigned column = x;
    unsigned row = grid.width + y;
    unsigned blank = y * grid.width + x;
    struct mtm_transition *out = &verifier->transitions[row][column];
    struct mtm_transition *back = &verifier->transitions[column][row];
    for (unsigned mask = 0; mask < end; mask++) {
        unsigned moved = read_by_columns(grid, blank, mask);
        uint16_t by_rows = verifier->ranks[mask];
        uint16_t by_columns = verifier->ranks[moved];
        if (verifier->sizes[mask] == verifier->pdb->key.set_size) {
            out->sets[by_rows] = by_columns;
            back->sets[by_columns] = by_rows;
        }
        for (unsigned marked = mask; verifier->sizes[mask] == verifier->kind_size && marked;
             marked = (marked - 1) & mask) {
            if (verifier->sizes[marked] != verifier->kind_size / 2)
                continue;
            uint8_t before = marking_of(verifier, mask, marked);
            uint8_t after = marking_of(verifier, moved, read_by_columns(grid, blank, marked));
            out->markings[by_rows][before] = after;
            back->markings[by_columns][after] = before;
        }
    }
}

static void tabulate_moves(struct mtm_verifier *verifier)
{
    struct mtm_pdb_key key = verifier->pdb->key;
    uint16_t counts[MTM_PDB_CELLS] = {0};
    unsigned end = 1U << (grid_cells(key.grid) - 1);
    for (unsigned mask = 0; mask < end; mask++) {
        uint8_t size = verifier->sizes[mask] = (uint8_t)__builtin_popcount(mask);
        verifier->ranks[mask] = counts[size]++;
        if (size == key.set_size)
            verifier->masks[verifier->ranks[mask]] = (uint16_t)mask;
    }
    for (unsigned y = 0; y < key.grid.height; y++)
        for (unsigned x = 0; x < key.grid.width; x++)
            tabulate_crossing(verifier, x, y, end);
}

static void reach(struct mtm_verifier *verifier, size_t row, unsigned second_set)
{
    struct mtm_visits *visits = &verifier->visits[row + second_set / 64];
    uint64_t bit = (uint64_t)1 << second_set % 64;
    visits->unexpanded |= bit & ~visits->reached;
    visits->reached |= bit;
}

static void expand_state(struct mtm_verifier *verifier, size_t first_set, size_t second_set,
                         unsigned marking)
{
    struct grid grid = verifier->pdb->key.grid;
    bool is_column = verifier->line < grid.width;
    unsigned end_line = is_column ? grid.width + grid.height : grid.width;
    unsigned kind =
        verifier
            ->ranks[split_kind(verifier, verifier->masks[first_set], verifier->masks[second_set])];
    for (unsigned line = is_column ? grid.width : 0; line < end_line; line++) {
        const struct mtm_transition *move = &verifier->transitions[verifier->line][line];
        reach(verifier,
              row_of(verifier->pdb, line, move->sets[first_set], move->markings[kind][marking]),
              move->sets[second_set]);
    }
}

/* Compares the entries of the unexpanded states, and expands them. A move maps different first sets
 * to different first sets, so no two threads write one row. */
static fifteen_status expand_rows(void *shared, size_t first, size_t end)
{
    struct mtm_verifier *verifier = shared;
    const struct mtm_pdb *pdb = verifier->pdb;
    uint64_t expected = verifier->distance & 2 ? UINT64_MAX : 0;
    uint64_t expanded = 0;
    uint64_t differences = 0;
    for (size_t i = first * pdb->markings; i < end * pdb->markings; i++) {
        size_t first_set = i / pdb->markings;
        unsigned marking = (unsigned)(i % pdb->markings);
        size_t row = row_of(pdb, verifier->line, first_set, marking);
        for (size_t word = 0; word < pdb->row_words; word++) {
            uint64_t states = verifier->visits[row + word].unexpanded;
            verifier->visits[row + word].unexpanded = 0;
            expanded |= states;
            differences |= (pdb->entries[row + word] ^ expected) & states;
            for (; states; states &= states - 1)
                expand_state(verifier, first_set, word * 64 + (size_t)__builtin_ctzll(states),
                             marking);
        }
    }
    if (expanded)
        verifier->has_grown = true;
    if (differences)
        verifier->differs = true;
    return FIFTEEN_OK;
}

/* Expands the states at one distance. Those at an even distance are in rows. */
static fifteen_status expand_distance(struct mtm_verifier *verifier, struct budget *budget)
{
    struct grid grid = verifier->pdb->key.grid;
    bool is_odd = verifier->distance % 2;
    unsigned end = is_odd ? grid.width : grid.width + grid.height;
    budget_report(
        budget, (fifteen_progress){.activity = FIFTEEN_ACTIVITY_VERIFYING_TABLES, .fraction = -1});
    fifteen_status status = FIFTEEN_OK;
    for (verifier->line = is_odd ? 0 : grid.width; status == FIFTEEN_OK && verifier->line < end;
         verifier->line++)
        status =
            parallel_for(budget, verifier->pdb->set_count, ROWS_AT_ONCE, expand_rows, verifier);
    return status;
}

static fifteen_status search_and_compare(struct mtm_verifier *verifier, struct budget *budget)
{
    const struct mtm_pdb *pdb = verifier->pdb;
    tabulate_moves(verifier);
    for (unsigned abstraction = 0; abstraction < ABSTRACTIONS; abstraction++) {
        const uint16_t *goal = pdb->goal_sets[abstraction];
        unsigned marking = marking_of(verifier, split_kind(verifier, goal[0], goal[1]), goal[SETS]);
        reach(
            verifier,
            row_of(pdb, pdb->key.grid.width + pdb->key.home_row, verifier->ranks[goal[0]], marking),
            verifier->ranks[goal[1]]);
    }
    fifteen_status status = FIFTEEN_OK;
    for (verifier->has_grown = true; status == FIFTEEN_OK && verifier->has_grown;
         verifier->distance++) {
        verifier->has_grown = false;
        status = expand_distance(verifier, budget);
    }
    size_t words = status == FIFTEEN_OK ? mtm_pdb_entry_bytes(pdb->key) / sizeof *pdb->entries : 0;
    for (size_t word = 0; word < words; word++)
        if (pdb->entries[word] & ~verifier->visits[word].reached)
            verifier->differs = true;
    return status;
}

fifteen_status mtm_pdb_verify(const struct mtm_pdb *pdb, struct budget *budget, bool *sound)
{
    struct mtm_verifier *verifier = pages_allocate(mtm_pdb_verify_bytes(pdb), PAGES_DENSE);
    if (!verifier)
        return FIFTEEN_NO_MEMORY;
    verifier->pdb = pdb;
    verifier->kind_size = pdb->key.is_split ? (pdb->key.set_size + 1) / 2 : 0;
    fifteen_status status = search_and_compare(verifier, budget);
    *sound = status == FIFTEEN_OK && !verifier->differs;
    pages_free(verifier, mtm_pdb_verify_bytes(pdb));
    return status;
}
