/* Chooses grid25's partitions in three steps: it lists the catalogue, samples the search tree, and
 * selects the sums that prune most of the sample. grid25.h describes each. */
#include "base/memory.h"
#include "base/random.h"
#include "heuristics/grid25/grid25.h"

#include <math.h>
#include <string.h>

/* Adds the group that this symmetry takes to the database's pattern, provided that it takes the
 * blank's home into the pattern's blank region. */
static void add_group(struct catalogue *catalogue, const struct zpdb *zpdb, unsigned symmetry)
{
    const uint8_t *image = catalogue->images[symmetry];
    struct zpdb_pattern pattern = zpdb->pattern;
    if (!(pattern.region >> image[catalogue->blank_home] & 1) ||
        catalogue->group_count == MAX_CATALOGUE_GROUPS)
        return;
    struct group_of_tiles group = {.zpdb = zpdb, .symmetry = (uint8_t)symmetry};
    for (unsigned home = 0; home < grid_cells(catalogue->grid); home++) {
        if (pattern.homes >> image[home] & 1) {
            group.homes |= 1U << home;
            group.tiles[cells_before(pattern.homes, image[home])] = (uint8_t)home;
        }
    }
    for (unsigned i = 0; i < catalogue->group_count; i++)
        if (catalogue->groups[i].homes == group.homes)
            return;
    catalogue->groups[catalogue->group_count++] = group;
}

/* Adds every sum that begins with these terms and covers the rest of the tiles. */
static void add_sums(struct catalogue *catalogue, uint8_t terms[MAX_TERMS], unsigned count,
                     uint32_t rest)
{
    if (rest == 0 && catalogue->sum_count < MAX_SUMS) {
        uint8_t *sum = memset(catalogue->sums[catalogue->sum_count++], NO_GROUP, MAX_TERMS);
        memcpy(sum, terms, count);
    }
    for (unsigned i = 0; rest && count < MAX_TERMS && i < catalogue->group_count; i++) {
        uint32_t homes = catalogue->groups[i].homes;
        if (homes & rest & -rest && !(homes & ~rest)) {
            terms[count] = (uint8_t)i;
            add_sums(catalogue, terms, count + 1, rest & ~homes);
        }
    }
}

/* Drops the groups that are in no sum, as most images of a pattern are. */
static void drop_unused_groups(struct catalogue *catalogue)
{
    bool is_used[MAX_CATALOGUE_GROUPS + 1] = {0};
    for (unsigned sum = 0; sum < catalogue->sum_count; sum++)
        for (unsigned term = 0; term < MAX_TERMS; term++)
            is_used[catalogue->sums[sum][term]] = true;
    uint8_t number[MAX_CATALOGUE_GROUPS + 1] = {[NO_GROUP] = NO_GROUP};
    unsigned kept = 0;
    for (unsigned i = 0; i < catalogue->group_count; i++) {
        number[i] = (uint8_t)kept;
        catalogue->groups[kept] = catalogue->groups[i];
        kept += is_used[i];
    }
    catalogue->group_count = kept;
    for (unsigned sum = 0; sum < catalogue->sum_count; sum++)
        for (unsigned term = 0; term < MAX_TERMS; term++)
            catalogue->sums[sum][term] = number[catalogue->sums[sum][term]];
}

static void find_root(struct catalogue *catalogue, const struct grid_problem *problem)
{
    struct catalogue_node *root = &catalogue->root;
    for (unsigned cell = 0; cell < grid_cells(problem->grid); cell++)
        root->cells[problem->home[cell]] = (uint8_t)cell;
    for (unsigned i = 0; i < catalogue->group_count; i++) {
        const struct group_of_tiles *group = &catalogue->groups[i];
        root->distances[i] =
            (uint8_t)zpdb_distance(group->zpdb, catalogue_tile_cells(catalogue, group, root->cells),
                                   catalogue->images[group->symmetry][problem->blank]);
    }
}

void catalogue_prepare(struct catalogue *catalogue, const struct zpdb_set *set,
                       const struct grid_problem *problem)
{
    struct grid grid = problem->grid;
    *catalogue = (struct catalogue){.grid = grid, .blank_home = problem->blank_home};
    for (unsigned symmetry = 0; symmetry < symmetry_count(grid); symmetry++)
        for (unsigned cell = 0; cell < grid_cells(grid); cell++)
            catalogue->images[symmetry][cell] = (uint8_t)symmetry_cell(grid, symmetry, cell);
    for (unsigned i = 0; i < set->base.count; i++)
        for (unsigned symmetry = 0; symmetry < symmetry_count(grid); symmetry++)
            add_group(catalogue, &set->zpdbs[i], symmetry);
    uint8_t terms[MAX_TERMS];
    add_sums(catalogue, terms, 0, set->classes.masks.all ^ 1U << problem->blank_home);
    drop_unused_groups(catalogue);
    find_root(catalogue, problem);
}

