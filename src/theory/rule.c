/* The parity test for grids, then the test for each kind of group, then the general rule. */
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

/* Whether one list is a rotation of the other, by Shiloach's method: linear time and no memory. It
 * tries rotation i of `a` against rotation j of `b`, looking for the least rotation of both. Where
 * they differ, the greater cannot be the least, nor can any that begins inside its matched
 * prefix. */
static bool is_rotation(const uint32_t *a, const uint32_t *b, uint32_t size)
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

enum { THETA0_GATE = THETA0_TILES, THETA0_LOOPS = 2 };

/* A permutation of the tiles of θ0: slot i of the body gets the tile from slot from[i]. */
struct theta0_permutation {
    uint8_t from[THETA0_TILES + 1];
};

static const struct theta0_permutation identity = {{0, 1, 2, 3, 4, 5, THETA0_GATE}};

static uint8_t slot_of(const uint32_t *body, uint32_t cell)
{
    uint8_t slot = 0;
    while (slot < THETA0_TILES && body[slot] != cell)
        slot++;
    return slot;
}

/* The permutation of one round trip: down the tree to `low`, across to its ancestor `high`, and
 * back up. It rotates the tiles below `high` by one place. */
static struct theta0_permutation loop(const struct block_tree *tree, const uint32_t *body,
                                      uint32_t low, uint32_t high)
{
    struct theta0_permutation permutation = identity;
    uint32_t cell = low;
    for (; tree->nodes[cell].parent != high; cell = tree->nodes[cell].parent)
        permutation.from[slot_of(body, tree->nodes[cell].parent)] = slot_of(body, cell);
    permutation.from[slot_of(body, low)] = slot_of(body, cell);
    return permutation;
}

/* The group's generators: a round trip through each of the two edges that are not in the tree. */
static void find_loops(const struct block_tree *tree, const struct graph_block *block,
                       struct theta0_permutation loops[THETA0_LOOPS])
{
    const uint32_t *body = tree->bodies + block->first;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < THETA0_TILES; slot++) {
        uint32_t low = body[slot];
        for (uint32_t high = tree->nodes[low].parent; high != block->gate;) {
            high = tree->nodes[high].parent;
            if (graph_has_edge(tree->graph, low, high))
                loops[count++] = loop(tree, body, low, high);
        }
    }
}

static bool turns_into(struct theta0_permutation permutation, const uint32_t *tiles,
                       const uint32_t *goal)
{
    for (uint32_t slot = 0; slot < THETA0_TILES; slot++)
        if (tiles[permutation.from[slot]] != goal[slot])
            return false;
    return true;
}

bool theta0_reaches(const struct block_tree *tree, const struct graph_block *block,
                    const uint32_t *tiles, const uint32_t *goal)
{
    struct theta0_permutation loops[THETA0_LOOPS] = {identity, identity};
    find_loops(tree, block, loops);
    /* Lists the group. It is sharply 3-transitive, so three slots identify an element. */
    bool seen[THETA0_TILES][THETA0_TILES][THETA0_TILES] = {[0][1][2] = true};
    struct theta0_permutation group[THETA0_ORDER] = {identity};
    for (uint32_t next = 0, count = 1; next < count; next++) {
        if (turns_into(group[next], tiles, goal))
            return true;
        for (uint32_t i = 0; i < THETA0_LOOPS; i++) {
            struct theta0_permutation product = identity;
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

static void clear_scratch(const struct decomposition *parts, const uint32_t *tiles, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++)
        parts->scratch[tiles[i]] = 0;
}

uint32_t rule_find_surplus(const struct decomposition *parts, const uint32_t *tiles,
                           const uint32_t *others, uint32_t size)
{
    uint32_t *unmatched = parts->scratch;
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
    clear_scratch(parts, others, size);
    return surplus;
}

uint32_t rule_find_identical(const struct decomposition *parts, const struct puzzle_part *part)
{
    const uint32_t *goal = parts->goal.tiles + part->first;
    uint32_t identical = 0;
    for (uint32_t i = 0; i < part->size && identical == 0; i++)
        if (parts->scratch[goal[i]]++ > 0)
            identical = goal[i];
    clear_scratch(parts, goal, part->size);
    return identical;
}

uint32_t rule_count_swaps(const struct decomposition *parts, const struct puzzle_part *part)
{
    const uint32_t *tiles = parts->start.tiles + part->first;
    const uint32_t *goal = parts->goal.tiles + part->first;
    uint32_t *replacement = parts->scratch;
    for (uint32_t i = 0; i < part->size; i++)
        replacement[goal[i]] = tiles[i];
    uint32_t cycles = 0;
    for (uint32_t i = 0; i < part->size; i++) {
        cycles += replacement[goal[i]] != 0;
        for (uint32_t tile = goal[i]; replacement[tile] != 0;) {
            uint32_t next = replacement[tile];
            replacement[tile] = 0;
            tile = next;
        }
    }
    return part->size - cycles;
}

bool rule_passes(const struct decomposition *parts, const struct puzzle_part *part)
{
    const uint32_t *tiles = parts->start.tiles + part->first;
    const uint32_t *goal = parts->goal.tiles + part->first;
    if (rule_find_surplus(parts, tiles, goal, part->size) != NOWHERE)
        return false;
    switch (part->group) {
    case GROUP_TRIVIAL:
        return memcmp(tiles, goal, part->size * sizeof *tiles) == 0;
    case GROUP_CYCLIC:
        return is_rotation(tiles, goal, part->size);
    case GROUP_THETA0:
        return theta0_reaches(&parts->tree, &parts->tree.blocks[part->index], tiles, goal);
    case GROUP_ALTERNATING:
        return rule_find_identical(parts, part) != 0 || rule_count_swaps(parts, part) % 2 == 0;
    default:
        return true;
    }
}

bool rule_holds(const struct decomposition *parts)
{
    for (uint32_t i = 0; i < parts->count; i++)
        if (!rule_passes(parts, &parts->list[i]))
            return false;
    return !parts->unbalanced;
}

fifteen_status rule_decide(const struct graph_problem *problem, bool *reachable)
{
    struct decomposition parts;
    bool made = decomposition_create(problem, &parts);
    *reachable = made && rule_holds(&parts);
    decomposition_free(&parts);
    return made ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;
}
