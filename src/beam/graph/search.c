/* The step from one layer to the next, then the search that is made of such steps.
 *
 * The search goes in stages. A stage ends when its best cost has not fallen for a while. The moves
 * to its best board are then kept, the tiles still misplaced there are made more expensive, and the
 * next stage starts from that board. */
#include "beam/graph/search.h"

#include "base/memory.h"
#include "model/zobrist.h"

#include <string.h>

struct graph_beam_node {
    int64_t cost;
    uint64_t hash; /* Zero at the goal. */
    /* Each cell's piece, then each piece's cell. Identical tiles swap pieces when that is cheaper.
     */
    uint16_t numbers[];
};

/* A node's parent in the layer before, and the slide from it. */
struct parent_link {
    uint32_t parent;
    uint16_t from;
    uint16_t to;
};

struct graph_layer {
    const struct graph_evaluation *evaluation;
    uint32_t width;
    size_t node_bytes;
    uint32_t count; /* The cheapest come first, roughly. */
    uint64_t nodes_generated;
    void *nodes;
    void *next_nodes;
    struct graph_beam_child *children;
    uint32_t *order;
    uint32_t *seen; /* A direct-mapped table of 32 bits of each recent node's hash. */
    size_t seen_count;
    uint64_t salt; /* Mixed into those bits, so that changing it empties the table. */
};

static inline struct graph_beam_node *layer_node(const struct graph_layer *layer, uint32_t index)
{
    return (struct graph_beam_node *)((char *)layer->nodes + index * layer->node_bytes);
}

static inline const uint16_t *node_places(const struct graph_beam_node *node,
                                          const struct state_space *space)
{
    return node->numbers + space->cells;
}

enum { SEEN_EACH = 16, FEWEST_SEEN = 1 << 12, MAX_BUCKETS = 2048, PREFETCH_AHEAD = 12 };

struct graph_beam_child {
    int64_t cost;
    uint64_t hash;
    struct parent_link link;
    uint16_t piece; /* The piece that the moved tile becomes. */
    uint16_t bucket;
};

static size_t node_bytes(const struct state_space *space)
{
    return sizeof(struct graph_beam_node) + (space->cells + 1) / 2 * 4 * sizeof(uint16_t);
}

/* The memory that a layer needs for each node of its width. */
static size_t layer_bytes_each(const struct state_space *space)
{
    return 2 * node_bytes(space) + 2 * SEEN_EACH * sizeof(uint32_t) +
           space->most_moves * (sizeof(struct graph_beam_child) + sizeof(uint32_t));
}

/* False if memory ran out. */
static bool layer_create(struct graph_layer *layer, struct beam_arena *arena,
                         const struct graph_evaluation *evaluation, uint32_t width)
{
    const struct state_space *space = evaluation->space;
    size_t children = (size_t)width * space->most_moves;
    size_t seen_count = FEWEST_SEEN;
    while (seen_count < (size_t)width * SEEN_EACH)
        seen_count *= 2;
    *layer = (struct graph_layer){
        .evaluation = evaluation,
        .width = width,
        .node_bytes = node_bytes(space),
        .nodes = arena_allocate(arena, width, node_bytes(space)),
        .next_nodes = arena_allocate(arena, width, node_bytes(space)),
        .children = arena_allocate(arena, children, sizeof *layer->children),
        .order = arena_allocate(arena, children, sizeof *layer->order),
        .seen = arena_allocate(arena, seen_count, sizeof *layer->seen),
        .seen_count = seen_count,
    };
    return !arena->failed;
}

/* For a tile that moves to `cell`, finds the identical piece with which it is cheapest to swap
 * homes, which may be its own. Stores the tile's cost there, plus any change in the other's. */
static inline uint16_t cheapest_identity(const struct graph_evaluation *evaluation,
                                         const uint16_t *places, uint16_t piece, uint32_t cell,
                                         int64_t *cost)
{
    struct piece_kind kind = evaluation->space->kinds[piece];
    uint16_t best = piece;
    *cost = tile_cost(evaluation, piece, cell);
    for (uint16_t other = kind.first; kind.count > 1 && other < kind.first + kind.count; other++) {
        int64_t traded = tile_cost(evaluation, other, cell) +
                         tile_cost(evaluation, piece, places[other]) -
                         tile_cost(evaluation, other, places[other]);
        if (traded < *cost) {
            *cost = traded;
            best = other;
        }
    }
    return best;
}

