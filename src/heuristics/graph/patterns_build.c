/* Breadth-first search with no queue: each pass scans a table for the entries at one distance. They
 * come in order, and so, nearly, do the entries that their moves lead to. */
#include "base/parallel.h"
#include "heuristics/graph/patterns.h"
#include "platform/pages.h"

#include <string.h>

enum { GOAL_ENTRY = UINT8_MAX, POLL_PLACEMENTS = 1 << 14 };

struct build {
    const struct state_space *space;
    const struct patterns *patterns;
    const struct budget *budget;
    uint32_t neighbours[MAX_PATTERN_CELLS]; /* As masks. */
    uint8_t entry;                          /* Of this pass. */
    bool is_done[MAX_PATTERN_CELLS];        /* By pattern: its last pass found nothing. */
};

static uint32_t lowest(uint32_t cells)
{
    return (uint32_t)__builtin_ctz(cells);
}

/* Marks every way of putting the tiles from this one on into homes of their kinds. */
static void mark_goals(const struct build *build, const struct pattern *pattern, uint32_t tile,
                       uint32_t index, uint32_t taken)
{
    if (tile == pattern->size) {
        pattern->table[index] = GOAL_ENTRY;
        return;
    }
    uint32_t piece = pattern->pieces[tile];
    struct kind kind = build->space->kinds[piece];
    for (uint32_t i = 0; i < kind.count; i++) {
        uint32_t home = build->space->homes[kind.first + i];
        if (!(taken >> home & 1))
            mark_goals(build, pattern, tile + 1,
                       index + home * build->patterns->digit_values[piece], taken | 1U << home);
    }
}

/* The blank goes free of charge wherever the pattern's tiles are not. `row` has an entry for each
 * of its cells. Spreads this pass's entries that far, and returns the cells that have one. */
static uint32_t flood(const struct build *build, uint8_t *row, uint32_t occupied)
{
    uint32_t region = 0;
    for (uint32_t cell = 0; cell < build->space->cells; cell++)
        region |= (uint32_t)(row[cell] == build->entry) << cell;
    uint8_t entry = build->entry;
    for (uint32_t open = region; open;) {
        uint32_t cell = lowest(open);
        uint32_t fresh = build->neighbours[cell] & ~(region | occupied);
        row[cell] = entry;
        region |= fresh;
        open = (open & (open - 1)) | fresh;
    }
    return region;
}

/* Makes every move from the placement that this entry is of. Returns the next placement's index. */
static uint32_t expand(const struct build *build, const struct pattern *pattern, uint32_t index)
{
    uint32_t cells = build->space->cells;
    bool knows_blank = build->patterns->knows_blank;
    uint32_t row = knows_blank ? index - index % cells : index;
    uint32_t places[MAX_PATTERN_SIZE];
    uint32_t occupied = 0;
    for (uint32_t i = 0, rest = knows_blank ? index / cells : index; i < pattern->size; i++) {
        places[i] = rest % cells;
        rest /= cells;
        occupied |= 1U << places[i];
    }
    uint8_t *table = pattern->table;
    uint32_t open = knows_blank ? flood(build, table + row, occupied) : ~occupied;
    uint8_t farther = (uint8_t)(build->entry - 1);
    for (uint32_t i = 0, value = knows_blank ? cells : 1; i < pattern->size; i++, value *= cells) {
        uint32_t without = row - places[i] * value + (knows_blank ? places[i] : 0);
        for (uint32_t to = build->neighbours[places[i]] & open; to; to &= to - 1) {
            uint8_t *next = &table[without + lowest(to) * value];
            *next = *next > farther ? *next : farther;
        }
    }
    return row + (knows_blank ? cells : 1);
}

static fifteen_status run_pass(void *shared, size_t number, size_t end)
{
    (void)end;
    struct build *build = shared;
    const struct pattern *pattern = &build->patterns->list[number];
    uint64_t count = 0;
    for (size_t index = 0; !build->is_done[number];) {
        const uint8_t *hit = memchr(pattern->table + index, build->entry, pattern->entries - index);
        if (!hit)
            break;
        index = expand(build, pattern, (uint32_t)(hit - pattern->table));
        fifteen_status status = ++count % POLL_PLACEMENTS ? FIFTEEN_OK : budget_poll(build->budget);
        if (status != FIFTEEN_OK)
            return status;
    }
    build->is_done[number] = count == 0;
    return FIFTEEN_OK;
}

static bool is_done(const struct build *build)
{
    for (uint32_t i = 0; i < build->patterns->count; i++)
        if (!build->is_done[i])
            return false;
    return true;
}

static fifteen_status run_passes(struct build *build, struct budget *budget)
{
    fifteen_status status = FIFTEEN_OK;
    /* What lies farther than an entry can tell is left at the farthest that one can. */
    for (; status == FIFTEEN_OK && build->entry > 0 && !is_done(build); build->entry--) {
        budget_report(budget, (fifteen_progress){.activity = FIFTEEN_ACTIVITY_BUILDING_TABLES,
                                                 .fraction = -1});
        status = parallel_for(budget, build->patterns->count, 1, run_pass, build);
    }
    return status;
}

fifteen_status patterns_build(struct patterns *patterns, const struct state_space *space,
                              struct budget *budget)
{
    struct build build = {
        .space = space, .patterns = patterns, .budget = budget, .entry = GOAL_ENTRY};
    const struct graph *graph = space->problem.graph;
    for (uint32_t cell = 0; cell < space->cells; cell++)
        for (uint32_t i = 0; i < graph_degree(graph, cell); i++)
            build.neighbours[cell] |= 1U << graph_neighbours(graph, cell)[i];

    fifteen_status status = FIFTEEN_OK;
    for (uint32_t i = 0; status == FIFTEEN_OK && i < patterns->count; i++) {
        struct pattern *pattern = &patterns->list[i];
        pattern->table = pages_allocate(pattern->entries, PAGES_DENSE);
        if (pattern->table)
            mark_goals(&build, pattern, 0, patterns->knows_blank ? space->homes[0] : 0, 0);
        else
            status = FIFTEEN_NO_MEMORY;
    }
    if (status == FIFTEEN_OK)
        status = run_passes(&build, budget);
    if (status == FIFTEEN_OK)
        patterns_find_symmetries(patterns, space);
    else
        patterns_free(patterns);
    return status;
}

void patterns_free(struct patterns *patterns)
{
    for (uint32_t i = 0; i < patterns->count; i++) {
        pages_free(patterns->list[i].table, patterns->list[i].entries);
        patterns->list[i].table = NULL;
    }
}
