#include "beam/grid/beam.h"

#include "base/context.h"
#include "base/memory.h"
#include "base/random.h"

/* The guide is renewed after this many moves. */
enum { GUIDE_PERIOD = 4 };

/* The search has stalled when the blank could have crossed the board so often with no gain. */
enum { PATIENCE = 8 };

/* A push is not tried any farther once it scores this much worse than a shorter one. */
enum { PUSH_SLACK = 4 * SCORE_UNIT };

/* Looking one step along a push takes about as long as making this many nodes by steps. */
enum { NODES_IN_A_LOOK = 2 };

static uint64_t tile_hash(int32_t home, int32_t spot)
{
    return random_mix((uint64_t)home << 32 | (uint32_t)spot);
}

struct path beam_path(const struct beam *beam, const struct node *node)
{
    struct path path = beam->layer.parents[node->parent];
    for (uint32_t back = node->run; back > 0; back--)
        path_extend(&path, node->length - back, node->move);
    return path;
}

bool beam_create(struct beam *beam, const struct grid_problem *problem,
                 const struct beam_options *options)
{
    fifteen_context *context = problem->context;
    struct node first = {.hash = 1, .distance = grid_problem_manhattan(problem) & MAX_DISTANCE};
    *beam = (struct beam){
        .options = *options,
        .kernel = network_choose_kernel(context->kernel),
        .walkers = memory_allocate(context, options->workers, sizeof *beam->walkers),
        .trunk.context = context,
        .record = first.distance,
        .arrival = SIZE_MAX,
    };
    if (!terrain_create(&beam->terrain, problem, options->weights) || !beam->walkers)
        return false;
    if (options->variant > 0)
        terrain_vary(&beam->terrain, options->variant);
    for (unsigned worker = 0; worker < options->workers; worker++)
        if (!walker_create(&beam->walkers[worker], &beam->terrain, problem))
            return false;
    return guide_create(&beam->guide, beam->walkers) &&
           layer_create(&beam->layer, context, options->capacity, first);
}

void beam_free(struct beam *beam)
{
    for (unsigned worker = 0; beam->walkers && worker < beam->options.workers; worker++)
        walker_free(&beam->walkers[worker]);
    memory_free(beam->trunk.context, beam->walkers);
    layer_free(&beam->layer);
    guide_free(&beam->guide);
    terrain_free(&beam->terrain);
    moves_clear(&beam->trunk);
}

static void ask_network(const struct beam *beam, const struct walker *walker,
                        int32_t changes[DIRECTIONS])
{
    const struct terrain *terrain = &beam->terrain;
    int32_t blank = walker->blank;
    struct surroundings around = {
        .kinds = walker->kinds + blank,
        .zones = terrain->zones + blank,
        .stride = terrain->stride,
    };
    for (enum direction move = 0; move < DIRECTIONS; move++) {
        int32_t from = blank + terrain->steps[move];
        int32_t home = walker->kinds[from] == KIND_WALL ? blank : walker->homes[from];
        around.moved[move] = terrain->ways[home - blank].kind;
    }
    beam->kernel(beam->options.network, &around, changes);
}

static void note_arrival(struct beam *beam, size_t place)
{
    size_t first = atomic_load(&beam->arrival);
    while (place < first && !atomic_compare_exchange_weak(&beam->arrival, &first, place))
        continue;
}

/* The node one move on from that at which the walker stands, which must not be into a wall. */
static inline struct node step_from(const struct beam *beam, const struct walker *walker,
                                    struct node node, enum direction move, int32_t change)
{
    const struct terrain *terrain = &beam->terrain;
    int32_t to = walker->blank;
    int32_t from = to + terrain->steps[move];
    int32_t home = walker->homes[from];
    uint32_t distance = (uint32_t)node.distance + terrain->ways[home - to].distance -
                        terrain->ways[home - from].distance;
    int32_t cost = node.cost + change + terrain_slide(terrain, home, from, to);
    return (struct node){
        .hash = node.hash ^ tile_hash(home, from) ^ tile_hash(home, to),
        .cost = cost,
        .score = cost + guide_score(&beam->guide, from),
        .distance = distance & MAX_DISTANCE,
        .run = (node.run + 1U) & MAX_RUN,
        .parent = node.parent,
        .move = move & 3U,
        .length = (node.length + 1U) & (2 * PATH_MOVES - 1),
    };
}

