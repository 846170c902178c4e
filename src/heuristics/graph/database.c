/* Builds a graph's pattern database by breadth-first search with no queue: each pass scans the
 * table for the entries at one distance. They come in order, and so, nearly, do the entries that
 * their moves lead to. */
#include "heuristics/graph/graph.h"

#include <string.h>

enum { GOAL_ENTRY = UINT8_MAX, POLL_PLACEMENTS = 1 << 14 };

static uint32_t lowest(uint32_t cells)
{
    return (uint32_t)__builtin_ctz(cells);
}

/* Marks every way of putting the tiles from this one on into their homes. */
static void mark_goals(const struct graph_pattern *pattern, uint8_t *table, uint32_t tile,
                       uint64_t index, uint32_t taken)
{
    if (tile == pattern->size) {
        table[index] = GOAL_ENTRY;
        return;
    }
    for (uint32_t homes = pattern->homes[tile] & ~taken; homes; homes &= homes - 1)
        mark_goals(pattern, table, tile + 1,
                   index + lowest(homes) * graph_pattern_digit_value(pattern, tile),
                   taken | (homes & -homes));
}

/* The blank moves free of charge wherever the pattern's tiles are not. `row` has an entry for each
 * of the blank's cells. Spreads `entry` that far, and returns the cells that then have it. */
static uint32_t flood(const struct graph_pattern *pattern, uint8_t *row, uint8_t entry,
                      uint32_t occupied)
{
    uint32_t region = 0;
    for (uint32_t cell = 0; cell < pattern->cells; cell++)
        region |= (uint32_t)(row[cell] == entry) << cell;
    for (uint32_t open = region; open;) {
        uint32_t cell = lowest(open);
        uint32_t fresh = pattern->neighbours[cell] & ~(region | occupied);
        row[cell] = entry;
        region |= fresh;
        open = (open & (open - 1)) | fresh;
    }
    return region;
}

/* Makes every move from the placement of the tiles that an index belongs to, and returns the first
 * index of the next placement. */
static uint32_t expand(const struct graph_pattern *pattern, uint8_t *table, uint32_t index)
{
    uint32_t cells = pattern->cells;
    uint32_t size = pattern->size;
    bool knows_blank = pattern->blank_home != 0;
    uint32_t row = knows_blank ? index - index % cells : index;
    uint32_t places[MAX_PATTERN_SIZE];
    uint32_t occupied = 0;
    for (uint32_t i = 0, rest = knows_blank ? index / cells : index; i < size; i++) {
        places[i] = rest % cells;
        rest /= cells;
        occupied |= 1U << places[i];
    }
    uint8_t entry = table[index];
    uint8_t farther = (uint8_t)(entry - 1);
    uint32_t open = knows_blank ? flood(pattern, table + row, entry, occupied) : ~occupied;
    for (uint32_t i = 0, value = knows_blank ? cells : 1; i < size; i++, value *= cells) {
        uint32_t without = row - places[i] * value + (knows_blank ? places[i] : 0);
        for (uint32_t to = pattern->neighbours[places[i]] & open; to; to &= to - 1) {
            uint8_t *next = &table[without + lowest(to) * value];
            *next = *next > farther ? *next : farther;
        }
    }
    return row + (knows_blank ? cells : 1);
}

fifteen_status graph_pdb_build(const struct graph_pattern *pattern, uint8_t *entries,
                               struct budget *budget)
{
    size_t count = (size_t)graph_pattern_entries(pattern);
    mark_goals(pattern, entries, 0, pattern->blank_home ? lowest(pattern->blank_home) : 0, 0);
    uint64_t expanded = 0;
    /* States too far away for an entry to express keep the largest distance that it can. */
    for (int entry = GOAL_ENTRY; entry > 0; entry--) {
        const uint8_t *hit = memchr(entries, entry, count);
        if (!hit)
            break;
        while (hit) {
            if (expanded++ % POLL_PLACEMENTS == 0) {
                budget_report(budget,
                              (fifteen_progress){.activity = FIFTEEN_ACTIVITY_BUILDING_TABLES,
                                                 .fraction = -1});
                fifteen_status status = budget_poll(budget);
                if (status != FIFTEEN_OK)
                    return status;
            }
            size_t next = expand(pattern, entries, (uint32_t)(hit - entries));
            hit = memchr(entries + next, entry, count - next);
        }
    }
    return FIFTEEN_OK;
}
