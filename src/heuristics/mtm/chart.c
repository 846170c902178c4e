#include "heuristics/mtm/chart.h"

#include "base/parallel.h"
#include "heuristics/mtm/colouring.h"
#include "platform/pages.h"

#include <string.h>

enum { ROWS_AT_ONCE = 256, MAX_SETS = 6435 /* Of 7 places in 15. */ };

static unsigned binomial(unsigned count, unsigned chosen)
{
    unsigned ways = 1;
    for (unsigned i = 0; i < chosen; i++)
        ways = ways * (count - i) / (i + 1);
    return ways;
}

static unsigned tile_count(struct chart_key key)
{
    return grid_cells(key.grid) - 1;
}

static struct chart empty_chart(struct chart_key key)
{
    unsigned set_count = binomial(tile_count(key), key.set_size);
    return (struct chart){.key = key, .set_count = set_count, .row_words = (set_count + 63) / 64};
}

static size_t bytes_for_lines(struct chart_key key, unsigned lines)
{
    struct chart chart = empty_chart(key);
    return chart_row(&chart, lines, 0) * sizeof *chart.entries;
}

static size_t entry_bytes(struct chart_key key)
{
    return bytes_for_lines(key, key.grid.width + key.grid.height);
}

static size_t successor_count(struct chart_key key)
{
    return (size_t)AXES * grid_cells(key.grid) * empty_chart(key).set_count;
}

uint64_t chart_bytes(struct chart_key key)
{
    return entry_bytes(key) + (successor_count(key) + (1U << tile_count(key))) * sizeof(uint16_t);
}

uint64_t chart_working_bytes(struct chart_key key)
{
    unsigned longer = key.grid.width > key.grid.height ? key.grid.width : key.grid.height;
    return entry_bytes(key) + bytes_for_lines(key, longer);
}

uint64_t chart_states(struct chart_key key)
{
    return entry_bytes(key) * 8 * 2 / 3;
}

/* A tile's place in the order of the state whose blank is to go along a line of `axis`. */
static unsigned place_of(struct grid grid, unsigned cell, unsigned blank, enum axis axis)
{
    if (axis == AXIS_COLUMNS) {
        cell = grid_transposed_cell(grid, cell);
        blank = grid_transposed_cell(grid, blank);
    }
    return cell - (cell > blank);
}

static void rank_sets(struct chart *chart, uint16_t sets[MAX_SETS])
{
    uint16_t count = 0;
    for (unsigned set = 0; set < 1U << tile_count(chart->key); set++) {
        if ((unsigned)__builtin_popcount(set) == chart->key.set_size) {
            chart->ranks[set] = count;
            sets[count++] = (uint16_t)set;
        }
    }
}

/* Links the states of the row and the column that cross at the blank. */
static void link_lines(struct chart *chart, const uint16_t *sets, unsigned blank)
{
    struct grid grid = chart->key.grid;
    unsigned in_column[MAX_CHART_CELLS] = {0};
    for (unsigned cell = 0; cell < grid_cells(grid); cell++)
        if (cell != blank)
            in_column[place_of(grid, cell, blank, AXIS_ROWS)] =
                1U << place_of(grid, cell, blank, AXIS_COLUMNS);
    unsigned row = line_through(grid, blank, AXIS_ROWS);
    unsigned column = line_through(grid, blank, AXIS_COLUMNS);
    for (unsigned rank = 0; rank < chart->set_count; rank++) {
        unsigned set = 0;
        for (unsigned rest = sets[rank]; rest; rest &= rest - 1)
            set |= in_column[__builtin_ctz(rest)];
        chart_successors(chart, row, rank)[column] = chart->ranks[set];
        chart_successors(chart, column, chart->ranks[set])[row - grid.width] = (uint16_t)rank;
    }
}

static struct state goal_state(const struct chart *chart, unsigned colouring)
{
    const uint16_t *sets = chart->goal_sets[colouring];
    return (struct state){chart->key.grid.width + chart->key.home_row,
                          {chart->ranks[sets[0]], chart->ranks[sets[1]]}};
}

/* A breadth-first search. All that a row of bits leads to lies in a few other rows, so the work
 * stays in the first-level cache, and threads that take different rows of a line never meet. */
struct flood {
    struct chart *chart;
    uint64_t *front;   /* Like the entries: for each axis, the states that it reached last. */
    uint64_t *reached; /* Neighbours of the front, with rows for the lines of one axis. */
    enum axis axis;    /* Of those neighbours, */
    unsigned distance; /* and how far the new ones are. */
    unsigned source;   /* The line whose front is spreading. */
    _Atomic uint64_t fresh_rows;
};

static fifteen_status spread_rows(void *shared, size_t first, size_t end)
{
    const struct flood *flood = shared;
    const struct chart *chart = flood->chart;
    unsigned choices = lines_count(chart->key.grid, flood->axis);
    const uint16_t *successors = chart_successors(chart, flood->source, 0);
    for (unsigned row = (unsigned)first; row < end; row++) {
        const uint64_t *front = flood->front + chart_row(chart, flood->source, row);
        uint16_t members[MAX_SETS];
        unsigned count = 0;
        for (unsigned word = 0; word < chart->row_words; word++)
            for (uint64_t rest = front[word]; rest; rest &= rest - 1)
                members[count++] =
                    (uint16_t)((word * 64 + (unsigned)__builtin_ctzll(rest)) * choices);
        uint64_t *targets[MAX_CHART_CELLS / 2];
        for (unsigned choice = 0; choice < choices; choice++)
            targets[choice] =
                flood->reached + chart_row(chart, choice, successors[row * choices + choice]);
        for (unsigned i = 0; i < count; i++) {
            const uint16_t *next = successors + members[i];
            for (unsigned choice = 0; choice < choices; choice++)
                targets[choice][next[choice] / 64] |= (uint64_t)1 << next[choice] % 64;
        }
    }
    return FIFTEEN_OK;
}

