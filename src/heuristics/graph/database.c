/* Tiles whose homes are close get in each other's way, so they belong in one pattern. */
#include "heuristics/graph/database.h"

#include "base/parallel.h"
#include "platform/pages.h"

#include <string.h>

enum { MAX_ENTRIES = 1 << 29 };

/* From this cell to the nearest that is blank in the goal. */
static uint32_t remoteness(const struct state_space *space, uint32_t cell)
{
    const uint16_t *distances = state_space_distances(space, cell);
    uint32_t nearest = OTHER_COMPONENT;
    for (uint32_t blank = 0; blank < space->blanks; blank++)
        if (distances[space->homes[blank]] < nearest)
            nearest = distances[space->homes[blank]];
    return nearest;
}

/* Lower is better: near the pattern's homes, and then far from the blanks'. */
static int64_t unfitness(const struct state_space *space, const struct graph_pdb *pattern,
                         struct piece_kind kind)
{
    int64_t sum = 0;
    for (uint32_t piece = kind.first; piece < kind.first + kind.count; piece++) {
        const uint16_t *distances = state_space_distances(space, space->homes[piece]);
        for (uint32_t i = 0; i < pattern->size; i++)
            sum += MAX_PATTERN_CELLS * distances[space->homes[pattern->pieces[i]]];
        sum -= remoteness(space, space->homes[piece]);
    }
    return sum / kind.count;
}

/* Adds the best kind that has no pattern and fits in the last. False if there is none. */
static bool grow(struct graph_partition *partition, const struct state_space *space)
{
    struct graph_pdb *pattern = &partition->list[partition->count];
    struct piece_kind best = {0};
    for (uint32_t piece = space->blanks; piece < space->cells; piece++) {
        struct piece_kind kind = space->kinds[piece];
        if (partition->pattern_of[piece] == NO_PATTERN &&
            pattern->size + kind.count <= partition->size &&
            (best.count == 0 || unfitness(space, pattern, kind) < unfitness(space, pattern, best)))
            best = kind;
    }
    for (uint32_t piece = best.first; piece < best.first + best.count; piece++) {
        partition->pattern_of[piece] = (uint8_t)partition->count;
        pattern->pieces[pattern->size++] = (uint8_t)piece;
    }
    return best.count > 0;
}

static bool measure(struct graph_partition *partition, struct graph_pdb *pattern, uint32_t cells)
{
    uint64_t entries = partition->knows_blank ? cells : 1;
    uint64_t placements = 1;
    for (uint32_t i = 0; i < pattern->size; i++) {
        partition->digit_values[pattern->pieces[i]] = (uint32_t)entries;
        entries *= cells;
        placements *= cells - i;
    }
    pattern->entries = (size_t)entries;
    partition->bytes += entries;
    partition->work += placements * (partition->knows_blank ? 4 : 2);
    return entries <= MAX_ENTRIES;
}

bool patterns_plan(struct graph_partition *partition, const struct state_space *space,
                   uint32_t size)
{
    if (space->cells > MAX_PATTERN_CELLS || space->blanks == 0 || size > MAX_PATTERN_SIZE)
        return false;
    *partition = (struct graph_partition){.size = size, .knows_blank = space->blanks == 1};
    memset(partition->pattern_of, NO_PATTERN, sizeof partition->pattern_of);
    for (; grow(partition, space); partition->count++) {
        while (grow(partition, space))
            continue;
        if (!measure(partition, &partition->list[partition->count], space->cells))
            return false;
    }
    return partition->count > 0;
}

/* Finding symmetries by backtracking: a map that keeps every distance is an automorphism. */

enum { SYMMETRY_STEPS = 1 << 14 };

struct symmetry_search {
    const struct state_space *space;
    struct graph_partition *partition;
    uint8_t owners[MAX_PATTERN_CELLS]; /* By cell: the piece whose home it is. */
    struct automorphism symmetry;
    uint32_t steps;
};

/* Whether its patterns are those of another under new names, and so could tell nothing new. */
static bool is_redundant(const struct symmetry_search *search)
{
    const struct graph_partition *partition = search->partition;
    const uint8_t *pattern_of = partition->pattern_of;
    const uint8_t *ours = search->symmetry.pieces;
    for (uint32_t i = 0; i < partition->symmetry_count; i++) {
        const uint8_t *theirs = partition->symmetries[i].pieces;
        bool is_same = true;
        for (uint32_t a = 0; a < search->space->cells; a++)
            for (uint32_t b = 0; b < a; b++)
                is_same &= (pattern_of[ours[a]] == pattern_of[ours[b]]) ==
                           (pattern_of[theirs[a]] == pattern_of[theirs[b]]);
        if (is_same)
            return true;
    }
    return false;
}

static bool can_map(const struct symmetry_search *search, uint32_t cell, uint32_t image)
{
    const struct state_space *space = search->space;
    for (uint32_t other = 0; other < cell; other++)
        if (state_space_distances(space, cell)[other] !=
            state_space_distances(space, image)[search->symmetry.cells[other]])
            return false;
    return (space->problem.goal[cell] == 0) == (space->problem.goal[image] == 0);
}

