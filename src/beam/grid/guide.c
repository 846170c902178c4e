#include "beam/grid/guide.h"

#include "base/memory.h"

#include <string.h>

/* The descent ends when tiles lie this far from home on average. */
static const float sweep_distance = 1;
/* Outside the core, weights are set by trial, as fitting sees only a few dozen moves ahead. Any
 * other weight than 1 for the drift traps the blank on a large board. */
static const float sweep_attraction = 0.8F;
/* In the descent the leader warms its spot, which drives the blank on from wherever it lingers. */
static const float descent_heat = 4000;
/* Between surveys, the sweep checks only this many of the spots that it has passed. */
enum { RECENT_SPOTS = 32 };

bool guide_create(struct guide *guide, const struct walker *start)
{
    const struct terrain *terrain = start->terrain;
    size_t lines = (size_t)terrain->grid.width + terrain->grid.height;
    *guide = (struct guide){
        .terrain = terrain,
        .by_column = memory_allocate(terrain->context, 2 * lines, sizeof(float)),
    };
    if (!guide->by_column || !drift_create(&guide->drift, terrain) ||
        !sweep_create(&guide->sweep, terrain))
        return false;
    drift_find_sources(&guide->drift, start);
    drift_settle(&guide->drift);
    guide->by_row = guide->by_column + terrain->grid.width;
    guide->work = guide->by_column + lines;
    guide->phase = guide->sweep.count > 0 ? PHASE_DESCENT : PHASE_CORE;
    return true;
}

void guide_free(struct guide *guide)
{
    if (guide->terrain)
        memory_free(guide->terrain->context, guide->by_column);
    drift_free(&guide->drift);
    sweep_free(&guide->sweep);
}

/* A tile's share of the work grows with its distance from home, and with that from the blank's
 * home, where the blank will go in any case. */
static void find_work(const struct walker *walker, float *columns, float *rows)
{
    const struct terrain *terrain = walker->terrain;
    uint32_t home_x = terrain->blank_home % terrain->grid.width;
    uint32_t home_y = terrain->blank_home / terrain->grid.width;
    for (uint32_t y = 0; y < terrain->grid.height; y++) {
        for (uint32_t x = 0; x < terrain->grid.width; x++) {
            int32_t spot = terrain_spot(terrain, x, y);
            if (spot == walker->blank)
                continue;
            uint32_t radius = gap_between(x, home_x) + gap_between(y, home_y);
            float work = (float)(radius * terrain->ways[walker->homes[spot] - spot].distance);
            columns[x] += work;
            rows[y] += work;
        }
    }
}

/* The mean distance from each line to the work, less that from the first. */
static void find_distances(const float *work, uint32_t count, float *distances)
{
    float total = 0;
    for (uint32_t line = 0; line < count; line++)
        total += work[line];
    float unit = total > 0 ? SCORE_UNIT / total : 0;
    float behind = 0;
    for (uint32_t line = 1; line < count; line++) {
        behind += work[line - 1];
        distances[line] = distances[line - 1] + (2 * behind - total) * unit;
    }
}

static void attract_to_work(struct guide *guide, const struct walker *leader)
{
    struct grid grid = guide->terrain->grid;
    float *columns = guide->work;
    float *rows = columns + grid.width;
    memset(guide->work, 0, ((size_t)grid.width + grid.height) * sizeof *guide->work);
    find_work(leader, columns, rows);
    find_distances(columns, grid.width, guide->by_column);
    find_distances(rows, grid.height, guide->by_row);
}

static void attract_to_cell(struct guide *guide, uint32_t cell)
{
    struct grid grid = guide->terrain->grid;
    uint32_t column = cell % grid.width;
    uint32_t row = cell / grid.width;
    for (uint32_t x = 0; x < grid.width; x++)
        guide->by_column[x] = (float)(int32_t)(gap_between(x, column) * SCORE_UNIT);
    for (uint32_t y = 0; y < grid.height; y++)
        guide->by_row[y] = (float)(int32_t)(gap_between(y, row) * SCORE_UNIT);
}

static void choose_weights(struct guide *guide)
{
    const int32_t *terms = guide->terrain->weights->terms;
    guide->drift_weight = 1;
    guide->attraction_weight = 0;
    if (guide->phase == PHASE_SWEEP) {
        guide->attraction_weight = sweep_attraction;
    } else if (guide->phase == PHASE_CORE) {
        guide->drift_weight = (float)terms[TERM_DRIFT] / SCORE_UNIT;
        guide->attraction_weight = (float)terms[TERM_ATTRACTION] / SCORE_UNIT;
    }
}

void guide_renew(struct guide *guide, const struct walker *leader, uint32_t distance,
                 uint64_t expanded)
{
    /* A survey of the board costs far less for each cell than a node does. */
    uint32_t cells = grid_cells(guide->terrain->grid);
    bool survey = expanded >= guide->next_survey;
    if (survey) {
        guide->next_survey = expanded + cells;
        drift_find_sources(&guide->drift, leader);
        drift_relax(&guide->drift);
    } else {
        drift_touch_up(&guide->drift, leader);
    }

    enum phase before = guide->phase;
    if (before == PHASE_DESCENT)
        guide->drift.potential[leader->blank] += descent_heat;
    if (before != PHASE_DESCENT || (float)distance < sweep_distance * (float)cells) {
        sweep_follow(&guide->sweep, leader, survey ? SIZE_MAX : RECENT_SPOTS);
        guide->phase = guide->sweep.done < guide->sweep.count ? PHASE_SWEEP : PHASE_CORE;
    }
    if (guide->phase == PHASE_SWEEP)
        attract_to_cell(guide, sweep_next_tile(&guide->sweep, leader));
    else if (guide->phase == PHASE_CORE && (survey || before != PHASE_CORE))
        attract_to_work(guide, leader);
    choose_weights(guide);
}

bool guide_hasten(struct guide *guide)
{
    if (guide->phase != PHASE_DESCENT)
        return false;
    guide->phase = PHASE_SWEEP;
    return true;
}
