/* How a board's score depends on each weight, summed over boards with a sign for each. */
#ifndef FIFTEEN_TOOLS_FIT_GRADIENT_H
#define FIFTEEN_TOOLS_FIT_GRADIENT_H

#include "base/random.h"
#include "beam/grid/board.h"
#include "beam/grid/network.h"
#include "beam/grid/search.h"

/* For each entry of the network, a signed count of the patches that used it. */
struct entry_counts {
    int16_t cells[KINDS][PATCH_CELLS][CHANNELS];
    int16_t zones[ZONES][CHANNELS];
};

struct gradient {
    float terms[TERMS];
    struct entry_counts responses; /* Patches to which the channel responded. */
    struct entry_counts
        overflows; /* Patches whose sum came near the top, less those near the bottom. */
};

/* Learning from one search.
 *
 * The scores of a layer are read as odds on which node will lead to the search's end. Once that is
 * known, the winner's score should have been lower, and the score of a rival drawn by those odds
 * higher. The difference of their gradients is an unbiased estimate of the cross-entropy's. */

struct episode_result {
    uint64_t moves;
    uint64_t progress; /* The Manhattan distance that they removed. */
    bool solved;
};

/* Searches at a constant width, the options' capacity, until the position is solved or the search
 * stalls. Adds to the gradient. False if memory ran out. */
bool episode_run(const struct grid_problem *problem, const struct grid_beam_options *options,
                 struct random *random, struct gradient *gradient, struct episode_result *result);

#endif
