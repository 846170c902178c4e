#include "theory/repair.h"

#include "base/memory.h"
#include "theory/rule.h"

/* Any swap of two tiles fixes the parity. The best sends both home, and the next best sends one. */
void repair_find_on_grid(const struct grid_problem *problem, uint32_t cells[2])
{
    /* The default, for when the only misplaced tile belongs on the blank's cell. */
    cells[0] = problem->blank < 2 ? 2 : 0;
    cells[1] = cells[0] + 1;
    for (uint32_t cell = 0; cell < grid_cells(problem->grid); cell++) {
        uint32_t home = problem->home[cell];
        if (home == cell || cell == problem->blank || home == problem->blank)
            continue;
        cells[0] = cell;
        cells[1] = home;
        if (problem->home[home] == cell)
            break;
    }
}

enum { MODULUS = 2147483647, BASE = 1103515245 };

/* Rabin-Karp hashes of the prefixes of two lists, which compare the first list with any rotation of
 * the second in logarithmic time. */
struct rotation_hashes {
    const fifteen_context *context;
    uint32_t size;
    uint32_t *powers;
    uint32_t *fixed;  /* The hashes of the first list. */
    uint32_t *turned; /* The hashes of the second list, written twice in a row. */
};

static uint32_t extend(uint32_t hash, uint32_t tile)
{
    return (uint32_t)(((uint64_t)hash * BASE + tile) % MODULUS);
}

/* Returns false if memory ran out, and then there is nothing to free. */
static bool rotation_hashes_create(const fifteen_context *context, const uint32_t *a,
                                   const uint32_t *b, uint32_t size, struct rotation_hashes *index)
{
    size_t stride = (size_t)size + 1;
    uint32_t *words = memory_allocate(context, 4 * stride, sizeof *words);
    if (!words)
        return false;
    *index = (struct rotation_hashes){context, size, words, words + stride, words + 2 * stride};
    index->powers[0] = 1;
    for (uint32_t i = 0; i < size; i++) {
        index->powers[i + 1] = extend(index->powers[i], 0);
        index->fixed[i + 1] = extend(index->fixed[i], a[i]);
    }
    for (uint32_t i = 0; i < 2 * size; i++)
        index->turned[i + 1] = extend(index->turned[i], b[i % size]);
    return true;
}

static void rotation_hashes_free(struct rotation_hashes *index)
{
    memory_free(index->context, index->powers);
}

static uint64_t hash_of(const struct rotation_hashes *index, const uint32_t *prefixes,
                        uint32_t length)
{
    return (prefixes[length] + (uint64_t)(MODULUS - prefixes[0]) * index->powers[length]) % MODULUS;
}

static bool agree(const struct rotation_hashes *index, uint32_t turn, uint32_t from,
                  uint32_t length)
{
    return length <= index->size - from && hash_of(index, index->fixed + from, length) ==
                                               hash_of(index, index->turned + from + turn, length);
}

/* The first i from `from` on where a[i] differs from b[(i + turn) % size], or the size. Hashes that
 * collide can hide a difference, but never invent one. */
static uint32_t next_difference(const struct rotation_hashes *index, uint32_t turn, uint32_t from)
{
    uint32_t stride = 1;
    for (; agree(index, turn, from, stride); stride *= 2)
        from += stride;
    while ((stride /= 2) > 0)
        if (agree(index, turn, from, stride))
            from += stride;
    return from;
}

/* Each try takes linear time, so failed tries are limited. θ0 may need all of its 15 swaps. In
 * other parts, tries either all fail or rarely do. */
enum { MOST_FAILURES = 15 };

/* The search for the best change to one part: a swap within it, or a trade of one of its tiles for
 * `incoming`. */
struct repair_search {
    struct decomposition *parts;
    const struct puzzle_part *part;
    uint32_t incoming; /* 0 for a swap. */
    uint32_t *tiles;   /* The part's slots in `parts->start`. */
    const uint32_t *cells;
    const uint32_t *goal;
    uint32_t score; /* 0, or 1 plus the tiles that the best change sends home. */
    uint32_t slots[2];
    uint32_t failures;
};

static struct repair_search search_in(struct decomposition *parts, const struct puzzle_part *part)
{
    return (struct repair_search){
        .parts = parts,
        .part = part,
        .tiles = parts->start.tiles + part->first,
        .cells = parts->start.cells + part->first,
        .goal = parts->goal.tiles + part->first,
    };
}

static uint32_t wanted_on(const struct repair_search *search, uint32_t slot)
{
    return search->parts->problem.goal[search->cells[slot]];
}

static uint32_t score_of(const struct repair_search *search, uint32_t a, uint32_t b)
{
    if (search->incoming)
        return 1U + (wanted_on(search, a) == search->incoming);
    return 1U + (wanted_on(search, a) == search->tiles[b]) +
           (wanted_on(search, b) == search->tiles[a]);
}