/* Tries each image for this cell and those after it, for a bounded number of steps. */
static void find_symmetries(struct symmetry_search *search, uint32_t cell)
{
    struct graph_partition *partition = search->partition;
    uint32_t cells = search->space->cells;
    if (partition->symmetry_count == MAX_SYMMETRIES || search->steps++ > SYMMETRY_STEPS)
        return;
    if (cell == cells) {
        if (!is_redundant(search))
            partition->symmetries[partition->symmetry_count++] = search->symmetry;
        return;
    }
    for (uint32_t image = cells; image-- > 0;) {
        if (!can_map(search, cell, image))
            continue;
        search->symmetry.cells[cell] = (uint8_t)image;
        search->symmetry.pieces[search->owners[cell]] = search->owners[image];
        find_symmetries(search, cell + 1);
    }
}

void patterns_find_symmetries(struct graph_partition *partition, const struct state_space *space)
{
    struct symmetry_search search = {.space = space, .partition = partition};
    for (uint8_t i = 0; i < space->cells; i++) {
        partition->symmetries[0].cells[i] = partition->symmetries[0].pieces[i] = i;
        search.owners[space->homes[i]] = i;
    }
    partition->symmetry_count = 1;
    if (!space->has_alike_tiles)
        find_symmetries(&search, 0);
}

/* Breadth-first search with no queue: each pass scans a table for the entries at one distance. They
 * come in order, and so, nearly, do the entries that their moves lead to. */

enum { GOAL_ENTRY = UINT8_MAX, POLL_PLACEMENTS = 1 << 14 };

struct graph_pdb_builder {
    const struct state_space *space;
    const struct graph_partition *partition;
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
static void mark_goals(const struct graph_pdb_builder *build, const struct graph_pdb *pattern,
                       uint32_t tile, uint32_t index, uint32_t taken)
{
    if (tile == pattern->size) {
        pattern->table[index] = GOAL_ENTRY;
        return;
    }
    uint32_t piece = pattern->pieces[tile];
    struct piece_kind kind = build->space->kinds[piece];
    for (uint32_t i = 0; i < kind.count; i++) {
        uint32_t home = build->space->homes[kind.first + i];
        if (!(taken >> home & 1))
            mark_goals(build, pattern, tile + 1,
                       index + home * build->partition->digit_values[piece], taken | 1U << home);
    }
}

/* The blank goes free of charge wherever the pattern's tiles are not. `row` has an entry for each
 * of its cells. Spreads this pass's entries that far, and returns the cells that have one. */
static uint32_t flood(const struct graph_pdb_builder *build, uint8_t *row, uint32_t occupied)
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
static uint32_t expand(const struct graph_pdb_builder *build, const struct graph_pdb *pattern,
                       uint32_t index)
{
    uint32_t cells = build->space->cells;
    bool knows_blank = build->partition->knows_blank;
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
    struct graph_pdb_builder *build = shared;
    const struct graph_pdb *pattern = &build->partition->list[number];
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

static bool is_done(const struct graph_pdb_builder *build)
{
    for (uint32_t i = 0; i < build->partition->count; i++)
        if (!build->is_done[i])
            return false;
    return true;
}

static fifteen_status run_passes(struct graph_pdb_builder *build, struct budget *budget)
{
    fifteen_status status = FIFTEEN_OK;
    /* What lies farther than an entry can tell is left at the farthest that one can. */
    for (; status == FIFTEEN_OK && build->entry > 0 && !is_done(build); build->entry--) {
        budget_report(budget, (fifteen_progress){.activity = FIFTEEN_ACTIVITY_BUILDING_TABLES,
                                                 .fraction = -1});
        status = parallel_for(budget, build->partition->count, 1, run_pass, build);
    }
    return status;
}

fifteen_status patterns_build(struct graph_partition *partition, const struct state_space *space,
                              struct budget *budget)
{
    struct graph_pdb_builder build = {
        .space = space, .partition = partition, .budget = budget, .entry = GOAL_ENTRY};
    const struct graph *graph = space->problem.graph;
    for (uint32_t cell = 0; cell < space->cells; cell++)
        for (uint32_t i = 0; i < graph_degree(graph, cell); i++)
            build.neighbours[cell] |= 1U << graph_neighbours(graph, cell)[i];

    fifteen_status status = FIFTEEN_OK;
    for (uint32_t i = 0; status == FIFTEEN_OK && i < partition->count; i++) {
        struct graph_pdb *pattern = &partition->list[i];
        pattern->table = pages_allocate(pattern->entries, PAGES_DENSE);
        if (pattern->table)
            mark_goals(&build, pattern, 0, partition->knows_blank ? space->homes[0] : 0, 0);
        else
            status = FIFTEEN_NO_MEMORY;
    }
    if (status == FIFTEEN_OK)
        status = run_passes(&build, budget);
    if (status == FIFTEEN_OK)
        patterns_find_symmetries(partition, space);
    else
        patterns_free(partition);
    return status;
}

void patterns_free(struct graph_partition *partition)
{
    for (uint32_t i = 0; i < partition->count; i++) {
        pages_free(partition->list[i].table, partition->list[i].entries);
        partition->list[i].table = NULL;
    }
}