unsigned catalogue_estimate(const struct catalogue *catalogue)
{
    unsigned largest = 0;
    for (unsigned sum = 0; sum < catalogue->sum_count; sum++) {
        unsigned total = catalogue_sum(catalogue, sum, &catalogue->root);
        largest = total > largest ? total : largest;
    }
    return largest;
}

enum {
    /* Nodes with less slack than this are not sampled, as nearly any selection of sums prunes
     * them. */
    MIN_SLACK = 2,
    /* The strata of a depth: one for each slack from MIN_SLACK up, and the last for all larger
     * ones. */
    STRATA = 12,
};

struct weighted_node {
    double weight; /* 0 for an empty place. */
    uint32_t automaton_state;
    uint32_t total; /* Of all the sums. */
    struct catalogue_node node;
};

struct sampler {
    const struct catalogue *catalogue;
    const struct automaton *automaton;
    unsigned stratum_size;
    struct random random;
    uint32_t uses[MAX_CATALOGUE_GROUPS + 1];            /* How many sums each group is in. */
    uint8_t groups[GRID25_CELLS][MAX_CATALOGUE_GROUPS]; /* The groups that each tile is in. */
    unsigned group_counts[GRID25_CELLS];
};

/* Updates the distances of the groups that hold the moved tile. It makes three passes, as the
 * kernel does, so that the cache misses overlap. */
static void follow_move(const struct sampler *sampler, unsigned tile, struct weighted_node *child)
{
    const struct catalogue *catalogue = sampler->catalogue;
    const uint8_t *cells = child->node.cells;
    const struct class_numbering *numbering = catalogue->groups[0].zpdb->classes->numbering;
    struct {
        const uint8_t *byte;
        uint32_t index;
        uint8_t blank;
    } lookups[MAX_CATALOGUE_GROUPS];
    unsigned count = sampler->group_counts[tile];
    for (unsigned i = 0; i < count; i++) {
        const struct group_of_tiles *group = &catalogue->groups[sampler->groups[tile][i]];
        const struct zpdb *zpdb = group->zpdb;
        uint64_t tile_cells = catalogue_tile_cells(catalogue, group, cells);
        lookups[i].byte = zpdb_row(zpdb, bytes_rank(tile_cells, zpdb->tiles));
        lookups[i].blank = catalogue->images[group->symmetry][cells[catalogue->blank_home]];
        lookups[i].index = class_word_index(
            numbering, zpdb->tiles, bytes_occupied(tile_cells, zpdb->tiles), lookups[i].blank);
        __builtin_prefetch(&numbering->words[lookups[i].index]);
    }
    for (unsigned i = 0; i < count; i++) {
        lookups[i].index = class_number_in(numbering->words[lookups[i].index], lookups[i].blank);
        lookups[i].byte += lookups[i].index / 8;
        __builtin_prefetch(lookups[i].byte);
    }
    for (unsigned i = 0; i < count; i++) {
        unsigned group = sampler->groups[tile][i];
        uint8_t *distance = &child->node.distances[group];
        uint32_t change =
            2U * zpdb_led_away(*distance, *lookups[i].byte >> lookups[i].index % 8 & 1) - 1;
        *distance = (uint8_t)(*distance + change);
        child->total += change * sampler->uses[group];
    }
}

static struct weighted_node child_of(const struct sampler *sampler,
                                     const struct weighted_node *parent, enum direction direction)
{
    const struct catalogue *catalogue = sampler->catalogue;
    struct weighted_node child = *parent;
    child.automaton_state = automaton_next(sampler->automaton, parent->automaton_state, direction);
    uint8_t *cells = child.node.cells;
    unsigned blank = automaton_blank(child.automaton_state);
    unsigned tile = 0;
    while (cells[tile] != blank)
        tile++;
    cells[tile] = cells[catalogue->blank_home];
    cells[catalogue->blank_home] = (uint8_t)blank;

    follow_move(sampler, tile, &child);
    return child;
}

static void add_to_stratum(struct sampler *sampler, const struct weighted_node *weighted,
                           unsigned left, struct weighted_node *level)
{
    unsigned sums = sampler->catalogue->sum_count;
    if (sums == 0 || weighted->total + MIN_SLACK * sums > left * sums)
        return;
    unsigned slack = (left * sums - weighted->total) / sums - MIN_SLACK;
    struct weighted_node *place =
        &level[(slack < STRATA ? slack : STRATA - 1) * sampler->stratum_size +
               random_below(&sampler->random, sampler->stratum_size)];
    double weight = place->weight + weighted->weight;
    if (random_below(&sampler->random, UINT32_MAX) * weight < weighted->weight * UINT32_MAX)
        *place = *weighted;
    place->weight = weight;
}