/* A neighbour of the front is new unless it was in the front before. */
static fifteen_status settle_rows(void *shared, size_t first, size_t end)
{
    struct flood *flood = shared;
    const struct chart *chart = flood->chart;
    size_t start = chart_row(chart, lines_first(chart->key.grid, flood->axis), 0);
    uint64_t *restrict front = flood->front + start;
    uint64_t *restrict entries = chart->entries + start;
    uint64_t *restrict reached = flood->reached;
    size_t begin = first * chart->row_words;
    size_t stop = end * chart->row_words;
    uint64_t any = 0;
    for (size_t word = begin; word < stop; word++) {
        front[word] = reached[word] & ~front[word];
        any |= front[word];
    }
    memset(reached + begin, 0, (stop - begin) * sizeof *reached);
    if (any && flood->distance & 2)
        for (size_t word = begin; word < stop; word++)
            entries[word] |= front[word];
    flood->fresh_rows += any != 0;
    return FIFTEEN_OK;
}

static fifteen_status flood_once(struct flood *flood, const struct budget *budget)
{
    const struct chart *chart = flood->chart;
    struct grid grid = chart->key.grid;
    enum axis from = flood->axis;
    flood->axis = axis_other(from);
    flood->distance++;
    flood->fresh_rows = 0;
    for (unsigned i = 0; i < lines_count(grid, from); i++) {
        flood->source = lines_first(grid, from) + i;
        fifteen_status status =
            parallel_for(budget, chart->set_count, ROWS_AT_ONCE, spread_rows, flood);
        if (status != FIFTEEN_OK)
            return status;
    }
    return parallel_for(budget, (size_t)lines_count(grid, flood->axis) * chart->set_count,
                        ROWS_AT_ONCE, settle_rows, flood);
}

static fifteen_status find_distances(struct chart *chart, struct budget *budget)
{
    size_t bytes = (size_t)chart_working_bytes(chart->key);
    struct flood flood = {.chart = chart,
                          .front = pages_allocate(bytes, PAGES_DENSE),
                          .axis = AXIS_ROWS,
                          .fresh_rows = 1};
    if (!flood.front)
        return FIFTEEN_NO_MEMORY;
    flood.reached = flood.front + entry_bytes(chart->key) / sizeof *flood.front;
    for (unsigned colouring = 0; colouring < COLOURINGS; colouring++) {
        struct state goal = goal_state(chart, colouring);
        flood.front[chart_word(chart, goal) - chart->entries] |= (uint64_t)1 << goal.sets[1] % 64;
    }
    fifteen_status status = FIFTEEN_OK;
    while (status == FIFTEEN_OK && flood.fresh_rows > 0) {
        budget_report(budget, (fifteen_progress){.activity = FIFTEEN_ACTIVITY_BUILDING_TABLES,
                                                 .fraction = -1});
        status = flood_once(&flood, budget);
    }
    pages_free(flood.front, bytes);
    return status;
}

fifteen_status chart_build(struct chart *chart, struct chart_key key, struct budget *budget)
{
    *chart = empty_chart(key);
    chart->entries = pages_allocate((size_t)chart_bytes(key), PAGES_DENSE);
    if (!chart->entries)
        return FIFTEEN_NO_MEMORY;
    chart->successors = (uint16_t *)(chart->entries + entry_bytes(key) / sizeof *chart->entries);
    chart->ranks = chart->successors + successor_count(key);
    uint16_t sets[MAX_SETS] = {0};
    rank_sets(chart, sets);
    for (unsigned blank = 0; blank < grid_cells(key.grid); blank++)
        link_lines(chart, sets, blank);
    for (unsigned colouring = 0; colouring < COLOURINGS; colouring++)
        colouring_choose(key, colouring, chart->goal_sets[colouring]);

    fifteen_status status = find_distances(chart, budget);
    if (status != FIFTEEN_OK)
        chart_free(chart);
    return status;
}

void chart_free(struct chart *chart)
{
    if (chart->entries)
        pages_free(chart->entries, (size_t)chart_bytes(chart->key));
    *chart = (struct chart){0};
}

struct state chart_state(const struct chart *chart, unsigned colouring, const uint8_t *homes,
                         unsigned blank, enum axis axis)
{
    struct grid grid = chart->key.grid;
    struct state state = {.line = line_through(grid, blank, axis)};
    for (unsigned which = 0; which < SETS; which++) {
        unsigned set = 0;
        for (unsigned cell = 0; cell < grid_cells(grid); cell++) {
            unsigned tile = place_of(grid, homes[cell], homes[blank], AXIS_ROWS);
            if (cell != blank && chart->goal_sets[colouring][which] >> tile & 1)
                set |= 1U << place_of(grid, cell, blank, axis);
        }
        state.sets[which] = chart->ranks[set];
    }
    return state;
}

unsigned chart_distance(const struct chart *chart, unsigned colouring, struct state state)
{
    struct grid grid = chart->key.grid;
    const struct state goal = goal_state(chart, colouring);
    unsigned distance = 0;
    for (; memcmp(&state, &goal, sizeof state) != 0; distance++) {
        /* The axis gives bit 0 of the distance and the entry bit 1; the 4 keeps it above 0. */
        enum axis axis = line_axis(grid, state.line);
        unsigned here = chart_follow(chart, state, axis == AXIS_ROWS ? 5 : 4);
        unsigned line = lines_first(grid, axis_other(axis));
        while (chart_follow(chart, chart_push(chart, state, line), here) > here)
            line++;
        state = chart_push(chart, state, line);
    }
    return distance;
}
