#include "beam/graph/level.h"

#include "base/memory.h"
#include "model/zobrist.h"

#include <string.h>

enum { SEEN_EACH = 16, FEWEST_SEEN = 1 << 12, MAX_BUCKETS = 2048, LOOK_AHEAD = 12 };

struct child {
    int64_t cost;
    uint64_t hash;
    struct link link;
    uint16_t piece; /* The number that the tile goes on under. */
    uint16_t bucket;
};

static size_t node_bytes(const struct state_space *space)
{
    return sizeof(struct node) + (space->cells + 1) / 2 * 4 * sizeof(uint16_t);
}

size_t level_bytes_each(const struct state_space *space)
{
    return 2 * node_bytes(space) + 2 * SEEN_EACH * sizeof(uint32_t) +
           space->most_moves * (sizeof(struct child) + sizeof(uint32_t));
}

bool level_create(struct level *level, const struct tariff *tariff, uint32_t width)
{
    const struct state_space *space = tariff->space;
    const fifteen_context *context = space->problem.context;
    size_t children = (size_t)width * space->most_moves;
    size_t seen_count = FEWEST_SEEN;
    while (seen_count < (size_t)width * SEEN_EACH)
        seen_count *= 2;
    *level = (struct level){
        .tariff = tariff,
        .width = width,
        .node_bytes = node_bytes(space),
        .nodes = memory_allocate(context, width, node_bytes(space)),
        .next_nodes = memory_allocate(context, width, node_bytes(space)),
        .children = memory_allocate(context, children, sizeof *level->children),
        .order = memory_allocate(context, children, sizeof *level->order),
        .seen = memory_allocate(context, seen_count, sizeof *level->seen),
        .seen_count = seen_count,
    };
    return level->nodes && level->next_nodes && level->children && level->order && level->seen;
}

void level_free(struct level *level)
{
    const fifteen_context *context = level->tariff->space->problem.context;
    memory_free(context, level->nodes);
    memory_free(context, level->next_nodes);
    memory_free(context, level->children);
    memory_free(context, level->order);
    memory_free(context, level->seen);
}

/* The number under which a tile on this cell costs least, if its owner takes the tile's in return.
 * Stores the tile's cost, with any change in the other's. */
static inline uint16_t best_number(const struct tariff *tariff, const uint16_t *places,
                                   uint16_t piece, uint32_t cell, int64_t *cost)
{
    struct kind kind = tariff->space->kinds[piece];
    uint16_t best = piece;
    *cost = tariff_cost(tariff, piece, cell);
    for (uint16_t other = kind.first; kind.count > 1 && other < kind.first + kind.count; other++) {
        int64_t traded = tariff_cost(tariff, other, cell) +
                         tariff_cost(tariff, piece, places[other]) -
                         tariff_cost(tariff, other, places[other]);
        if (traded < *cost) {
            *cost = traded;
            best = other;
        }
    }
    return best;
}

static inline void trade(uint16_t *numbers, uint32_t cells, uint16_t a, uint16_t b)
{
    uint16_t *places = numbers + cells;
    uint16_t place = places[a];
    places[a] = places[b];
    places[b] = place;
    numbers[places[a]] = a;
    numbers[place] = b;
}

/* For the board after this blank and this tile have changed places; both are 0 for no change. */
static inline int64_t pull_on(const struct tariff *tariff, const uint16_t *places, uint32_t blank,
                              uint32_t piece)
{
    const struct state_space *space = tariff->space;
    uint32_t cell = places[tariff->focus == piece ? blank : tariff->focus];
    if (tariff->pull == 0 || cell == space->homes[tariff->focus])
        return 0;
    const uint16_t *distances = state_space_distances(space, cell);
    uint32_t nearest = OTHER_COMPONENT;
    for (uint32_t i = 0; i < space->blanks; i++) {
        uint32_t distance = distances[places[i == blank ? piece : i]];
        nearest = distance < nearest ? distance : nearest;
    }
    return tariff->pull * nearest;
}

static inline uint32_t *seen_slot(const struct level *level, uint64_t hash)
{
    return &level->seen[hash & (level->seen_count - 1)];
}

/* Notes the hash, and says whether it is new. */
static inline bool see(const struct level *level, uint64_t hash)
{
    uint32_t mark = (uint32_t)((hash ^ level->salt) >> 32);
    bool is_new = *seen_slot(level, hash) != mark;
    *seen_slot(level, hash) = mark;
    return is_new;
}

int64_t level_steering(const struct level *level, const struct node *node)
{
    const struct tariff *tariff = level->tariff;
    const uint16_t *places = node_places(node, tariff->space);
    int64_t sum = pull_on(tariff, places, 0, 0);
    for (uint32_t blank = 0; blank < tariff->space->blanks; blank++)
        sum += tariff->field[places[blank]];
    return sum;
}