/* A node as the start of its own children. */
static struct node as_parent(const struct beam *beam, size_t index)
{
    struct node node = beam->layer.nodes[index];
    node.cost -= beam->base_cost;
    node.run = 0;
    node.parent = index & (MAX_LAYER_WIDTH - 1);
    return node;
}

static bool faces_wall(const struct walker *walker, enum direction move)
{
    return walker->kinds[walker->blank + walker->terrain->steps[move]] == KIND_WALL;
}

/* Makes the children of the node at which the walker stands. */
static void expand_node(struct beam *beam, const struct walker *walker, size_t index)
{
    struct layer *layer = &beam->layer;
    struct node node = as_parent(beam, index);
    int32_t changes[DIRECTIONS] = {0};
    if (beam->options.network)
        ask_network(beam, walker, changes);

    /* The moves other than the one back, in a circle from it. */
    unsigned count = beam->length > 0 ? BRANCHES : DIRECTIONS;
    for (unsigned branch = 0; branch < count; branch++) {
        enum direction move = (direction_reversed(node.move) + 1 + branch) % DIRECTIONS;
        size_t place = index * BRANCHES + branch;
        layer->scores[place] = no_child;
        if (faces_wall(walker, move))
            continue;
        int32_t turn_cost = move != node.move && beam->length > 0 ? beam->options.turn_cost : 0;
        struct node child = step_from(beam, walker, node, move, changes[move] + turn_cost);
        if (beam_depth(beam) + child.distance >= beam->options.longest)
            continue;
        layer->children[place] = child;
        layer->scores[place] = child.score;
        if (child.distance == 0)
            note_arrival(beam, place);
    }
}

/* Puts a child in the place of the worst of its parent's, if it is better. */
static void keep_among_best(struct layer *layer, size_t first, size_t count, struct node child)
{
    size_t worst = first;
    for (size_t place = first + 1; place < first + count; place++)
        worst = layer->scores[place] > layer->scores[worst] ? place : worst;
    if (child.score < layer->scores[worst]) {
        layer->children[worst] = child;
        layer->scores[worst] = child.score;
    }
}

/* Tries ever longer pushes one way, until they turn out badly. True if one reaches the goal. */
static bool try_pushes(struct beam *beam, struct walker *walker, size_t index, enum direction move,
                       int32_t change)
{
    struct layer *layer = &beam->layer;
    struct node node = as_parent(beam, index);
    struct path path = layer->paths[index];
    walker_seek(walker, &path, node.length);
    for (int32_t best = INT32_MAX; !faces_wall(walker, move) && node.length < PATH_MOVES;) {
        if (node.run > 0 && beam->options.network) {
            int32_t changes[DIRECTIONS];
            ask_network(beam, walker, changes);
            change = changes[move];
            walker->looks++;
        }
        path_extend(&path, node.length, move);
        node = step_from(beam, walker, node, move, change);
        if (node.distance == 0) {
            layer->children[index * BRANCHES] = node;
            note_arrival(beam, index * BRANCHES);
            return true;
        }
        keep_among_best(layer, index * BRANCHES, beam->length > 0 ? BRANCHES : DIRECTIONS, node);
        best = node.score < best ? node.score : best;
        if (node.run == MAX_RUN || node.score - best > PUSH_SLACK)
            break;
        walker_seek(walker, &path, node.length);
    }
    return false;
}

/* Makes the best few of the children that are one push from the node at which the walker stands. */
static void expand_by_pushes(struct beam *beam, struct walker *walker, size_t index)
{
    struct layer *layer = &beam->layer;
    int32_t changes[DIRECTIONS] = {0};
    if (beam->options.network)
        ask_network(beam, walker, changes);
    bool is_first = beam->length == 0;
    for (unsigned branch = 0; branch < (is_first ? DIRECTIONS : BRANCHES); branch++)
        layer->scores[index * BRANCHES + branch] = no_child;
    bool was_vertical = direction_is_vertical(layer->nodes[index].move);
    for (enum direction move = 0; move < DIRECTIONS; move++)
        if ((is_first || direction_is_vertical(move) != was_vertical) &&
            try_pushes(beam, walker, index, move, changes[move]))
            return;
}

