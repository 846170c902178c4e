#include "theory/repair.h"

#include "base/memory.h"
#include "theory/rule.h"

enum { MODULUS = 2147483647, BASE = 1103515245 };

/* Compares one list with any rotation of another in logarithmic time, by hashes of prefixes. */
struct ring_index {
    const fifteen_context *context;
    uint32_t size;
    uint32_t *powers;
    uint32_t *fixed;
    uint32_t *turned; /* Of the second list, written twice. */
};

static uint32_t extend(uint32_t hash, uint32_t tile)
{
    return (uint32_t)(((uint64_t)hash * BASE + tile) % MODULUS);
}

/* Returns false if memory ran out, and then there is nothing to free. */
static bool ring_index_create(const fifteen_context *context, const uint32_t *a, const uint32_t *b,
                              uint32_t size, struct ring_index *index)
{
    size_t stride = (size_t)size + 1;
    uint32_t *words = memory_allocate(context, 4 * stride, sizeof *words);
    if (!words)
        return false;
    *index = (struct ring_index){context, size, words, words + stride, words + 2 * stride};
    index->powers[0] = 1;
    for (uint32_t i = 0; i < size; i++) {
        index->powers[i + 1] = extend(index->powers[i], 0);
        index->fixed[i + 1] = extend(index->fixed[i], a[i]);
    }
    for (uint32_t i = 0; i < 2 * size; i++)
        index->turned[i + 1] = extend(index->turned[i], b[i % size]);
    return true;
}

static void ring_index_free(struct ring_index *index)
{
    memory_free(index->context, index->powers);
}

static uint64_t hash_of(const struct ring_index *index, const uint32_t *prefixes, uint32_t length)
{
    return (prefixes[length] + (uint64_t)(MODULUS - prefixes[0]) * index->powers[length]) % MODULUS;
}

static bool agree(const struct ring_index *index, uint32_t turn, uint32_t from, uint32_t length)
{
    return length <= index->size - from && hash_of(index, index->fixed + from, length) ==
                                               hash_of(index, index->turned + from + turn, length);
}

/* The first i from `from` on where a[i] differs from b[(i + turn) % size], or the size. Hashes that
 * collide can hide a difference, but never invent one. */
static uint32_t ring_next_difference(const struct ring_index *index, uint32_t turn, uint32_t from)
{
    uint32_t stride = 1;
    for (; agree(index, turn, from, stride); stride *= 2)
        from += stride;
    while ((stride /= 2) > 0)
        if (agree(index, turn, from, stride))
            from += stride;
    return from;
}

/* As many as θ0 has swaps. In other zones, the tries that are made fail all together or rarely. */
enum { MOST_FAILURES = 15 };

/* The hunt for the best change to one zone: a swap within it, or one tile traded for `incoming`. */
struct hunt {
    struct zones *zones;
    const struct zone *zone;
    uint32_t incoming; /* 0 for a swap. */
    uint32_t *tiles;   /* The zone's part of the start's roster. */
    const uint32_t *cells;
    const uint32_t *goal;
    uint32_t merit; /* Of the best change so far: 1, plus the tiles that it sends home. */
    uint32_t slots[2];
    uint32_t failures;
};

static struct hunt hunt_in(struct zones *zones, const struct zone *zone)
{
    return (struct hunt){
        .zones = zones,
        .zone = zone,
        .tiles = zones->start.tiles + zone->first,
        .cells = zones->start.cells + zone->first,
        .goal = zones->goal.tiles + zone->first,
    };
}

static uint32_t wanted_on(const struct hunt *hunt, uint32_t slot)
{
    return hunt->zones->problem.goal[hunt->cells[slot]];
}

static uint32_t merit_of(const struct hunt *hunt, uint32_t a, uint32_t b)
{
    if (hunt->incoming)
        return 1U + (wanted_on(hunt, a) == hunt->incoming);
    return 1U + (wanted_on(hunt, a) == hunt->tiles[b]) + (wanted_on(hunt, b) == hunt->tiles[a]);
}

/* Keeps the change if it is better and works. A trade names its slot twice. */
static void try_change(struct hunt *hunt, uint32_t a, uint32_t b)
{
    uint32_t merit = merit_of(hunt, a, b);
    if (merit <= hunt->merit || hunt->failures == MOST_FAILURES)
        return;
    uint32_t first = hunt->tiles[a];
    uint32_t second = hunt->tiles[b];
    hunt->tiles[b] = first;
    hunt->tiles[a] = hunt->incoming ? hunt->incoming : second;
    if (rule_passes(hunt->zones, hunt->zone)) {
        hunt->merit = merit;
        hunt->slots[0] = a;
        hunt->slots[1] = b;
    } else {
        hunt->failures++;
    }
    hunt->tiles[a] = first;
    hunt->tiles[b] = second;
}