void level_restart(struct level *level, const uint16_t *places)
{
    const struct tariff *tariff = level->tariff;
    const struct state_space *space = tariff->space;
    struct node *root = level_node(level, 0);
    uint16_t *own = root->numbers + space->cells;
    for (uint16_t piece = 0; piece < space->cells; piece++) {
        own[piece] = places[piece];
        root->numbers[own[piece]] = piece;
    }
    int64_t cost;
    for (bool has_traded = space->has_alike_tiles; has_traded;) {
        has_traded = false;
        for (uint16_t piece = (uint16_t)space->blanks; piece < space->cells; piece++) {
            uint16_t number = best_number(tariff, own, piece, own[piece], &cost);
            trade(root->numbers, space->cells, piece, number);
            has_traded |= number != piece;
        }
    }
    root->cost = level_steering(level, root);
    root->hash = 0;
    for (uint32_t piece = space->blanks; piece < space->cells; piece++) {
        root->cost += tariff_cost(tariff, piece, own[piece]);
        root->hash ^= zobrist_slide(space->kinds[piece].first,
                                    (struct slide){own[piece], space->homes[piece]});
    }
    level->count = 1;
    level->salt = random_mix(level->salt + 1);
    see(level, root->hash);
}

void level_charge_steering(struct level *level, int sign)
{
    for (uint32_t i = 0; i < level->count; i++) {
        struct node *node = level_node(level, i);
        node->cost += sign * level_steering(level, node);
    }
}

static inline size_t add_children(const struct level *level, uint32_t parent, struct link came_by,
                                  struct child *children)
{
    const struct tariff *tariff = level->tariff;
    const struct state_space *space = tariff->space;
    const struct graph *graph = space->problem.graph;
    const struct node *node = level_node(level, parent);
    const uint16_t *places = node_places(node, space);
    int64_t base = node->cost - pull_on(tariff, places, 0, 0);
    size_t count = 0;
    for (uint32_t blank = 0; blank < space->blanks; blank++) {
        uint16_t to = places[blank];
        for (uint32_t i = graph->first[to]; i < graph->first[to + 1]; i++) {
            uint16_t from = (uint16_t)graph->neighbours[i];
            uint16_t piece = node->numbers[from];
            if (piece < space->blanks || (from == came_by.to && to == came_by.from))
                continue;
            int64_t cost;
            uint16_t number = best_number(tariff, places, piece, to, &cost);
            children[count++] = (struct child){
                .cost = base + tariff->field[from] - tariff->field[to] + cost -
                        tariff_cost(tariff, piece, from) + pull_on(tariff, places, blank, piece),
                .hash =
                    node->hash ^ zobrist_slide(space->kinds[piece].first, (struct slide){from, to}),
                .link = {parent, from, to},
                .piece = number,
            };
        }
    }
    return count;
}

/* A counting sort, exact only to within a bucket. Returns 1 if it has put the goal first, and
 * otherwise the count. */
static size_t sort_children(struct level *level, size_t count)
{
    struct child *children = level->children;
    int64_t least = INT64_MAX;
    int64_t most = INT64_MIN;
    for (uint32_t i = 0; i < count; i++) {
        least = children[i].cost < least ? children[i].cost : least;
        most = children[i].cost > most ? children[i].cost : most;
        if (children[i].hash == 0) {
            level->order[0] = i;
            return 1;
        }
    }
    size_t buckets = count + 32 < MAX_BUCKETS ? count + 32 : MAX_BUCKETS;
    unsigned shift = 0;
    while (count > 0 && (most - least) >> shift >= (int64_t)buckets)
        shift++;
    uint32_t firsts[MAX_BUCKETS + 1];
    memset(firsts, 0, (buckets + 1) * sizeof *firsts);
    for (size_t i = 0; i < count; i++) {
        children[i].bucket = (uint16_t)((children[i].cost - least) >> shift);
        firsts[children[i].bucket + 1]++;
    }
    for (size_t bucket = 1; bucket < buckets; bucket++)
        firsts[bucket] += firsts[bucket - 1];
    for (uint32_t i = 0; i < count; i++)
        level->order[firsts[children[i].bucket]++] = i;
    return count;
}

static inline void make_node(const struct level *level, const struct child *child,
                             struct node *node)
{
    const struct state_space *space = level->tariff->space;
    memcpy(node, level_node(level, child->link.parent), level->node_bytes);
    const uint16_t *places = node_places(node, space);
    uint16_t piece = node->numbers[child->link.from];
    trade(node->numbers, space->cells, piece, node->numbers[child->link.to]);
    node->cost = child->cost;
    node->hash = child->hash;
    if (child->piece != piece) {
        node->cost -= pull_on(level->tariff, places, 0, 0);
        trade(node->numbers, space->cells, piece, child->piece);
        node->cost += pull_on(level->tariff, places, 0, 0);
    }
}

void level_advance(struct level *level, const struct link *came_by, struct link *links)
{
    size_t count = 0;
    for (uint32_t parent = 0; parent < level->count; parent++)
        count += add_children(level, parent, came_by ? came_by[parent] : (struct link){0},
                              level->children + count);
    level->nodes_generated += count;
    count = sort_children(level, count);

    char *next = level->next_nodes;
    level->count = 0;
    for (size_t i = 0; i < count && level->count < level->width; i++) {
        if (i + LOOK_AHEAD < count) {
            const struct child *coming = &level->children[level->order[i + LOOK_AHEAD]];
            __builtin_prefetch(seen_slot(level, coming->hash));
            __builtin_prefetch(level_node(level, coming->link.parent));
        }
        const struct child *child = &level->children[level->order[i]];
        if (!see(level, child->hash) && child->hash != 0)
            continue;
        make_node(level, child, (struct node *)(next + level->count * level->node_bytes));
        links[level->count++] = child->link;
    }
    level->next_nodes = level->nodes;
    level->nodes = next;
}
