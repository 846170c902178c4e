#include "heuristics/grid25/survey.h"

#include "base/memory.h"
#include "base/random.h"

enum {
    /* With less slack against the mean, nearly any choice of sums prunes a node. */
    LEAST_SLACK = 2,
    /* One for each move of slack from there. The last takes all the rest. */
    STRATA = 12,
};

struct scout {
    double weight; /* 0 for an empty place. */
    uint32_t state;
    uint32_t total; /* Of all the sums. */
    struct standing standing;
};

struct expedition {
    const struct catalogue *catalogue;
    const struct automaton *automaton;
    unsigned breadth;
    struct random random;
    uint32_t uses[MAX_WIDE_GROUPS + 1];               /* In how many sums each group is. */
    uint8_t groups[MAX_TABLE_CELLS][MAX_WIDE_GROUPS]; /* That each tile is in. */
    unsigned group_counts[MAX_TABLE_CELLS];
};

/* In three passes, as the kernel does it, so that the reads of memory overlap. */
static void follow_move(const struct expedition *expedition, unsigned tile, struct scout *child)
{
    const struct catalogue *catalogue = expedition->catalogue;
    const uint8_t *cells = child->standing.cells;
    const struct numbering *numbering = catalogue->groups[0].database->blocks->numbering;
    struct {
        const uint8_t *byte;
        uint32_t index;
        uint8_t blank;
    } lookups[MAX_WIDE_GROUPS];
    unsigned count = expedition->group_counts[tile];
    for (unsigned i = 0; i < count; i++) {
        const struct group_of_tiles *group = &catalogue->groups[expedition->groups[tile][i]];
        const struct database *database = group->database;
        uint64_t placing = catalogue_placing(catalogue, group, cells);
        lookups[i].byte = database_row(database, placing_rank(placing, database->tiles));
        lookups[i].blank = catalogue->images[group->symmetry][cells[catalogue->blank_home]];
        lookups[i].index =
            blocks_word_index(numbering, database->tiles,
                              placing_occupied(placing, database->tiles), lookups[i].blank);
        __builtin_prefetch(&numbering->words[lookups[i].index]);
    }
    for (unsigned i = 0; i < count; i++) {
        lookups[i].index = blocks_number_in(numbering->words[lookups[i].index], lookups[i].blank);
        lookups[i].byte += lookups[i].index / 8;
        __builtin_prefetch(lookups[i].byte);
    }
    for (unsigned i = 0; i < count; i++) {
        unsigned group = expedition->groups[tile][i];
        uint8_t *distance = &child->standing.distances[group];
        uint32_t change =
            2U * database_led_away(*distance, *lookups[i].byte >> lookups[i].index % 8 & 1) - 1;
        *distance = (uint8_t)(*distance + change);
        child->total += change * expedition->uses[group];
    }
}

static struct scout child_of(const struct expedition *expedition, const struct scout *parent,
                             enum direction direction)
{
    const struct catalogue *catalogue = expedition->catalogue;
    struct scout child = *parent;
    child.state = automaton_next(expedition->automaton, parent->state, direction);
    uint8_t *cells = child.standing.cells;
    unsigned blank = automaton_blank(child.state);
    unsigned tile = 0;
    while (cells[tile] != blank)
        tile++;
    cells[tile] = cells[catalogue->blank_home];
    cells[catalogue->blank_home] = (uint8_t)blank;

    follow_move(expedition, tile, &child);
    return child;
}

static void enlist(struct expedition *expedition, const struct scout *scout, unsigned left,
                   struct scout *level)
{
    unsigned sums = expedition->catalogue->sum_count;
    if (sums == 0 || scout->total + LEAST_SLACK * sums > left * sums)
        return;
    unsigned slack = (left * sums - scout->total) / sums - LEAST_SLACK;
    struct scout *place = &level[(slack < STRATA ? slack : STRATA - 1) * expedition->breadth +
                                 random_below(&expedition->random, expedition->breadth)];
    double weight = place->weight + scout->weight;
    if (random_below(&expedition->random, UINT32_MAX) * weight < scout->weight * UINT32_MAX)
        *place = *scout;
    place->weight = weight;
}

static bool record(struct survey *survey, const fifteen_context *context,
                   const struct catalogue *catalogue, const struct scout *scout, unsigned left)
{
    struct specimen *grown = memory_reserve(context, survey->specimens, &survey->capacity,
                                            survey->count + 1, sizeof *grown);
    if (!grown)
        return false;
    survey->specimens = grown;
    struct specimen *specimen = &grown[survey->count++];
    *specimen = (struct specimen){.weight = scout->weight};
    for (unsigned sum = 0; sum < catalogue->sum_count; sum++)
        specimen->spared[sum / 64] |=
            (uint64_t)(catalogue_sum(catalogue, sum, &scout->standing) <= left) << sum % 64;
    return true;
}

void survey_take(struct survey *survey, const fifteen_context *context,
                 const struct catalogue *catalogue, const struct automaton *automaton,
                 unsigned bound, unsigned breadth)
{
    survey->count = 0;
    size_t places = (size_t)STRATA * breadth;
    struct scout *levels = memory_allocate(context, 2 * places, sizeof *levels);
    if (!levels)
        return;
    struct expedition expedition = {
        .catalogue = catalogue, .automaton = automaton, .breadth = breadth};
    struct scout root = {
        .weight = 1,
        .state = automaton_start(automaton, catalogue->root.cells[catalogue->blank_home]),
        .standing = catalogue->root};
    for (unsigned sum = 0; sum < catalogue->sum_count; sum++) {
        root.total += catalogue_sum(catalogue, sum, &root.standing);
        for (unsigned term = 0; term < MAX_TERMS; term++)
            expedition.uses[catalogue->sums[sum][term]]++;
    }
    for (unsigned i = 0; i < catalogue->group_count; i++)
        for (uint32_t homes = catalogue->groups[i].homes; homes; homes &= homes - 1)
            expedition.groups[cells_first(homes)][expedition.group_counts[cells_first(homes)]++] =
                (uint8_t)i;
    enlist(&expedition, &root, bound, levels + bound % 2 * places);

    bool has_room = true;
    for (unsigned left = bound; has_room && left > 0; left--) {
        struct scout *level = levels + left % 2 * places;
        struct scout *next = levels + (left - 1) % 2 * places;
        for (struct scout *scout = level; has_room && scout < level + places; scout++) {
            if (scout->weight == 0)
                continue;
            has_room = record(survey, context, catalogue, scout, left);
            for (uint32_t moves = scout->state & STATE_MOVES; moves; moves &= moves - 1) {
                struct scout child = child_of(&expedition, scout, cells_first(moves));
                enlist(&expedition, &child, left - 1, next);
            }
            scout->weight = 0;
        }
    }
    if (!has_room)
        survey->count = 0;
    memory_free(context, levels);
}