/* Only the first and last slots that differ can be the ones to change. */
static void hunt_in_order(struct hunt *hunt)
{
    uint32_t first = 0;
    uint32_t last = hunt->zone->size - 1;
    while (hunt->tiles[first] == hunt->goal[first])
        first++;
    while (hunt->tiles[last] == hunt->goal[last])
        last--;
    try_change(hunt, first, hunt->incoming ? first : last);
}

static bool hunt_round_ring(struct hunt *hunt)
{
    uint32_t size = hunt->zone->size;
    struct ring_index index;
    if (!ring_index_create(hunt->zones->problem.context, hunt->tiles, hunt->goal, size, &index))
        return false;
    for (uint32_t turn = 0; turn < size; turn++) {
        uint32_t a = ring_next_difference(&index, turn, 0);
        uint32_t b = hunt->incoming || a == size ? a : ring_next_difference(&index, turn, a + 1);
        if (b < size && ring_next_difference(&index, turn, b + 1) == size)
            try_change(hunt, a, b);
    }
    ring_index_free(&index);
    return true;
}

/* Any swap mends a parity, so look only for the best. */
static void hunt_for_parity(struct hunt *hunt)
{
    uint32_t *slot_of = hunt->zones->scratch;
    for (uint32_t slot = 0; slot < hunt->zone->size; slot++)
        slot_of[hunt->tiles[slot]] = slot;
    uint32_t best[2] = {0, 1};
    for (uint32_t slot = 0; slot < hunt->zone->size; slot++) {
        uint32_t other = slot_of[wanted_on(hunt, slot)];
        if (other != slot && merit_of(hunt, slot, other) > merit_of(hunt, best[0], best[1])) {
            best[0] = slot;
            best[1] = other;
        }
    }
    for (uint32_t slot = 0; slot < hunt->zone->size; slot++)
        slot_of[hunt->tiles[slot]] = 0;
    try_change(hunt, best[0], best[1]);
}

static bool hunt_for_swap(struct hunt *hunt)
{
    if (hunt->zone->freedom == FREEDOM_ROTATE)
        return hunt_round_ring(hunt);
    if (hunt->zone->freedom == FREEDOM_NONE)
        hunt_in_order(hunt);
    else if (hunt->zone->freedom == FREEDOM_EVEN)
        hunt_for_parity(hunt);
    else
        for (uint32_t a = 0; a < hunt->zone->size; a++)
            for (uint32_t b = 0; b < a; b++)
                try_change(hunt, a, b);
    return true;
}

static bool hunt_for_trade(struct hunt *hunt, uint32_t outgoing, uint32_t incoming)
{
    hunt->incoming = incoming;
    if (hunt->zone->freedom == FREEDOM_ROTATE)
        return hunt_round_ring(hunt);
    if (hunt->zone->freedom == FREEDOM_NONE)
        hunt_in_order(hunt);
    else
        for (uint32_t slot = 0; slot < hunt->zone->size; slot++)
            if (hunt->tiles[slot] == outgoing)
                try_change(hunt, slot, slot);
    return true;
}

static bool repair_one(struct hunt *hunt, uint32_t cells[2])
{
    if (!hunt_for_swap(hunt))
        return false;
    for (int i = 0; i < 2 && hunt->merit > 0; i++)
        cells[i] = hunt->cells[hunt->slots[i]];
    return true;
}

static bool repair_two(struct hunt hunts[2], uint32_t cells[2])
{
    uint32_t strays[2];
    for (int i = 0; i < 2; i++) {
        const struct hunt *hunt = &hunts[i];
        uint32_t slot = rule_find_surplus(hunt->zones, hunt->tiles, hunt->goal, hunt->zone->size);
        if (slot == NOWHERE)
            return true;
        strays[i] = hunt->tiles[slot];
    }
    for (int i = 0; i < 2; i++)
        if (!hunt_for_trade(&hunts[i], strays[i], strays[1 - i]))
            return false;
    for (int i = 0; i < 2 && hunts[0].merit > 0 && hunts[1].merit > 0; i++)
        cells[i] = hunts[i].cells[hunts[i].slots[0]];
    return true;
}

/* A swap changes at most two zones, and one between two zones spoils either if it passed. */
bool repair_find(struct zones *zones, uint32_t cells[2])
{
    cells[0] = cells[1] = NOWHERE;
    struct hunt hunts[2];
    uint32_t failing = 0;
    for (uint32_t i = 0; i < zones->count; i++) {
        if (rule_passes(zones, &zones->list[i]))
            continue;
        if (failing == 2)
            return true;
        hunts[failing++] = hunt_in(zones, &zones->list[i]);
    }
    if (failing == 0)
        return true;
    return failing == 1 ? repair_one(hunts, cells) : repair_two(hunts, cells);
}
