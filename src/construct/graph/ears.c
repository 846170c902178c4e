#include "construct/graph/ears.h"

#include <string.h>

static bool is_bridge(const struct yard *yard, uint32_t a, uint32_t b)
{
    const struct site *sites = yard->structure->sites;
    return structure_hangs_by_bridge(yard->structure, sites[a].depth > sites[b].depth ? a : b);
}

static bool is_on_cycle(const struct yard *yard, uint32_t cell)
{
    const uint32_t *neighbours = graph_neighbours(yard->graph, cell);
    for (uint32_t i = 0; i < graph_degree(yard->graph, cell); i++)
        if (yard->open[neighbours[i]] && !is_bridge(yard, cell, neighbours[i]))
            return true;
    return false;
}

/* Puts into `order` the closed walk that joins the probe's paths to two neighbours. */
static void list_cycle(struct yard *yard, const struct probe *probe, uint32_t a, uint32_t b)
{
    uint32_t length = probe_distance(probe, a) + probe_distance(probe, b) + 1;
    for (; a != NOWHERE; a = probe_from(probe, a))
        yard->order[probe_distance(probe, a)] = a;
    for (; probe_from(probe, b) != NOWHERE; b = probe_from(probe, b))
        yard->order[length - probe_distance(probe, b)] = b;
}

/* Lists a closed walk from the fork if one is shorter than `best`, and returns the new best. */
static uint32_t shorten_cycle(struct yard *yard, uint32_t fork, uint32_t best)
{
    struct probe *probe = &yard->board.probe;
    probe_begin_at(probe, yard->open, fork);
    for (uint32_t cell = probe_next(probe); cell != NOWHERE; cell = probe_next(probe)) {
        uint32_t distance = probe_distance(probe, cell);
        if (2 * distance >= best || best == 3)
            break;
        const uint32_t *neighbours = graph_neighbours(yard->graph, cell);
        for (uint32_t i = 0; i < graph_degree(yard->graph, cell); i++) {
            uint32_t other = probe_distance(probe, neighbours[i]);
            if (other > distance || neighbours[i] == probe_from(probe, cell) ||
                distance + other + 1 >= best)
                continue;
            best = distance + other + 1;
            list_cycle(yard, probe, cell, neighbours[i]);
        }
        probe->work += graph_degree(yard->graph, cell);
    }
    return best;
}

/* Lists the shortest cycle that is nearest to `start` or, in a tree, the nearest fork. Returns the
 * number of cells. The shortest of all closed walks repeats no cell. */
static uint32_t find_core(struct yard *yard, uint32_t start)
{
    uint32_t best = yard->graph->cells + 1;
    uint32_t nearest = NOWHERE;
    probe_begin_at(&yard->route, yard->open, start);
    for (uint32_t cell = start; cell != NOWHERE; cell = probe_next(&yard->route)) {
        if (yard_degree(yard, cell) < 3)
            continue;
        nearest = nearest == NOWHERE ? cell : nearest;
        if (is_on_cycle(yard, cell))
            best = shorten_cycle(yard, cell, best);
        if (yard_status(yard) != FIFTEEN_OK)
            return 0;
    }
    if (best <= yard->graph->cells)
        return best;
    yard->order[0] = nearest;
    return 1;
}

/* Takes the next `size` cells of `order` as an ear. */
static void add_ear(struct yard *yard, uint32_t size, uint32_t from, uint32_t to)
{
    uint32_t previous = from;
    for (uint32_t i = yard->size; i < yard->size + size; i++) {
        uint32_t cell = yard->order[i];
        yard->unplanned[cell] = false;
        yard->rank[cell] = i;
        yard->side[cell] = !yard->side[previous];
        yard->stem[cell] = to == NOWHERE ? from : NOWHERE;
        previous = cell;
    }
    bool odd = to != NOWHERE && yard->side[previous] == yard->side[to];
    yard->ears[yard->ear_count++] = (struct ear){yard->size, size, from, to, odd};
    yard->size += size;
}

