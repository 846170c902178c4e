#include "game.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

/* What is kept of a layer until its winner is known, which takes no longer than a path. */
struct sample {
    struct path rival;
    uint32_t length;
    float scale;
    bool in_core; /* Elsewhere the guide's weights are not the fitted ones. */
    float *drift;
    float *attraction; /* By column, then by row. */
};

struct game {
    struct beam beam;
    struct gradient *gradient;
    struct sample samples[PATH_MOVES + 1]; /* A ring, by depth. */
    float *fields;
    float *odds;
    bool *marks;
    struct walker winner;
    struct walker rival;
    size_t learned; /* The depth of those two. */
};

static struct sample *sample_at(struct game *game, uint64_t depth)
{
    return &game->samples[depth % (PATH_MOVES + 1)];
}

static const struct node *draw_rival(struct game *game, struct random *random)
{
    const struct layer *layer = &game->beam.layer;
    float best = (float)beam_leader(&game->beam)->score;
    float total = 0;
    for (size_t i = 0; i < layer->count; i++) {
        total += expf((best - (float)layer->nodes[i].score) / SCORE_UNIT);
        game->odds[i] = total;
    }
    float drawn = total * (float)random_below(random, 1U << 24) / (float)(1U << 24);
    size_t index = 0;
    while (index + 1 < layer->count && game->odds[index] <= drawn)
        index++;
    return &layer->nodes[index];
}

static void take_sample(struct game *game, struct random *random)
{
    const struct beam *beam = &game->beam;
    struct sample *sample = sample_at(game, beam_depth(beam));
    struct grid grid = beam->terrain.grid;
    sample->rival = beam_path(beam, draw_rival(game, random));
    sample->length = beam->length;
    sample->scale = beam->terrain.scale;
    sample->in_core = beam->guide.phase == PHASE_CORE;
    memcpy(sample->drift, beam->guide.drift.potential, beam->terrain.spots * sizeof(float));
    memcpy(sample->attraction, beam->guide.by_column, (grid.width + grid.height) * sizeof(float));
}

static void add_guide_terms(struct game *game, const struct sample *sample,
                            const struct walker *walker, float sign)
{
    struct guide guide = {.terrain = walker->terrain,
                          .by_column = sample->attraction,
                          .by_row = sample->attraction + walker->terrain->grid.width};
    float *terms = game->gradient->terms;
    terms[TERM_DRIFT] += sign * sample->drift[walker->blank] / SCORE_UNIT;
    terms[TERM_ATTRACTION] += sign * guide_attraction(&guide, walker->blank) / SCORE_UNIT;
}

static void learn_move(struct game *game, enum direction move)
{
    const struct sample *sample = sample_at(game, ++game->learned);
    struct walker *winner = &game->winner;
    struct walker *rival = &game->rival;
    if (sample->length <= winner->length) {
        struct path path = winner->path;
        walker_drop_first_word(rival, &path, winner->length);
        walker_drop_first_word(winner, &path, winner->length);
    }
    struct path path = winner->path;
    path_extend(&path, winner->length, move);
    walker_seek(winner, &path, sample->length);
    walker_seek(rival, &sample->rival, sample->length);

    if (sample->in_core) {
        add_guide_terms(game, sample, winner, 1);
        add_guide_terms(game, sample, rival, -1);
    }
    gradient_add_difference(game->gradient, game->beam.options.network, sample->scale, winner,
                            rival, game->marks);
}

static void learn_up_to(struct game *game, const fifteen_moves *moves, uint64_t depth)
{
    while (game->learned < depth && game->learned < moves->length)
        learn_move(game, moves->steps[game->learned]);
}

static bool play(struct game *game, struct random *random, struct outcome *outcome)
{
    struct beam *beam = &game->beam;
    uint32_t distance = beam_leader(beam)->distance;
    enum beam_state state;
    while ((state = beam_advance(beam, NULL, beam->options.capacity)) == BEAM_RUNNING) {
        learn_up_to(game, &beam->trunk, UINT64_MAX);
        take_sample(game, random);
    }
    fifteen_moves moves = {.context = beam->trunk.context};
    beam_append_moves(beam, &moves);
    learn_up_to(game, &moves, beam->progress_depth > 0 ? beam->progress_depth - 1 : 0);
    *outcome =
        (struct outcome){beam->progress_depth, distance - beam->record, state == BEAM_SOLVED};
    bool complete = !moves.failed;
    moves_clear(&moves);
    return complete;
}

static bool prepare(struct game *game, const struct grid_problem *problem,
                    const struct beam_options *options)
{
    if (!beam_create(&game->beam, problem, options))
        return false;
    const struct terrain *terrain = &game->beam.terrain;
    size_t spots = terrain->spots;
    game->fields = memory_allocate(problem->context, 2 * spots * (PATH_MOVES + 1), sizeof(float));
    game->odds = memory_allocate(problem->context, options->capacity, sizeof *game->odds);
    game->marks = memory_allocate(problem->context, spots, sizeof *game->marks);
    for (size_t i = 0; game->fields && i <= PATH_MOVES; i++) {
        game->samples[i].drift = game->fields + 2 * i * spots;
        game->samples[i].attraction = game->samples[i].drift + spots;
    }
    return game->fields && game->odds && game->marks &&
           walker_create(&game->winner, terrain, problem) &&
           walker_create(&game->rival, terrain, problem);
}

bool game_play(const struct grid_problem *problem, const struct beam_options *options,
               struct random *random, struct gradient *gradient, struct outcome *outcome)
{
    struct game game = {.gradient = gradient};
    bool played = prepare(&game, problem, options) && play(&game, random, outcome);
    walker_free(&game.winner);
    walker_free(&game.rival);
    memory_free(problem->context, game.marks);
    memory_free(problem->context, game.odds);
    memory_free(problem->context, game.fields);
    beam_free(&game.beam);
    return played;
}