static inline void swap_pieces(uint16_t *numbers, uint32_t cells, uint16_t a, uint16_t b)
{
    uint16_t *places = numbers + cells;
    uint16_t place = places[a];
    places[a] = places[b];
    places[b] = place;
    numbers[places[a]] = a;
    numbers[place] = b;
}

/* The cost of the focus tile's distance from the nearest blank, after `blank` and `piece` have
 * changed places. Pass 0 for both to get that of the board as it is. */
static inline int64_t pull_cost(const struct graph_evaluation *evaluation, const uint16_t *places,
                                uint32_t blank, uint32_t piece)
{
    const struct state_space *space = evaluation->space;
    uint32_t cell = places[evaluation->focus == piece ? blank : evaluation->focus];
    if (evaluation->pull == 0 || cell == space->homes[evaluation->focus])
        return 0;
    const uint16_t *distances = state_space_distances(space, cell);
    uint32_t nearest = OTHER_COMPONENT;
    for (uint32_t i = 0; i < space->blanks; i++) {
        uint32_t distance = distances[places[i == blank ? piece : i]];
        nearest = distance < nearest ? distance : nearest;
    }
    return evaluation->pull * nearest;
}

static inline uint32_t *seen_slot(const struct graph_layer *layer, uint64_t hash)
{
    return &layer->seen[hash & (layer->seen_count - 1)];
}

/* Records the hash, and returns whether it is new. */
static inline bool mark_seen(const struct graph_layer *layer, uint64_t hash)
{
    uint32_t mark = (uint32_t)((hash ^ layer->salt) >> 32);
    bool is_new = *seen_slot(layer, hash) != mark;
    *seen_slot(layer, hash) = mark;
    return is_new;
}

/* The steering terms of a node's cost: the field and the pull. */
static int64_t layer_steering(const struct graph_layer *layer, const struct graph_beam_node *node)
{
    const struct graph_evaluation *evaluation = layer->evaluation;
    const uint16_t *places = node_places(node, evaluation->space);
    int64_t sum = pull_cost(evaluation, places, 0, 0);
    for (uint32_t blank = 0; blank < evaluation->space->blanks; blank++)
        sum += evaluation->field[places[blank]];
    return sum;
}

/* Makes the layer hold one board, given as each piece's cell, and evaluates it afresh. */
static void layer_restart(struct graph_layer *layer, const uint16_t *places)
{
    const struct graph_evaluation *evaluation = layer->evaluation;
    const struct state_space *space = evaluation->space;
    struct graph_beam_node *root = layer_node(layer, 0);
    uint16_t *own = root->numbers + space->cells;
    for (uint16_t piece = 0; piece < space->cells; piece++) {
        own[piece] = places[piece];
        root->numbers[own[piece]] = piece;
    }
    int64_t cost;
    for (bool has_traded = space->has_identical_tiles; has_traded;) {
        has_traded = false;
        for (uint16_t piece = (uint16_t)space->blanks; piece < space->cells; piece++) {
            uint16_t number = cheapest_identity(evaluation, own, piece, own[piece], &cost);
            swap_pieces(root->numbers, space->cells, piece, number);
            has_traded |= number != piece;
        }
    }
    root->cost = layer_steering(layer, root);
    root->hash = 0;
    for (uint32_t piece = space->blanks; piece < space->cells; piece++) {
        root->cost += tile_cost(evaluation, piece, own[piece]);
        root->hash ^= zobrist_slide(space->kinds[piece].first,
                                    (struct slide){own[piece], space->homes[piece]});
    }
    layer->count = 1;
    layer->salt = random_mix(layer->salt + 1);
    mark_seen(layer, root->hash);
}

/* Adds the steering terms to each node's cost or, with a sign of -1, takes them off. */
static void layer_charge_steering(struct graph_layer *layer, int sign)
{
    for (uint32_t i = 0; i < layer->count; i++) {
        struct graph_beam_node *node = layer_node(layer, i);
        node->cost += sign * layer_steering(layer, node);
    }
}