/* Keeps the change if it scores higher and makes the part pass. For a trade, a == b. */
static void try_change(struct repair_search *search, uint32_t a, uint32_t b)
{
    uint32_t score = score_of(search, a, b);
    if (score <= search->score || search->failures == MOST_FAILURES)
        return;
    uint32_t first = search->tiles[a];
    uint32_t second = search->tiles[b];
    search->tiles[b] = first;
    search->tiles[a] = search->incoming ? search->incoming : second;
    if (rule_passes(search->parts, search->part)) {
        search->score = score;
        search->slots[0] = a;
        search->slots[1] = b;
    } else {
        search->failures++;
    }
    search->tiles[a] = first;
    search->tiles[b] = second;
}

/* Where tiles cannot be reordered, only the first and last wrong slots can be the ones to
 * change. */
static void search_fixed_order(struct repair_search *search)
{
    uint32_t first = 0;
    uint32_t last = search->part->size - 1;
    while (search->tiles[first] == search->goal[first])
        first++;
    while (search->tiles[last] == search->goal[last])
        last--;
    try_change(search, first, search->incoming ? first : last);
}

/* On a cycle, looks for a rotation of the goal that differs in two slots, or in one for a trade. */
static bool search_rotations(struct repair_search *search)
{
    uint32_t size = search->part->size;
    struct rotation_hashes index;
    if (!rotation_hashes_create(search->parts->problem.context, search->tiles, search->goal, size,
                                &index))
        return false;
    for (uint32_t turn = 0; turn < size; turn++) {
        uint32_t a = next_difference(&index, turn, 0);
        uint32_t b = search->incoming || a == size ? a : next_difference(&index, turn, a + 1);
        if (b < size && next_difference(&index, turn, b + 1) == size)
            try_change(search, a, b);
    }
    rotation_hashes_free(&index);
    return true;
}

/* Any swap fixes a wrong parity, so only the best one is tried. */
static void search_parity(struct repair_search *search)
{
    uint32_t *slot_of = search->parts->scratch;
    for (uint32_t slot = 0; slot < search->part->size; slot++)
        slot_of[search->tiles[slot]] = slot;
    uint32_t best[2] = {0, 1};
    for (uint32_t slot = 0; slot < search->part->size; slot++) {
        uint32_t other = slot_of[wanted_on(search, slot)];
        if (other != slot && score_of(search, slot, other) > score_of(search, best[0], best[1])) {
            best[0] = slot;
            best[1] = other;
        }
    }
    for (uint32_t slot = 0; slot < search->part->size; slot++)
        slot_of[search->tiles[slot]] = 0;
    try_change(search, best[0], best[1]);
}

static bool search_swaps(struct repair_search *search)
{
    if (search->part->group == GROUP_CYCLIC)
        return search_rotations(search);
    if (search->part->group == GROUP_TRIVIAL)
        search_fixed_order(search);
    else if (search->part->group == GROUP_ALTERNATING)
        search_parity(search);
    else
        for (uint32_t a = 0; a < search->part->size; a++)
            for (uint32_t b = 0; b < a; b++)
                try_change(search, a, b);
    return true;
}

static bool search_trades(struct repair_search *search, uint32_t outgoing, uint32_t incoming)
{
    search->incoming = incoming;
    if (search->part->group == GROUP_CYCLIC)
        return search_rotations(search);
    if (search->part->group == GROUP_TRIVIAL)
        search_fixed_order(search);
    else
        for (uint32_t slot = 0; slot < search->part->size; slot++)
            if (search->tiles[slot] == outgoing)
                try_change(search, slot, slot);
    return true;
}

static bool repair_one(struct repair_search *search, uint32_t cells[2])
{
    if (!search_swaps(search))
        return false;
    for (int i = 0; i < 2 && search->score > 0; i++)
        cells[i] = search->cells[search->slots[i]];
    return true;
}

static bool repair_two(struct repair_search searches[2], uint32_t cells[2])
{
    uint32_t misplaced[2];
    for (int i = 0; i < 2; i++) {
        const struct repair_search *search = &searches[i];
        uint32_t slot =
            rule_find_surplus(search->parts, search->tiles, search->goal, search->part->size);
        if (slot == NOWHERE)
            return true;
        misplaced[i] = search->tiles[slot];
    }
    for (int i = 0; i < 2; i++)
        if (!search_trades(&searches[i], misplaced[i], misplaced[1 - i]))
            return false;
    for (int i = 0; i < 2 && searches[0].score > 0 && searches[1].score > 0; i++)
        cells[i] = searches[i].cells[searches[i].slots[0]];
    return true;
}

/* A swap changes at most two parts, and a swap between two parts breaks either one that passed. So
 * the swap is within the one part that fails, or between the two that do. */
bool repair_find(struct decomposition *parts, uint32_t cells[2])
{
    cells[0] = cells[1] = NOWHERE;
    struct repair_search searches[2];
    uint32_t failing = 0;
    for (uint32_t i = 0; i < parts->count; i++) {
        if (rule_passes(parts, &parts->list[i]))
            continue;
        if (failing == 2)
            return true;
        searches[failing++] = search_in(parts, &parts->list[i]);
    }
    if (failing == 0)
        return true;
    return failing == 1 ? repair_one(searches, cells) : repair_two(searches, cells);
}
