#include "theory/rule.h"

#include "base/memory.h"

#include <string.h>

enum { STACK_WORDS = 64 };

static uint32_t count_cycles(const uint32_t *home, uint32_t cells, uint64_t *seen)
{
    uint32_t cycles = 0;
    for (uint32_t first = 0; first < cells; first++) {
        if (seen[first / 64] >> first % 64 & 1)
            continue;
        cycles++;
        for (uint32_t cell = home[first]; cell != first; cell = home[cell])
            seen[cell / 64] |= UINT64_C(1) << cell % 64;
    }
    return cycles;
}

fifteen_status parity_count_swaps(const struct grid_problem *problem, uint32_t *swaps)
{
    uint32_t cells = grid_cells(problem->grid);
    uint32_t words = (cells + 63) / 64;
    uint64_t on_stack[STACK_WORDS] = {0};
    uint64_t *seen =
        words <= STACK_WORDS ? on_stack : memory_allocate(problem->context, words, sizeof *seen);
    if (!seen)
        return FIFTEEN_NO_MEMORY;
    *swaps = cells - count_cycles(problem->home, cells, seen);
    if (seen != on_stack)
        memory_free(problem->context, seen);
    return FIFTEEN_OK;
}

static bool tiles_in_order(const struct grid_problem *problem)
{
    uint32_t lowest_left = 0;
    for (uint32_t cell = 0; cell < grid_cells(problem->grid); cell++) {
        if (cell == problem->blank)
            continue;
        if (problem->home[cell] < lowest_left)
            return false;
        lowest_left = problem->home[cell] + 1;
    }
    return true;
}

fifteen_status parity_solvable(const struct grid_problem *problem, bool *solvable)
{
    struct grid grid = problem->grid;
    if (grid.width == 1 || grid.height == 1) {
        *solvable = tiles_in_order(problem);
        return FIFTEEN_OK;
    }
    uint32_t swaps = 0;
    fifteen_status status = parity_count_swaps(problem, &swaps);
    *solvable = (swaps + grid_distance(grid, problem->blank, problem->blank_home)) % 2 == 0;
    return status;
}

/* Both lists look for their least rotation. Where two tries differ, the greater cannot be it, nor
 * can any that begins inside the part that matched. */
static bool ring_equal(const uint32_t *a, const uint32_t *b, uint32_t size)
{
    uint32_t i = 0;
    uint32_t j = 0;
    uint32_t matched = 0;
    while (i < size && j < size && matched < size) {
        uint32_t ours = a[(i + matched) % size];
        uint32_t theirs = b[(j + matched) % size];
        matched++;
        if (ours != theirs) {
            *(ours > theirs ? &i : &j) += matched;
            matched = 0;
        }
    }
    return matched == size;
}

enum { GATE = THETA0_TILES, LOOPS = 2, GROUP_ORDER = 120 };

/* Slot i of the body gets the tile from slot from[i]. */
struct shuffle {
    uint8_t from[THETA0_TILES + 1];
};

static const struct shuffle identity = {{0, 1, 2, 3, 4, 5, GATE}};

static uint8_t slot_of(const uint32_t *body, uint32_t cell)
{
    uint8_t slot = 0;
    while (slot < THETA0_TILES && body[slot] != cell)
        slot++;
    return slot;
}

/* The blank goes down the tree to `low`, across to its ancestor `high` and back up, which turns the
 * tiles below `high` by one place. */
static struct shuffle loop(const struct structure *structure, const uint32_t *body, uint32_t low,
                           uint32_t high)
{
    struct shuffle shuffle = identity;
    uint32_t cell = low;
    for (; structure->sites[cell].parent != high; cell = structure->sites[cell].parent)
        shuffle.from[slot_of(body, structure->sites[cell].parent)] = slot_of(body, cell);
    shuffle.from[slot_of(body, low)] = slot_of(body, cell);
    return shuffle;
}

/* One for each of the two edges that are not in the tree. */
static void find_loops(const struct structure *structure, const struct graph_block *block,
                       struct shuffle loops[LOOPS])
{
    const uint32_t *body = structure->bodies + block->first;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < THETA0_TILES; slot++) {
        uint32_t low = body[slot];
        for (uint32_t high = structure->sites[low].parent; high != block->gate;) {
            high = structure->sites[high].parent;
            if (graph_has_edge(structure->graph, low, high))
                loops[count++] = loop(structure, body, low, high);
        }
    }
}

