/* Tiles whose homes are far from the blanks' weigh more, so that the board is finished from the
 * outside in, and the blanks are drawn to the heaviest stray, so that none is left behind. The beam
 * goes down until its best cost has not fallen for a while. Then the moves to the best board are
 * kept, the strays there are made dearer, and it sets out again from that board. */
#include "beam/graph/descent.h"

#include "base/memory.h"
#include "beam/graph/drift.h"

#include <string.h>

enum {
    BASE_WEIGHT = 64,
    MAX_WEIGHT = 1 << 20,
    FEWEST_LEVELS = 256, /* There is memory to trace the beam back at least this far. */
    MAX_WIDTH = 1 << 18,
    STEERING_LEVELS = 8,
    FIRST_SWEEPS = 48,
    LATER_SWEEPS = 8,
    PATIENCE = 30,      /* Levels with no gain that end a stage. */
    MOST_SETBACKS = 60, /* Stages in a row that leave no fewer strays. */
};

struct descent {
    const struct descent_plan *plan;
    struct tariff tariff;
    struct level level;
    struct link *links; /* `width` for each level since the last restart. */
    size_t link_capacity;
    size_t most_levels;
    uint16_t places[MAX_SEARCH_CELLS]; /* Of the pieces, after the slides. */
    fifteen_moves *moves;
    bool has_arrived;
};

uint32_t descent_widest(const struct state_space *space, uint64_t memory)
{
    uint64_t width = memory / (level_bytes_each(space) + FEWEST_LEVELS * sizeof(struct link));
    return width < MAX_WIDTH ? (uint32_t)width : MAX_WIDTH;
}

static int64_t heaviness(const struct tariff *tariff, uint32_t piece)
{
    return (int64_t)tariff->weights[piece] * tariff->prices.step[piece];
}

/* The board must have a stray. */
static void focus_on_heaviest(struct descent *descent, const uint16_t *places)
{
    const struct state_space *space = descent->plan->space;
    struct tariff *tariff = &descent->tariff;
    int64_t most = 0;
    for (uint32_t piece = space->blanks; piece < space->cells; piece++) {
        if (places[piece] != space->homes[piece] && heaviness(tariff, piece) > most) {
            most = heaviness(tariff, piece);
            tariff->focus = piece;
        }
    }
    tariff->pull = (int64_t)((double)most * descent->plan->style.traits[TRAIT_PULL]);
}

/* Fits the terms that steer the blanks to the level's best board. */
static void steer(struct descent *descent, unsigned sweeps)
{
    const struct state_space *space = descent->plan->space;
    struct level *level = &descent->level;
    level_charge_steering(level, -1);
    drift_fit(&descent->tariff, level_node(level, 0), sweeps);
    focus_on_heaviest(descent, node_places(level_node(level, 0), space));
    level_charge_steering(level, 1);
    level->nodes_generated += sweeps * space->cells / 4; /* It takes about as long as so many. */
}

/* Makes the strays dearer, the heaviest most of all. Returns how many there are, or 0 if they can
 * be no dearer. */
static uint32_t press_strays(struct descent *descent)
{
    const struct state_space *space = descent->plan->space;
    uint32_t *weights = descent->tariff.weights;
    focus_on_heaviest(descent, descent->places);
    weights[descent->tariff.focus] += weights[descent->tariff.focus] / 2;
    uint32_t strays = 0;
    for (uint32_t piece = space->blanks; piece < space->cells; piece++) {
        if (descent->places[piece] == space->homes[piece])
            continue;
        strays++;
        weights[piece] += weights[piece] / 10;
        if (weights[piece] > MAX_WEIGHT)
            return 0;
    }
    return strays;
}

/* Keeps the slides to the first node of this level. */
static void keep_path(struct descent *descent, size_t depth)
{
    fifteen_moves *moves = descent->moves;
    size_t before = moves->length;
    for (uint32_t index = 0; depth-- > 0;) {
        struct link link = descent->links[depth * descent->plan->width + index];
        moves_push_slide(moves, (struct slide){link.to, link.from});
        index = link.parent;
    }
    if (moves->length > before)
        slide_list_invert(moves->slides + before, moves->length - before);
}