/* Stores up to two planned neighbours of a cell, on opposite sides if it can, and counts them. */
static uint32_t find_anchors(struct yard *yard, uint32_t cell, uint32_t anchors[2])
{
    const uint32_t *neighbours = graph_neighbours(yard->graph, cell);
    uint32_t count = 0;
    for (uint32_t i = 0; i < graph_degree(yard->graph, cell); i++) {
        uint32_t other = neighbours[i];
        if (!yard->open[other] || yard->unplanned[other])
            continue;
        if (count < 2)
            anchors[count++] = other;
        else if (yard->side[other] != yard->side[anchors[0]])
            anchors[1] = other;
    }
    return count;
}

/* Adds the ear that the probe has found from `from` to `last`, less any cells that it can skip. */
static void add_path(struct yard *yard, uint32_t from, uint32_t last, uint32_t to)
{
    uint32_t size = 2;
    for (uint32_t cell = probe_from(&yard->route, last); !graph_has_edge(yard->graph, cell, from);
         cell = probe_from(&yard->route, cell))
        size++;
    for (uint32_t i = size; i-- > 0; last = probe_from(&yard->route, last))
        yard->order[yard->size + i] = last;
    add_ear(yard, size, from, to);
}

/* Adds the nearest ear to the edge from `from` to `next`, which need not include `next`. */
static void add_ear_near(struct yard *yard, uint32_t from, uint32_t next, bool loops)
{
    if (is_bridge(yard, from, next)) {
        yard->order[yard->size] = next;
        add_ear(yard, 1, from, NOWHERE);
        return;
    }
    probe_begin_at(&yard->route, yard->unplanned, next);
    for (;;) {
        uint32_t cell = probe_next(&yard->route);
        uint32_t anchors[2];
        uint32_t count = find_anchors(yard, cell, anchors);
        if (count == 2) {
            yard->order[yard->size] = cell;
            add_ear(yard, 1, anchors[0], anchors[1]);
            return;
        }
        if (count == 1 && cell != next && (loops || anchors[0] != from)) {
            add_path(yard, from, cell, anchors[0]);
            return;
        }
    }
}

/* Turns the cycle in `order` so that it begins where the second ear does. */
static void align_cycle(struct yard *yard, uint32_t length)
{
    uint32_t root = yard->ears[1].from;
    uint32_t turn = yard->rank[root];
    memcpy(yard->lane, yard->order, length * sizeof *yard->lane);
    for (uint32_t i = 0; i < length; i++) {
        yard->order[i] = yard->lane[(i + turn) % length];
        yard->rank[yard->order[i]] = i;
    }
    yard->ears[0].from = yard->ears[0].to = root;
}

void ears_plan(struct yard *yard, const uint32_t *cells, uint32_t count, bool loops)
{
    uint32_t blank = cells[0];
    for (uint32_t i = 0; i < count; i++) {
        yard->unplanned[cells[i]] = true;
        blank = yard->goal.tiles[cells[i]] == 0 ? cells[i] : blank;
    }
    uint32_t core = find_core(yard, blank);
    if (core == 0)
        return;
    uint32_t root = yard->order[0];
    yard->unplanned[root] = false;
    yard->rank[root] = 0;
    yard->stem[root] = NOWHERE;
    yard->size = 1;
    yard->ear_count = 0;
    if (core > 1)
        add_ear(yard, core - 1, root, root);
    for (uint32_t next = 0; next < yard->size; next++) {
        uint32_t cell = yard->order[next];
        const uint32_t *neighbours = graph_neighbours(yard->graph, cell);
        for (uint32_t i = 0; i < graph_degree(yard->graph, cell); i++)
            while (yard->unplanned[neighbours[i]])
                add_ear_near(yard, cell, neighbours[i], loops);
    }
    if (core > 1)
        align_cycle(yard, core);
}