static bool turns_into(struct shuffle shuffle, const uint32_t *tiles, const uint32_t *goal)
{
    for (uint32_t slot = 0; slot < THETA0_TILES; slot++)
        if (tiles[shuffle.from[slot]] != goal[slot])
            return false;
    return true;
}

bool theta0_reaches(const struct structure *structure, const struct graph_block *block,
                    const uint32_t *tiles, const uint32_t *goal)
{
    struct shuffle loops[LOOPS] = {identity, identity};
    find_loops(structure, block, loops);
    /* The group is sharply 3-transitive: three slots tell its elements apart. */
    bool seen[THETA0_TILES][THETA0_TILES][THETA0_TILES] = {[0][1][2] = true};
    struct shuffle group[GROUP_ORDER] = {identity};
    for (uint32_t next = 0, count = 1; next < count; next++) {
        if (turns_into(group[next], tiles, goal))
            return true;
        for (uint32_t i = 0; i < LOOPS; i++) {
            struct shuffle product = identity;
            for (uint32_t slot = 0; slot < THETA0_TILES; slot++)
                product.from[slot] = group[next].from[loops[i].from[slot]];
            bool *known = &seen[product.from[0]][product.from[1]][product.from[2]];
            if (!*known)
                group[count++] = product;
            *known = true;
        }
    }
    return false;
}

static void clear_scratch(const struct zones *zones, const uint32_t *tiles, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++)
        zones->scratch[tiles[i]] = 0;
}

uint32_t rule_find_surplus(const struct zones *zones, const uint32_t *tiles, const uint32_t *others,
                           uint32_t size)
{
    uint32_t *unmatched = zones->scratch;
    for (uint32_t i = 0; i < size; i++)
        unmatched[others[i]] += others[i] != tiles[i];
    uint32_t surplus = NOWHERE;
    for (uint32_t i = 0; i < size && surplus == NOWHERE; i++) {
        if (tiles[i] == 0 || tiles[i] == others[i])
            continue;
        if (unmatched[tiles[i]] == 0)
            surplus = i;
        else
            unmatched[tiles[i]]--;
    }
    clear_scratch(zones, others, size);
    return surplus;
}

uint32_t rule_find_twin(const struct zones *zones, const struct zone *zone)
{
    const uint32_t *goal = zones->goal.tiles + zone->first;
    uint32_t twin = 0;
    for (uint32_t i = 0; i < zone->size && twin == 0; i++)
        if (zones->scratch[goal[i]]++ > 0)
            twin = goal[i];
    clear_scratch(zones, goal, zone->size);
    return twin;
}

uint32_t rule_count_swaps(const struct zones *zones, const struct zone *zone)
{
    const uint32_t *tiles = zones->start.tiles + zone->first;
    const uint32_t *goal = zones->goal.tiles + zone->first;
    uint32_t *usurper = zones->scratch;
    for (uint32_t i = 0; i < zone->size; i++)
        usurper[goal[i]] = tiles[i];
    uint32_t cycles = 0;
    for (uint32_t i = 0; i < zone->size; i++) {
        cycles += usurper[goal[i]] != 0;
        for (uint32_t tile = goal[i]; usurper[tile] != 0;) {
            uint32_t next = usurper[tile];
            usurper[tile] = 0;
            tile = next;
        }
    }
    return zone->size - cycles;
}

bool rule_passes(const struct zones *zones, const struct zone *zone)
{
    const uint32_t *tiles = zones->start.tiles + zone->first;
    const uint32_t *goal = zones->goal.tiles + zone->first;
    if (rule_find_surplus(zones, tiles, goal, zone->size) != NOWHERE)
        return false;
    switch (zone->freedom) {
    case FREEDOM_NONE:
        return memcmp(tiles, goal, zone->size * sizeof *tiles) == 0;
    case FREEDOM_ROTATE:
        return ring_equal(tiles, goal, zone->size);
    case FREEDOM_THETA0:
        return theta0_reaches(&zones->structure, &zones->structure.blocks[zone->part], tiles, goal);
    case FREEDOM_EVEN:
        return rule_find_twin(zones, zone) != 0 || rule_count_swaps(zones, zone) % 2 == 0;
    default:
        return true;
    }
}

bool rule_holds(const struct zones *zones)
{
    for (uint32_t i = 0; i < zones->count; i++)
        if (!rule_passes(zones, &zones->list[i]))
            return false;
    return !zones->unbalanced;
}

fifteen_status rule_decide(const struct graph_problem *problem, bool *reachable)
{
    struct zones zones;
    bool made = zones_create(problem, &zones);
    *reachable = made && rule_holds(&zones);
    zones_free(&zones);
    return made ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;
}