static bool record(struct tree_sample *sample, const fifteen_context *context,
                   const struct catalogue *catalogue, const struct weighted_node *weighted,
                   unsigned left)
{
    struct sample_node *grown =
        memory_reserve(context, sample->nodes, &sample->capacity, sample->count + 1, sizeof *grown);
    if (!grown)
        return false;
    sample->nodes = grown;
    struct sample_node *sampled = &grown[sample->count++];
    *sampled = (struct sample_node){.weight = weighted->weight};
    for (unsigned sum = 0; sum < catalogue->sum_count; sum++)
        sampled->survives[sum / 64] |=
            (uint64_t)(catalogue_sum(catalogue, sum, &weighted->node) <= left) << sum % 64;
    return true;
}

void tree_sample_take(struct tree_sample *sample, const fifteen_context *context,
                      const struct catalogue *catalogue, const struct automaton *automaton,
                      unsigned threshold, unsigned stratum_size)
{
    sample->count = 0;
    size_t places = (size_t)STRATA * stratum_size;
    struct weighted_node *levels = memory_allocate(context, 2 * places, sizeof *levels);
    if (!levels)
        return;
    struct sampler sampler = {
        .catalogue = catalogue, .automaton = automaton, .stratum_size = stratum_size};
    struct weighted_node root = {
        .weight = 1,
        .automaton_state = automaton_start(automaton, catalogue->root.cells[catalogue->blank_home]),
        .node = catalogue->root};
    for (unsigned sum = 0; sum < catalogue->sum_count; sum++) {
        root.total += catalogue_sum(catalogue, sum, &root.node);
        for (unsigned term = 0; term < MAX_TERMS; term++)
            sampler.uses[catalogue->sums[sum][term]]++;
    }
    for (unsigned i = 0; i < catalogue->group_count; i++)
        for (uint32_t homes = catalogue->groups[i].homes; homes; homes &= homes - 1)
            sampler.groups[cells_first(homes)][sampler.group_counts[cells_first(homes)]++] =
                (uint8_t)i;
    add_to_stratum(&sampler, &root, threshold, levels + threshold % 2 * places);

    bool has_room = true;
    for (unsigned left = threshold; has_room && left > 0; left--) {
        struct weighted_node *level = levels + left % 2 * places;
        struct weighted_node *next = levels + (left - 1) % 2 * places;
        for (struct weighted_node *weighted = level; has_room && weighted < level + places;
             weighted++) {
            if (weighted->weight == 0)
                continue;
            has_room = record(sample, context, catalogue, weighted, left);
            for (uint32_t moves = weighted->automaton_state & STATE_MOVES; moves;
                 moves &= moves - 1) {
                struct weighted_node child = child_of(&sampler, weighted, cells_first(moves));
                add_to_stratum(&sampler, &child, left - 1, next);
            }
            weighted->weight = 0;
        }
    }
    if (!has_room)
        sample->count = 0;
    memory_free(context, levels);
}

enum {
    /* With a threshold nearer than this to the root's estimate, an iteration is too short to repay
     * sampling. */
    MIN_THRESHOLD_GAP = 8,
    /* A first, small sample estimates the size of the tree, and is enough to select for a small
     * one. */
    FIRST_STRATUM_SIZE = 6,
    /* More sampled nodes in a stratum do not lead to better partitions. */
    MAX_STRATUM_SIZE = 256,
    /* The second sample's stratum size is the square root of the tree's nodes divided by this. */
    SAMPLE_SCALE_NODES = 4000,
};

unsigned half_slot(const struct vector_half *half, unsigned group)
{
    unsigned slot = 0;
    while (slot < half->group_count && half->groups[slot] != group)
        slot++;
    return slot;
}

/* Returns false if the sum does not fit, and the half must then be discarded. */
static bool half_add(struct vector_half *half, const struct catalogue *catalogue, unsigned sum)
{
    if (half->sum_count == HALF_SLOTS)
        return false;
    half->sums[half->sum_count++] = (uint16_t)sum;
    for (unsigned term = 0; term < MAX_TERMS; term++) {
        uint8_t group = catalogue->sums[sum][term];
        if (group == NO_GROUP || half_slot(half, group) < half->group_count)
            continue;
        if (half->group_count == HALF_SLOTS)
            return false;
        half->groups[half->group_count++] = group;
    }
    uint32_t in_more_than[HALF_LOOKUPS + 1] = {0};
    for (unsigned slot = 0; slot < half->group_count; slot++) {
        uint32_t homes = catalogue->groups[half->groups[slot]].homes;
        for (unsigned count = HALF_LOOKUPS; count > 0; count--)
            in_more_than[count] |= in_more_than[count - 1] & homes;
        in_more_than[0] |= homes;
    }
    return in_more_than[HALF_LOOKUPS] == 0;
}