static inline size_t add_children(const struct graph_layer *layer, uint32_t parent,
                                  struct parent_link came_by, struct graph_beam_child *children)
{
    const struct graph_evaluation *evaluation = layer->evaluation;
    const struct state_space *space = evaluation->space;
    const struct graph *graph = space->problem.graph;
    const struct graph_beam_node *node = layer_node(layer, parent);
    const uint16_t *places = node_places(node, space);
    int64_t base = node->cost - pull_cost(evaluation, places, 0, 0);
    size_t count = 0;
    for (uint32_t blank = 0; blank < space->blanks; blank++) {
        uint16_t to = places[blank];
        for (uint32_t i = graph->first[to]; i < graph->first[to + 1]; i++) {
            uint16_t from = (uint16_t)graph->neighbours[i];
            uint16_t piece = node->numbers[from];
            if (piece < space->blanks || (from == came_by.to && to == came_by.from))
                continue;
            int64_t cost;
            uint16_t number = cheapest_identity(evaluation, places, piece, to, &cost);
            children[count++] = (struct graph_beam_child){
                .cost = base + evaluation->field[from] - evaluation->field[to] + cost -
                        tile_cost(evaluation, piece, from) +
                        pull_cost(evaluation, places, blank, piece),
                .hash =
                    node->hash ^ zobrist_slide(space->kinds[piece].first, (struct slide){from, to}),
                .link = {parent, from, to},
                .piece = number,
            };
        }
    }
    return count;
}

/* Orders the children by a counting sort, exact only to within a bucket. Returns how many are in
 * the order: all of them, or only the goal if it is among them. */
