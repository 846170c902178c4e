#include "beam/grid/layer.h"

#include "base/memory.h"

#include <string.h>

enum { SEEN_PER_NODE = 4, FEWEST_SEEN = 1024 };
enum { MOST_BINS = 2048, BINS_PER_PLACE = 4 };
enum { PREFETCH_AHEAD = 16 };

size_t layer_node_bytes(void)
{
    return sizeof(struct node) + 2 * sizeof(struct path) + SEEN_PER_NODE * sizeof(uint64_t) +
           BRANCHES * (sizeof(struct node) + sizeof(int32_t)) + sizeof(uint32_t);
}

bool layer_create(struct layer *layer, fifteen_context *context, size_t capacity, struct node first)
{
    size_t places = capacity * BRANCHES + 1;
    size_t seen_count = capacity * SEEN_PER_NODE + FEWEST_SEEN;
    *layer = (struct layer){
        .context = context,
        .capacity = capacity,
        .nodes = memory_allocate(context, capacity, sizeof *layer->nodes),
        .count = 1,
        .parents = memory_allocate(context, capacity, sizeof *layer->parents),
        .paths = memory_allocate(context, capacity, sizeof *layer->paths),
        .children = memory_allocate(context, places, sizeof *layer->children),
        .scores = memory_allocate(context, places, sizeof *layer->scores),
        .chosen = memory_allocate(context, capacity + 1, sizeof *layer->chosen),
        .seen = memory_allocate(context, seen_count, sizeof *layer->seen),
        .seen_count = seen_count,
    };
    if (!layer->nodes || !layer->parents || !layer->paths || !layer->children || !layer->scores ||
        !layer->chosen || !layer->seen)
        return false;
    layer->nodes[0] = first;
    return true;
}

void layer_free(struct layer *layer)
{
    memory_free(layer->context, layer->nodes);
    memory_free(layer->context, layer->parents);
    memory_free(layer->context, layer->paths);
    memory_free(layer->context, layer->children);
    memory_free(layer->context, layer->scores);
    memory_free(layer->context, layer->chosen);
    memory_free(layer->context, layer->seen);
}

/* Scores fall into bins of equal size. All below one bin are chosen, and the first few in it. */
struct cutoff {
    int32_t lowest;
    unsigned shift;
    uint32_t bin;
    size_t from_bin;
};

static uint32_t bin_of(struct cutoff cutoff, int32_t score)
{
    return ((uint32_t)score - (uint32_t)cutoff.lowest) >> cutoff.shift;
}

static struct cutoff find_cutoff(const int32_t *scores, size_t places, size_t width)
{
    struct cutoff cutoff = {.lowest = no_child, .from_bin = width};
    int32_t highest = INT32_MIN;
    for (size_t i = 0; i < places; i++) {
        int32_t score = scores[i] == no_child ? INT32_MIN : scores[i];
        cutoff.lowest = scores[i] < cutoff.lowest ? scores[i] : cutoff.lowest;
        highest = score > highest ? score : highest;
    }
    if (cutoff.lowest == no_child)
        return (struct cutoff){.lowest = no_child};

    size_t most = places < MOST_BINS / BINS_PER_PLACE ? places * BINS_PER_PLACE : MOST_BINS;
    cutoff.shift = 32 - (unsigned)__builtin_clz(bin_of(cutoff, highest) / (uint32_t)most | 1U);
    uint32_t last = bin_of(cutoff, highest);
    uint32_t counts[MOST_BINS + 1];
    memset(counts, 0, (last + 2) * sizeof *counts);
    for (size_t i = 0; i < places; i++) {
        uint32_t bin = bin_of(cutoff, scores[i]);
        counts[bin <= last ? bin : last + 1]++;
    }
    while (cutoff.bin < last && counts[cutoff.bin] < cutoff.from_bin)
        cutoff.from_bin -= counts[cutoff.bin++];
    return cutoff;
}

/* Without branches, which would be guessed wrong half of the time. */
static size_t choose(struct layer *layer, size_t places, struct cutoff cutoff)
{
    size_t count = 0;
    size_t generated = 0;
    for (size_t i = 0; i < places; i++) {
        generated += layer->scores[i] != no_child;
        uint32_t bin = bin_of(cutoff, layer->scores[i]);
        size_t last = (size_t)(bin == cutoff.bin) & (size_t)(cutoff.from_bin > 0);
        layer->chosen[count] = (uint32_t)i;
        count += (size_t)(bin < cutoff.bin) | last;
        cutoff.from_bin -= last;
    }
    layer->generated += generated;
    return count;
}

static uint64_t *seen_slot(const struct layer *layer, size_t place)
{
    return &layer->seen[(layer->children[place].hash >> 32) * layer->seen_count >> 32];
}

bool layer_select(struct layer *layer, size_t places, size_t width)
{
    struct cutoff cutoff = find_cutoff(layer->scores, places, width);
    size_t chosen = choose(layer, places, cutoff);
    size_t count = 0;
    int32_t best = no_child;
    for (size_t i = 0; i < chosen; i++) {
        if (i + PREFETCH_AHEAD < chosen)
            __builtin_prefetch(seen_slot(layer, layer->chosen[i + PREFETCH_AHEAD]));
        size_t place = layer->chosen[i];
        uint64_t *slot = seen_slot(layer, place);
        if (*slot == layer->children[place].hash)
            continue;
        *slot = layer->children[place].hash;
        if (layer->scores[place] < best) {
            best = layer->scores[place];
            layer->leader = count;
        }
        layer->nodes[count++] = layer->children[place];
    }
    if (count == 0)
        return false;
    struct path *spare = layer->parents;
    layer->parents = layer->paths;
    layer->paths = spare;
    layer->count = count;
    return true;
}

void layer_drop_first_word(struct layer *layer)
{
    size_t leader = layer->leader;
    uint64_t word = layer->parents[layer->nodes[leader].parent].words[0];
    size_t count = 0;
    size_t dropped = SIZE_MAX; /* Children of one parent come together. */
    for (size_t i = 0; i < layer->count; i++) {
        size_t parent = layer->nodes[i].parent;
        if (parent != dropped) {
            if (layer->parents[parent].words[0] != word ||
                layer->nodes[i].length < WORD_MOVES + layer->nodes[i].run)
                continue;
            path_drop_first_word(&layer->parents[parent]);
            dropped = parent;
        }
        if (i == leader)
            layer->leader = count;
        layer->nodes[count] = layer->nodes[i];
        layer->nodes[count++].length -= WORD_MOVES;
    }
    layer->count = count;
}
