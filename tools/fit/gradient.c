/* The gradient of the difference between two boards' scores, then the episode that finds them. */
#include "gradient.h"

#include <math.h>
#include <string.h>

/* A sum past this is in danger of wrapping round in the search's bytes. */
enum { SAFE_SUM = 112 };

struct patch {
    uint8_t kinds[PATCH_CELLS];
    uint8_t zone;
};

static int32_t patch_cell(const struct cost_model *costs, int32_t centre, int32_t cell)
{
    return centre + (cell / PATCH_SIDE - 1) * costs->stride + cell % PATCH_SIDE - 1;
}

static void add_counts(int16_t *restrict row, const int16_t *restrict counts)
{
    for (unsigned channel = 0; channel < CHANNELS; channel++)
        row[channel] = (int16_t)(row[channel] + counts[channel]);
}

static void count_patch(struct entry_counts *totals, const struct patch *patch,
                        const int16_t *counts)
{
    add_counts(totals->zones[patch->zone], counts);
    for (unsigned cell = 0; cell < PATCH_CELLS; cell++)
        add_counts(totals->cells[patch->kinds[cell]][cell], counts);
}

static void add_entries(int16_t *restrict sums, const uint8_t *restrict entries)
{
    for (unsigned channel = 0; channel < CHANNELS; channel++)
        sums[channel] = (int16_t)(sums[channel] + (int8_t)entries[channel]);
}

static void add_patch(struct gradient *gradient, const struct network *network,
                      const struct board_cursor *cursor, int32_t centre, int16_t sign)
{
    struct patch patch = {.zone = cursor->costs->zones[centre]};
    int16_t sums[CHANNELS] = {0};
    add_entries(sums, network->zones[patch.zone]);
    for (int32_t cell = 0; cell < PATCH_CELLS; cell++) {
        patch.kinds[cell] = cursor->kinds[patch_cell(cursor->costs, centre, cell)];
        add_entries(sums, network->cells[patch.kinds[cell]][cell]);
    }
    int16_t responses[CHANNELS];
    int16_t overflows[CHANNELS];
    int16_t any_overflow = 0;
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        responses[channel] = (int16_t)(sums[channel] > 0 ? sign : 0);
        overflows[channel] = (int16_t)((sums[channel] > SAFE_SUM) - (sums[channel] < -SAFE_SUM));
        any_overflow = (int16_t)(any_overflow | overflows[channel]);
    }
    count_patch(&gradient->responses, &patch, responses);
    if (any_overflow)
        count_patch(&gradient->overflows, &patch, overflows);
}

static void add_tile(struct gradient *gradient, float scale, const struct board_cursor *cursor,
                     int32_t at, float sign)
{
    if (at == cursor->blank)
        return;
    const struct cost_model *costs = cursor->costs;
    uint32_t width = costs->grid.width;
    uint32_t cell = unpadded_cell(costs, at);
    uint32_t home = unpadded_cell(costs, cursor->homes[at]);
    float terms[TILE_TERMS];
    tile_terms(scale, gap_between(cell % width, home % width),
               gap_between(cell / width, home / width),
               grid_distance(costs->grid, home, costs->blank_home), terms);
    for (unsigned term = 0; term < TILE_TERMS; term++)
        gradient->terms[term] += sign * terms[term];
}

static bool differ_at(const struct board_cursor *a, const struct board_cursor *b, int32_t at)
{
    return a->kinds[at] != b->kinds[at] || (at != a->blank && a->homes[at] != b->homes[at]);
}

/* Adds the gradient of one board's tile costs and network score, and subtracts the other's. `marks`
 * is scratch with a zero for each padded cell, and is left so. */
static void gradient_add_difference(struct gradient *gradient, const struct network *network,
                                    float scale, const struct board_cursor *added,
                                    const struct board_cursor *subtracted, bool *marks)
{
    const struct cost_model *costs = added->costs;
    for (uint32_t y = 0; y < costs->grid.height; y++) {
        for (uint32_t x = 0; x < costs->grid.width; x++) {
            int32_t at = padded_cell(costs, x, y);
            if (!differ_at(added, subtracted, at))
                continue;
            add_tile(gradient, scale, added, at, 1);
            add_tile(gradient, scale, subtracted, at, -1);
            for (int32_t cell = 0; cell < PATCH_CELLS; cell++) {
                int32_t centre = patch_cell(costs, at, cell);
                if (marks[centre])
                    continue;
                marks[centre] = true;
                add_patch(gradient, network, added, centre, 1);
                add_patch(gradient, network, subtracted, centre, -1);
            }
        }
    }
    memset(marks, 0, costs->padded_cells * sizeof *marks);
}

/* What is kept of a layer until its winner is known, which is at most PATH_MOVES layers later. */
struct layer_sample {
    struct packed_path rival;
    uint32_t length;
    float scale;
    bool in_core; /* Only in PHASE_CORE does the potential use the fitted weights. */
    float *poisson;
    float *attraction; /* By column, then by row. */
};

struct episode {
    struct grid_beam beam;
    struct gradient *gradient;
    struct layer_sample samples[PATH_MOVES + 1]; /* A ring, by depth. */
    float *fields;
    float *odds;
    bool *marks;
    struct board_cursor winner;
    struct board_cursor rival;
    size_t learned; /* The depth at which both cursors stand. */
};

static struct layer_sample *sample_at(struct episode *episode, uint64_t depth)
{
    return &episode->samples[depth % (PATH_MOVES + 1)];
}

