/* The ear decomposition of a part. It grows from a shortest cycle, the base cycle, by short ears in
 * breadth-first order. When the ears are filled in the opposite order, the cells that remain stay
 * compact, and their tiles can still pass each other. */
#include "construct/graph/builder.h"

#include <string.h>

static bool is_bridge(const struct builder *builder, uint32_t a, uint32_t b)
{
    const struct tree_node *nodes = builder->tree->nodes;
    return block_tree_hangs_by_bridge(builder->tree, nodes[a].depth > nodes[b].depth ? a : b);
}

static bool is_on_cycle(const struct builder *builder, uint32_t cell)
{
    const uint32_t *neighbours = graph_neighbours(builder->graph, cell);
    for (uint32_t i = 0; i < graph_degree(builder->graph, cell); i++)
        if (builder->open[neighbours[i]] && !is_bridge(builder, cell, neighbours[i]))
            return true;
    return false;
}

/* Puts into `order` the closed walk made of the search's paths to the neighbours `a` and `b`. */
static void list_cycle(struct builder *builder, const struct lazy_bfs *bfs, uint32_t a, uint32_t b)
{
    uint32_t length = lazy_bfs_distance(bfs, a) + lazy_bfs_distance(bfs, b) + 1;
    for (; a != NOWHERE; a = lazy_bfs_from(bfs, a))
        builder->order[lazy_bfs_distance(bfs, a)] = a;
    for (; lazy_bfs_from(bfs, b) != NOWHERE; b = lazy_bfs_from(bfs, b))
        builder->order[length - lazy_bfs_distance(bfs, b)] = b;
}

/* Lists in `order` a closed walk through `fork`, if one is shorter than `best`, and returns the
 * best length. */
static uint32_t shorten_cycle(struct builder *builder, uint32_t fork, uint32_t best)
{
    struct lazy_bfs *bfs = &builder->board.bfs;
    lazy_bfs_begin_at(bfs, builder->open, fork);
    for (uint32_t cell = lazy_bfs_next(bfs); cell != NOWHERE; cell = lazy_bfs_next(bfs)) {
        uint32_t distance = lazy_bfs_distance(bfs, cell);
        if (2 * distance >= best || best == 3)
            break;
        const uint32_t *neighbours = graph_neighbours(builder->graph, cell);
        for (uint32_t i = 0; i < graph_degree(builder->graph, cell); i++) {
            uint32_t other = lazy_bfs_distance(bfs, neighbours[i]);
            if (other > distance || neighbours[i] == lazy_bfs_from(bfs, cell) ||
                distance + other + 1 >= best)
                continue;
            best = distance + other + 1;
            list_cycle(builder, bfs, cell, neighbours[i]);
        }
        bfs->work += graph_degree(builder->graph, cell);
    }
    return best;
}

/* Lists in `order` the shortest cycle, the one nearest to `start` if there are several; in a tree,
 * just the nearest fork. Returns the number of cells. The shortest closed walk repeats no cell, so
 * it is a cycle. */
static uint32_t find_base_cycle(struct builder *builder, uint32_t start)
{
    uint32_t best = builder->graph->cells + 1;
    uint32_t nearest = NOWHERE;
    lazy_bfs_begin_at(&builder->route, builder->open, start);
    for (uint32_t cell = start; cell != NOWHERE; cell = lazy_bfs_next(&builder->route)) {
        if (builder_degree(builder, cell) < 3)
            continue;
        nearest = nearest == NOWHERE ? cell : nearest;
        if (is_on_cycle(builder, cell))
            best = shorten_cycle(builder, cell, best);
        if (builder_status(builder) != FIFTEEN_OK)
            return 0;
    }
    if (best <= builder->graph->cells)
        return best;
    builder->order[0] = nearest;
    return 1;
}

/* Takes the next `size` cells of `order` as an ear. */
static void add_ear(struct builder *builder, uint32_t size, uint32_t from, uint32_t to)
{
    uint32_t previous = from;
    for (uint32_t i = builder->size; i < builder->size + size; i++) {
        uint32_t cell = builder->order[i];
        builder->unplanned[cell] = false;
        builder->rank[cell] = i;
        builder->side[cell] = !builder->side[previous];
        builder->bridge_parent[cell] = to == NOWHERE ? from : NOWHERE;
        previous = cell;
    }
    bool odd = to != NOWHERE && builder->side[previous] == builder->side[to];
    builder->ears[builder->ear_count++] = (struct ear){builder->size, size, from, to, odd};
    builder->size += size;
}