static size_t sort_children(struct graph_layer *layer, size_t count)
{
    struct graph_beam_child *children = layer->children;
    int64_t least = INT64_MAX;
    int64_t most = INT64_MIN;
    for (uint32_t i = 0; i < count; i++) {
        least = children[i].cost < least ? children[i].cost : least;
        most = children[i].cost > most ? children[i].cost : most;
        if (children[i].hash == 0) {
            layer->order[0] = i;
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
        layer->order[firsts[children[i].bucket]++] = i;
    return count;
}

static inline void make_node(const struct graph_layer *layer, const struct graph_beam_child *child,
                             struct graph_beam_node *node)
{
    const struct state_space *space = layer->evaluation->space;
    memcpy(node, layer_node(layer, child->link.parent), layer->node_bytes);
    const uint16_t *places = node_places(node, space);
    uint16_t piece = node->numbers[child->link.from];
    swap_pieces(node->numbers, space->cells, piece, node->numbers[child->link.to]);
    node->cost = child->cost;
    node->hash = child->hash;
    if (child->piece != piece) {
        node->cost -= pull_cost(layer->evaluation, places, 0, 0);
        swap_pieces(node->numbers, space->cells, piece, child->piece);
        node->cost += pull_cost(layer->evaluation, places, 0, 0);
    }
}

/* Replaces the nodes by their cheapest new children, or by the goal alone, and stores their links.
 * `came_by` has the nodes' own links, or is NULL after a restart. */
static void layer_advance(struct graph_layer *layer, const struct parent_link *came_by,
                          struct parent_link *links)
{
    size_t count = 0;
    for (uint32_t parent = 0; parent < layer->count; parent++)
        count += add_children(layer, parent, came_by ? came_by[parent] : (struct parent_link){0},
                              layer->children + count);
    layer->nodes_generated += count;
    count = sort_children(layer, count);

    char *next = layer->next_nodes;
    layer->count = 0;
    for (size_t i = 0; i < count && layer->count < layer->width; i++) {
        if (i + PREFETCH_AHEAD < count) {
            const struct graph_beam_child *coming =
                &layer->children[layer->order[i + PREFETCH_AHEAD]];
            __builtin_prefetch(seen_slot(layer, coming->hash));
            __builtin_prefetch(layer_node(layer, coming->link.parent));
        }
        const struct graph_beam_child *child = &layer->children[layer->order[i]];
        if (!mark_seen(layer, child->hash) && child->hash != 0)
            continue;
        make_node(layer, child,
                  (struct graph_beam_node *)(next + layer->count * layer->node_bytes));
        links[layer->count++] = child->link;
    }
    layer->next_nodes = layer->nodes;
    layer->nodes = next;
}

enum {
    BASE_WEIGHT = 64,
    MAX_WEIGHT = 1 << 20,
    FEWEST_LAYERS = 256, /* There is memory to trace the beam back at least this far. */
    MAX_WIDTH = 1 << 18,
    LINK_CHUNK = 32,     /* Links are allocated for this many layers at a time. */
    STEERING_PERIOD = 8, /* Layers between updates of the steering terms. */
    FIRST_SWEEPS = 48,   /* Of relaxation, in a stage's first update of the field. */
    LATER_SWEEPS = 8,
    PATIENCE = 30,    /* Layers without a gain that end a stage. */
    MOST_STALLS = 60, /* The search gives up after so many stages without fewer misplaced tiles. */
};

struct graph_beam {
    const struct graph_beam_options *options;
    struct graph_evaluation evaluation;
    struct graph_layer layer;
    struct parent_link **link_chunks; /* `width` links for each layer of this stage. */
    size_t most_layers;
    uint16_t places[MAX_SEARCH_CELLS]; /* Each piece's cell after `moves`. */
    fifteen_moves *moves;
    bool has_arrived;
    bool is_breadth_first; /* This is the first stage, and no layer has filled the width. */
    size_t exhausted_layers;
};

uint32_t graph_beam_widest(const struct state_space *space, uint64_t memory)
{
    uint64_t width =
        memory / (layer_bytes_each(space) + FEWEST_LAYERS * sizeof(struct parent_link));
    return width < MAX_WIDTH ? (uint32_t)width : MAX_WIDTH;
}

static int64_t heaviness(const struct graph_evaluation *evaluation, uint32_t piece)
{
    return (int64_t)evaluation->weights[piece] * evaluation->costs.step[piece];
}

/* Points the pull at the misplaced tile whose steps cost most. There must be a misplaced tile. */
static void focus_on_heaviest(struct graph_beam *beam, const uint16_t *places)
{
    const struct state_space *space = beam->options->space;
    struct graph_evaluation *evaluation = &beam->evaluation;
    int64_t most = 0;
    for (uint32_t piece = space->blanks; piece < space->cells; piece++) {
        if (places[piece] != space->homes[piece] && heaviness(evaluation, piece) > most) {
            most = heaviness(evaluation, piece);
            evaluation->focus = piece;
        }
    }
    evaluation->pull = (int64_t)((double)most * beam->options->params.values[PARAM_PULL]);
}

/* Fits the steering terms to the layer's best board. */
static void steer(struct graph_beam *beam, unsigned sweeps)
{
    const struct state_space *space = beam->options->space;
    struct graph_layer *layer = &beam->layer;
    layer_charge_steering(layer, -1);
    fit_field(&beam->evaluation, layer_node(layer, 0)->numbers, sweeps);
    focus_on_heaviest(beam, node_places(layer_node(layer, 0), space));
    layer_charge_steering(layer, 1);
    layer->nodes_generated += sweeps * space->cells / 4; /* The work, counted as nodes. */
}

/* Raises the weights of the misplaced tiles, and the heaviest one's most. Returns how many there
 * are, or 0 if a weight has passed its limit. */
static uint32_t raise_misplaced_weights(struct graph_beam *beam)
{
    const struct state_space *space = beam->options->space;
    uint32_t *weights = beam->evaluation.weights;
    focus_on_heaviest(beam, beam->places);
    weights[beam->evaluation.focus] += weights[beam->evaluation.focus] / 2;
    uint32_t misplaced = 0;
    for (uint32_t piece = space->blanks; piece < space->cells; piece++) {
        if (beam->places[piece] == space->homes[piece])
            continue;
        misplaced++;
        weights[piece] += weights[piece] / 10;
        if (weights[piece] > MAX_WEIGHT)
            return 0;
    }
    return misplaced;
}

/* The links of the nodes that were made by expanding the layer at this depth. */
static struct parent_link *links_at(const struct graph_beam *beam, size_t depth)
{
    return beam->link_chunks[depth / LINK_CHUNK] + depth % LINK_CHUNK * beam->options->width;
}

/* Appends the slides that lead to the first node of the layer at this depth. */
static void keep_path(struct graph_beam *beam, size_t depth)
{
    fifteen_moves *moves = beam->moves;
    size_t before = moves->length;
    for (uint32_t index = 0; depth-- > 0;) {
        struct parent_link link = links_at(beam, depth)[index];
        moves_push_slide(moves, (struct slide){link.to, link.from});
        index = link.parent;
    }
    if (moves->length > before)
        slide_list_invert(moves->slides + before, moves->length - before);
}

static fifteen_status advance(struct graph_beam *beam, size_t depth)
{
    const struct graph_beam_options *options = beam->options;
    struct parent_link **chunk = &beam->link_chunks[depth / LINK_CHUNK];
    if (!*chunk)
        *chunk = arena_allocate(options->arena, options->width, LINK_CHUNK * sizeof **chunk);
    if (!*chunk)
        return FIFTEEN_NO_MEMORY;
    layer_advance(&beam->layer, depth > 0 ? links_at(beam, depth - 1) : NULL,
                  links_at(beam, depth));
    if (options->reports_progress)
        quota_report(options->quota);
    return budget_poll(options->quota->budget);
}

static bool is_futile(const struct graph_beam *beam, size_t depth)
{
    return beam->moves->length + depth + 1 >= beam->options->length_to_beat ||
           beam->layer.nodes_generated >= beam->options->node_budget;
}

/* Runs one stage. Sets `stalled` unless the cost was still falling when the links filled the
 * memory. */
static fifteen_status run_stage(struct graph_beam *beam, bool *stalled)
{
    const struct state_space *space = beam->options->space;
    struct graph_layer *layer = &beam->layer;
    layer_restart(layer, beam->places);
    int64_t best_cost = INT64_MAX;
    size_t best_depth = 0;
    fifteen_status status = FIFTEEN_OK;
    size_t depth = 0;
    for (; status == FIFTEEN_OK && layer->count > 0; status = advance(beam, depth++)) {
        const struct graph_beam_node *first = layer_node(layer, 0);
        beam->has_arrived = first->hash == 0;
        beam->is_breadth_first &= layer->count < layer->width && !beam->has_arrived;
        beam->exhausted_layers += beam->is_breadth_first;
        int64_t cost = first->cost - layer_steering(layer, first);
        if (cost < best_cost || beam->has_arrived) {
            best_cost = cost;
            best_depth = depth;
            memcpy(beam->places, node_places(first, space), space->cells * sizeof(uint16_t));
        }
        if (beam->has_arrived || depth - best_depth >= PATIENCE || depth == beam->most_layers ||
            is_futile(beam, depth))
            break;
        if (depth % STEERING_PERIOD == 0)
            steer(beam, depth == 0 ? FIRST_SWEEPS : LATER_SWEEPS);
    }
    beam->is_breadth_first = false;
    *stalled = depth < beam->most_layers || best_depth == 0;
    keep_path(beam, best_depth);
    return beam->moves->failed ? FIFTEEN_NO_MEMORY : status;
}

static fifteen_status run_stages(struct graph_beam *beam)
{
    fifteen_status status = FIFTEEN_OK;
    uint32_t fewest_misplaced = UINT32_MAX;
    size_t length_then = 0;
    for (unsigned stalls = 0; stalls < MOST_STALLS;) {
        bool stalled;
        status = run_stage(beam, &stalled);
        if (status != FIFTEEN_OK || beam->has_arrived || is_futile(beam, 0))
            break;
        if (!stalled)
            continue;
        uint32_t misplaced = raise_misplaced_weights(beam);
        if (misplaced == 0)
            break;
        stalls = misplaced < fewest_misplaced ? 0 : stalls + 1;
        if (misplaced < fewest_misplaced) {
            fewest_misplaced = misplaced;
            length_then = beam->moves->length;
        }
    }
    if (!beam->has_arrived)
        beam->moves->length = length_then;
    return status;
}

fifteen_status graph_beam_run(const struct graph_beam_options *options, fifteen_moves *moves,
                              struct graph_beam_outcome *outcome)
{
    const struct state_space *space = options->space;
    /* A third of the room for links is left for their last chunk and the list of chunks. */
    uint64_t link_bytes = (options->memory / options->width - layer_bytes_each(space)) / 3 * 2;
    uint64_t most_layers = link_bytes / sizeof(struct parent_link);
    struct graph_beam beam = {
        .options = options,
        .evaluation = {.space = space},
        .most_layers =
            (size_t)(most_layers < options->length_to_beat ? most_layers : options->length_to_beat),
        .moves = moves,
        .is_breadth_first = true,
    };
    memcpy(beam.places, space->starts, space->cells * sizeof *beam.places);
    for (uint32_t piece = 0; piece < space->cells; piece++)
        beam.evaluation.weights[piece] = BASE_WEIGHT;
    struct beam_arena *arena = options->arena;
    arena_rewind(arena);
    /* Not from the arena, as its size differs from search to search. */
    beam.link_chunks = memory_allocate(arena->context, beam.most_layers / LINK_CHUNK + 1,
                                       sizeof(struct parent_link *));
    bool is_ready =
        beam.link_chunks && layer_create(&beam.layer, arena, &beam.evaluation, options->width) &&
        cost_table_create(&beam.evaluation.costs, arena, space, options->params, options->seed);
    fifteen_status status = is_ready ? run_stages(&beam) : FIFTEEN_NO_MEMORY;
    *outcome = (struct graph_beam_outcome){beam.layer.nodes_generated, beam.exhausted_layers};
    memory_free(arena->context, beam.link_chunks);
    return status;
}