static fifteen_status advance(struct descent *descent, size_t depth)
{
    const struct descent_plan *plan = descent->plan;
    struct link *links =
        memory_reserve(plan->space->problem.context, descent->links, &descent->link_capacity,
                       (depth + 1) * plan->width, sizeof *links);
    if (!links)
        return FIFTEEN_NO_MEMORY;
    descent->links = links;
    links += depth * plan->width;
    level_advance(&descent->level, depth > 0 ? links - plan->width : NULL, links);
    if (plan->progress)
        budget_report(plan->budget, *plan->progress);
    return budget_poll(plan->budget);
}

static bool is_futile(const struct descent *descent, size_t depth)
{
    return descent->moves->length + depth + 1 >= descent->plan->length_to_beat ||
           descent->level.nodes_generated >= descent->plan->node_budget;
}

/* One run of the beam. Sets `stalled` unless it was still going down when its memory was full. */
static fifteen_status run_stage(struct descent *descent, bool *stalled)
{
    const struct state_space *space = descent->plan->space;
    struct level *level = &descent->level;
    level_restart(level, descent->places);
    int64_t best_cost = INT64_MAX;
    size_t best_depth = 0;
    fifteen_status status = FIFTEEN_OK;
    size_t depth = 0;
    for (; status == FIFTEEN_OK && level->count > 0; status = advance(descent, depth++)) {
        const struct node *first = level_node(level, 0);
        descent->has_arrived = first->hash == 0;
        int64_t cost = first->cost - level_steering(level, first);
        if (cost < best_cost || descent->has_arrived) {
            best_cost = cost;
            best_depth = depth;
            memcpy(descent->places, node_places(first, space), space->cells * sizeof(uint16_t));
        }
        if (descent->has_arrived || depth - best_depth >= PATIENCE ||
            depth == descent->most_levels || is_futile(descent, depth))
            break;
        if (depth % STEERING_LEVELS == 0)
            steer(descent, depth == 0 ? FIRST_SWEEPS : LATER_SWEEPS);
    }
    *stalled = depth < descent->most_levels || best_depth == 0;
    keep_path(descent, best_depth);
    return descent->moves->failed ? FIFTEEN_NO_MEMORY : status;
}

static fifteen_status run_stages(struct descent *descent)
{
    fifteen_status status = FIFTEEN_OK;
    uint32_t fewest_strays = UINT32_MAX;
    size_t length_then = 0;
    for (unsigned setbacks = 0; setbacks < MOST_SETBACKS;) {
        bool stalled;
        status = run_stage(descent, &stalled);
        if (status != FIFTEEN_OK || descent->has_arrived || is_futile(descent, 0))
            break;
        if (!stalled)
            continue;
        uint32_t strays = press_strays(descent);
        if (strays == 0)
            break;
        setbacks = strays < fewest_strays ? 0 : setbacks + 1;
        if (strays < fewest_strays) {
            fewest_strays = strays;
            length_then = descent->moves->length;
        }
    }
    if (!descent->has_arrived)
        descent->moves->length = length_then;
    return status;
}

fifteen_status descent_run(const struct descent_plan *plan, fifteen_moves *moves, uint64_t *nodes)
{
    const struct state_space *space = plan->space;
    /* The list of links may be half as long again as it need be. */
    uint64_t link_bytes = (plan->memory / plan->width - level_bytes_each(space)) / 3 * 2;
    struct descent descent = {
        .plan = plan,
        .tariff = {.space = space},
        .most_levels = (size_t)(link_bytes / sizeof(struct link)),
        .moves = moves,
    };
    memcpy(descent.places, space->starts, space->cells * sizeof *descent.places);
    for (uint32_t piece = 0; piece < space->cells; piece++)
        descent.tariff.weights[piece] = BASE_WEIGHT;
    fifteen_status status =
        level_create(&descent.level, &descent.tariff, plan->width) &&
                prices_create(&descent.tariff.prices, space, plan->style, plan->seed)
            ? run_stages(&descent)
            : FIFTEEN_NO_MEMORY;
    *nodes += descent.level.nodes_generated;
    level_free(&descent.level);
    prices_free(&descent.tariff.prices, space);
    memory_free(space->problem.context, descent.links);
    return status;
}