/* Stores up to two of a cell's neighbours that are already in ears, of opposite colours if
 * possible, and counts them. */
static uint32_t find_anchors(struct builder *builder, uint32_t cell, uint32_t anchors[2])
{
    const uint32_t *neighbours = graph_neighbours(builder->graph, cell);
    uint32_t count = 0;
    for (uint32_t i = 0; i < graph_degree(builder->graph, cell); i++) {
        uint32_t other = neighbours[i];
        if (!builder->open[other] || builder->unplanned[other])
            continue;
        if (count < 2)
            anchors[count++] = other;
        else if (builder->side[other] != builder->side[anchors[0]])
            anchors[1] = other;
    }
    return count;
}

/* Adds the ear that `route` has found from `from` to `last`, less any cells that it can skip. */
static void add_path(struct builder *builder, uint32_t from, uint32_t last, uint32_t to)
{
    uint32_t size = 2;
    for (uint32_t cell = lazy_bfs_from(&builder->route, last);
         !graph_has_edge(builder->graph, cell, from); cell = lazy_bfs_from(&builder->route, cell))
        size++;
    for (uint32_t i = size; i-- > 0; last = lazy_bfs_from(&builder->route, last))
        builder->order[builder->size + i] = last;
    add_ear(builder, size, from, to);
}

/* Adds the nearest ear to the edge from `from` to `next`, which need not include `next`. */
static void add_ear_near(struct builder *builder, uint32_t from, uint32_t next, bool loops)
{
    if (is_bridge(builder, from, next)) {
        builder->order[builder->size] = next;
        add_ear(builder, 1, from, NOWHERE);
        return;
    }
    lazy_bfs_begin_at(&builder->route, builder->unplanned, next);
    for (;;) {
        uint32_t cell = lazy_bfs_next(&builder->route);
        uint32_t anchors[2];
        uint32_t count = find_anchors(builder, cell, anchors);
        if (count == 2) {
            builder->order[builder->size] = cell;
            add_ear(builder, 1, anchors[0], anchors[1]);
            return;
        }
        if (count == 1 && cell != next && (loops || anchors[0] != from)) {
            add_path(builder, from, cell, anchors[0]);
            return;
        }
    }
}

/* Rotates the base cycle in `order` so that it begins where the second ear does. */
static void align_cycle(struct builder *builder, uint32_t length)
{
    uint32_t root = builder->ears[1].from;
    uint32_t turn = builder->rank[root];
    memcpy(builder->scratch, builder->order, length * sizeof *builder->scratch);
    for (uint32_t i = 0; i < length; i++) {
        builder->order[i] = builder->scratch[(i + turn) % length];
        builder->rank[builder->order[i]] = i;
    }
    builder->ears[0].from = builder->ears[0].to = root;
}

void builder_plan_ears(struct builder *builder, const uint32_t *cells, uint32_t count, bool loops)
{
    uint32_t blank = cells[0];
    for (uint32_t i = 0; i < count; i++) {
        builder->unplanned[cells[i]] = true;
        blank = builder->goal.tiles[cells[i]] == 0 ? cells[i] : blank;
    }
    uint32_t base = find_base_cycle(builder, blank);
    if (base == 0)
        return;
    uint32_t root = builder->order[0];
    builder->unplanned[root] = false;
    builder->rank[root] = 0;
    builder->bridge_parent[root] = NOWHERE;
    builder->size = 1;
    builder->ear_count = 0;
    if (base > 1)
        add_ear(builder, base - 1, root, root);
    for (uint32_t next = 0; next < builder->size; next++) {
        uint32_t cell = builder->order[next];
        const uint32_t *neighbours = graph_neighbours(builder->graph, cell);
        for (uint32_t i = 0; i < graph_degree(builder->graph, cell); i++)
            while (builder->unplanned[neighbours[i]])
                add_ear_near(builder, cell, neighbours[i], loops);
    }
    if (base > 1)
        align_cycle(builder, base);
}