static const struct grid_node *draw_rival(struct episode *episode, struct random *random)
{
    const struct grid_layer *layer = &episode->beam.layer;
    float best = (float)grid_beam_best(&episode->beam)->score;
    float total = 0;
    for (size_t i = 0; i < layer->count; i++) {
        total += expf((best - (float)layer->nodes[i].score) / SCORE_UNIT);
        episode->odds[i] = total;
    }
    float drawn = total * (float)random_below(random, 1U << 24) / (float)(1U << 24);
    size_t index = 0;
    while (index + 1 < layer->count && episode->odds[index] <= drawn)
        index++;
    return &layer->nodes[index];
}

static void take_sample(struct episode *episode, struct random *random)
{
    const struct grid_beam *beam = &episode->beam;
    struct layer_sample *sample = sample_at(episode, grid_beam_depth(beam));
    struct grid grid = beam->costs.grid;
    sample->rival = grid_beam_path(beam, draw_rival(episode, random));
    sample->length = beam->length;
    sample->scale = beam->costs.scale;
    sample->in_core = beam->potential.phase == PHASE_CORE;
    memcpy(sample->poisson, beam->potential.poisson.field,
           beam->costs.padded_cells * sizeof(float));
    memcpy(sample->attraction, beam->potential.by_column,
           (grid.width + grid.height) * sizeof(float));
}

static void add_potential_terms(struct episode *episode, const struct layer_sample *sample,
                                const struct board_cursor *cursor, float sign)
{
    struct blank_potential potential = {.costs = cursor->costs,
                                        .by_column = sample->attraction,
                                        .by_row = sample->attraction + cursor->costs->grid.width};
    float *terms = episode->gradient->terms;
    terms[TERM_POISSON] += sign * sample->poisson[cursor->blank] / SCORE_UNIT;
    terms[TERM_ATTRACTION] += sign * potential_attraction(&potential, cursor->blank) / SCORE_UNIT;
}

static void learn_move(struct episode *episode, enum direction move)
{
    const struct layer_sample *sample = sample_at(episode, ++episode->learned);
    struct board_cursor *winner = &episode->winner;
    struct board_cursor *rival = &episode->rival;
    if (sample->length <= winner->length) {
        struct packed_path path = winner->path;
        cursor_drop_first_word(rival, &path, winner->length);
        cursor_drop_first_word(winner, &path, winner->length);
    }
    struct packed_path path = winner->path;
    path_extend(&path, winner->length, move);
    cursor_seek(winner, &path, sample->length);
    cursor_seek(rival, &sample->rival, sample->length);

    if (sample->in_core) {
        add_potential_terms(episode, sample, winner, 1);
        add_potential_terms(episode, sample, rival, -1);
    }
    gradient_add_difference(episode->gradient, episode->beam.options.network, sample->scale, winner,
                            rival, episode->marks);
}

static void learn_up_to(struct episode *episode, const fifteen_moves *moves, uint64_t depth)
{
    while (episode->learned < depth && episode->learned < moves->length)
        learn_move(episode, moves->steps[episode->learned]);
}

static bool play(struct episode *episode, struct random *random, struct episode_result *result)
{
    struct grid_beam *beam = &episode->beam;
    uint32_t distance = grid_beam_best(beam)->distance;
    enum beam_state state;
    while ((state = grid_beam_advance(beam, NULL, beam->options.capacity)) == BEAM_RUNNING) {
        learn_up_to(episode, &beam->prefix, UINT64_MAX);
        take_sample(episode, random);
    }
    fifteen_moves moves = {.context = beam->prefix.context};
    grid_beam_append_moves(beam, &moves);
    learn_up_to(episode, &moves, beam->progress_depth > 0 ? beam->progress_depth - 1 : 0);
    *result = (struct episode_result){beam->progress_depth, distance - beam->least_distance,
                                      state == BEAM_SOLVED};
    bool complete = !moves.failed;
    moves_clear(&moves);
    return complete;
}

static bool prepare(struct episode *episode, const struct grid_problem *problem,
                    const struct grid_beam_options *options)
{
    if (!grid_beam_create(&episode->beam, problem, options))
        return false;
    struct beam_arena *arena = &episode->beam.arena;
    const struct cost_model *costs = &episode->beam.costs;
    size_t padded_cells = costs->padded_cells;
    episode->fields = arena_allocate(arena, 2 * padded_cells * (PATH_MOVES + 1), sizeof(float));
    episode->odds = arena_allocate(arena, options->capacity, sizeof *episode->odds);
    episode->marks = arena_allocate(arena, padded_cells, sizeof *episode->marks);
    for (size_t i = 0; episode->fields && i <= PATH_MOVES; i++) {
        episode->samples[i].poisson = episode->fields + 2 * i * padded_cells;
        episode->samples[i].attraction = episode->samples[i].poisson + padded_cells;
    }
    return !arena->failed && cursor_create(&episode->winner, arena, costs, problem) &&
           cursor_create(&episode->rival, arena, costs, problem);
}

bool episode_run(const struct grid_problem *problem, const struct grid_beam_options *options,
                 struct random *random, struct gradient *gradient, struct episode_result *result)
{
    struct episode episode = {.gradient = gradient};
    bool played = prepare(&episode, problem, options) && play(&episode, random, result);
    grid_beam_free(&episode.beam);
    return played;
}