/* Puts the sum in the half where it needs fewer new groups, or else in the emptier half. */
static bool place_sum(struct vector_half halves[HALVES], const struct catalogue *catalogue,
                      unsigned sum)
{
    struct vector_half with[HALVES] = {halves[0], halves[1]};
    unsigned cost[HALVES];
    for (unsigned i = 0; i < HALVES; i++)
        cost[i] = half_add(&with[i], catalogue, sum)
                      ? (with[i].group_count - halves[i].group_count) * 2 * HALF_SLOTS +
                            halves[i].group_count
                      : UINT32_MAX;
    unsigned better = cost[1] < cost[0];
    if (cost[better] == UINT32_MAX)
        return false;
    halves[better] = with[better];
    return true;
}

static void add_weights(const struct tree_sample *sample, double surviving_weight[MAX_SUMS])
{
    memset(surviving_weight, 0, MAX_SUMS * sizeof *surviving_weight);
    for (size_t i = 0; i < sample->count; i++) {
        const struct sample_node *sampled = &sample->nodes[i];
        for (unsigned word = 0; word < MAX_SUMS / 64; word++)
            for (uint64_t bits = sampled->survives[word]; bits; bits &= bits - 1)
                surviving_weight[word * 64 + (unsigned)__builtin_ctzll(bits)] += sampled->weight;
    }
}

static void keep_survivors(struct tree_sample *sample, unsigned sum)
{
    size_t kept = 0;
    for (size_t i = 0; i < sample->count; i++)
        if (sample->nodes[i].survives[sum / 64] >> sum % 64 & 1)
            sample->nodes[kept++] = sample->nodes[i];
    sample->count = kept;
}

struct sum_ranking {
    bool is_tried[MAX_SUMS];
    /* The weight of the sampled nodes that each sum would not prune. */
    double surviving_weight[MAX_SUMS];
    unsigned at_root[MAX_SUMS];
};

static bool is_better(const struct sum_ranking *ranking, unsigned sum, unsigned other)
{
    if (ranking->is_tried[sum] != ranking->is_tried[other])
        return ranking->is_tried[other];
    if (ranking->surviving_weight[sum] != ranking->surviving_weight[other])
        return ranking->surviving_weight[sum] < ranking->surviving_weight[other];
    return ranking->at_root[sum] > ranking->at_root[other];
}

/* Selects greedily: each time, the sum that prunes most of what is left of the sample. Ties, as
 * when the sample is empty, go to the sum that is largest at the root. */
static void fill_halves(const struct catalogue *catalogue, struct tree_sample *sample,
                        struct vector_half halves[HALVES])
{
    struct sum_ranking ranking = {0};
    for (unsigned sum = 0; sum < catalogue->sum_count; sum++)
        ranking.at_root[sum] = catalogue_sum(catalogue, sum, &catalogue->root);
    add_weights(sample, ranking.surviving_weight);
    halves[0] = halves[1] = (struct vector_half){0};
    for (unsigned turn = 0; turn < catalogue->sum_count; turn++) {
        unsigned best = 0;
        for (unsigned sum = 1; sum < catalogue->sum_count; sum++)
            best = is_better(&ranking, sum, best) ? sum : best;
        ranking.is_tried[best] = true;
        if (place_sum(halves, catalogue, best)) {
            keep_survivors(sample, best);
            add_weights(sample, ranking.surviving_weight);
        }
    }
    for (unsigned i = 0; i < HALVES; i++)
        if (halves[i].sum_count == 0)
            halves[i] = halves[1 - i];
}

void select_partitions(const fifteen_context *context, const struct catalogue *catalogue,
                       const struct automaton *automaton, unsigned threshold,
                       struct vector_half halves[HALVES])
{
    struct tree_sample sample = {0};
    if (threshold >= catalogue_estimate(catalogue) + MIN_THRESHOLD_GAP)
        tree_sample_take(&sample, context, catalogue, automaton, threshold, FIRST_STRATUM_SIZE);
    double nodes = 0;
    for (size_t i = 0; i < sample.count; i++)
        nodes += sample.nodes[i].weight;
    unsigned stratum_size = (unsigned)fmin(sqrt(nodes / SAMPLE_SCALE_NODES), MAX_STRATUM_SIZE);
    if (stratum_size >= 2 * FIRST_STRATUM_SIZE)
        tree_sample_take(&sample, context, catalogue, automaton, threshold, stratum_size);
    fill_halves(catalogue, &sample, halves);
    memory_free(context, sample.nodes);
}