static void expand_nodes(void *shared, unsigned worker, size_t first, size_t end)
{
    struct beam *beam = shared;
    struct layer *layer = &beam->layer;
    for (size_t index = first; index < end; index++) {
        layer->paths[index] = beam_path(beam, &layer->nodes[index]);
        walker_seek(&beam->walkers[worker], &layer->paths[index], layer->nodes[index].length);
        if (beam->options.by_pushes)
            expand_by_pushes(beam, &beam->walkers[worker], index);
        else
            expand_node(beam, &beam->walkers[worker], index);
    }
}

static void renew_guide(struct beam *beam)
{
    const struct node *leader = beam_leader(beam);
    struct path path = beam_path(beam, leader);
    walker_seek(beam->walkers, &path, beam->length);
    terrain_rescale(&beam->terrain, leader->distance);
    size_t swept = beam->guide.sweep.most_done;
    guide_renew(&beam->guide, beam->walkers, leader->distance, beam->expanded);
    if (beam->guide.sweep.most_done > swept)
        beam->progress_depth = beam_depth(beam);
}

/* Makes room in full paths, by settling on the leader's first moves. */
static void grow_trunk(struct beam *beam)
{
    struct path path = beam_path(beam, beam_leader(beam));
    for (uint32_t index = 0; index < WORD_MOVES; index++)
        moves_push(&beam->trunk, path_move(&path, index));
    for (unsigned worker = 0; worker < beam->options.workers; worker++)
        walker_drop_first_word(&beam->walkers[worker], &path, beam->length);
    layer_drop_first_word(&beam->layer);
    beam->length -= WORD_MOVES;
}

static enum beam_state judge_progress(struct beam *beam)
{
    if (beam_leader(beam)->distance < beam->record) {
        beam->record = beam_leader(beam)->distance;
        beam->progress_depth = beam_depth(beam);
    }
    if (beam->record == 0)
        return BEAM_SOLVED;
    struct grid grid = beam->terrain.grid;
    if (beam_depth(beam) <= beam->progress_depth + PATIENCE * (uint64_t)(grid.width + grid.height))
        return BEAM_RUNNING;
    if (!guide_hasten(&beam->guide))
        return BEAM_STALLED;
    beam->progress_depth = beam_depth(beam);
    return BEAM_RUNNING;
}

enum beam_state beam_advance(struct beam *beam, struct pool *pool, size_t width)
{
    struct layer *layer = &beam->layer;
    /* With pushes, other paths may be longer than the leader's. */
    if (beam->length >= PATH_MOVES - (beam->options.by_pushes ? 2 * WORD_MOVES : 0))
        grow_trunk(beam);
    if (beam->options.by_pushes || beam->length % GUIDE_PERIOD == 0)
        renew_guide(beam);
    beam->base_cost = beam_leader(beam)->cost;
    pool_share(pool, expand_nodes, beam, layer->count);
    beam->expanded += layer->count;
    for (unsigned worker = 0; worker < beam->options.workers; worker++) {
        layer->generated += NODES_IN_A_LOOK * beam->walkers[worker].looks;
        beam->walkers[worker].looks = 0;
    }

    size_t places = beam->length > 0 ? layer->count * BRANCHES : DIRECTIONS;
    size_t arrival = atomic_load(&beam->arrival);
    if (arrival != SIZE_MAX) {
        layer->children[0] = layer->children[arrival];
        layer->scores[0] = 0;
        places = 1;
    }
    if (!layer_select(layer, places, width))
        return BEAM_EXHAUSTED;
    beam->length = beam_leader(beam)->length;
    return judge_progress(beam);
}

void beam_append_moves(const struct beam *beam, fifteen_moves *moves)
{
    struct path path = beam_path(beam, beam_leader(beam));
    moves->failed |= beam->trunk.failed;
    moves_append(moves, beam->trunk.steps, beam->trunk.length);
    for (uint32_t index = 0; index < beam->length; index++)
        moves_push(moves, path_move(&path, index));
}
