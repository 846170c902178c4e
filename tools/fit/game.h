/* Learning from one search.
 *
 * The scores of a layer are read as odds on which node will lead to the search's end. Once that is
 * known, the winner's score should have been lower, and the score of a rival drawn by those odds
 * higher. The difference of their gradients is an unbiased estimate of the cross-entropy's. */
#ifndef FIFTEEN_TOOLS_FIT_GAME_H
#define FIFTEEN_TOOLS_FIT_GAME_H

#include "base/random.h"
#include "beam/grid/beam.h"
#include "gradient.h"

struct outcome {
    uint64_t moves;
    uint64_t progress; /* The Manhattan distance that they removed. */
    bool solved;
};

/* Searches at a constant width, the options' capacity, until the position is solved or the search
 * stalls. Adds to the gradient. False if memory ran out. */
bool game_play(const struct grid_problem *problem, const struct beam_options *options,
               struct random *random, struct gradient *gradient, struct outcome *outcome);

#endif
