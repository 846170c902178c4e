#include "theory/theta0.h"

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
static void find_loops(const struct structure *structure, const struct block *block,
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

bool theta0_reaches(const struct structure *structure, const struct block *block,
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
