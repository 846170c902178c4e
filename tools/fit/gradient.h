/* Estimating the gradient of the loss from one episode: a beam search of one board.
 *
 * A softmax of a layer's scores is read as the probability that each node leads to the end of the
 * search, and the loss is the cross-entropy. Once the end is known, so is the winner, which is its
 * ancestor in that layer. The gradient of the winner's score, less that of a rival drawn from the
 * softmax, is an unbiased estimate of the gradient of the loss. */
#ifndef FIFTEEN_TOOLS_FIT_GRADIENT_H
#define FIFTEEN_TOOLS_FIT_GRADIENT_H

#include "base/random.h"
#include "beam/grid/search.h"

/* For each entry of the network, a signed count of the patches that used it. */
struct entry_counts {
    int16_t cells[KINDS][PATCH_CELLS][CHANNELS];
    int16_t zones[ZONES][CHANNELS];
};

struct gradient {
    float terms[TERMS];
    struct entry_counts responses; /* Patches to which the channel responded. */
    /* Patches whose sum came near the top of a byte, less those near the bottom. */
    struct entry_counts overflows;
};

struct episode_result {
    uint64_t moves;
    uint64_t progress; /* The Manhattan distance that they removed. */
    bool solved;
};

/* Searches at a constant width, the options' capacity, until the problem is solved or the search
 * stalls. Adds to the gradient. False if memory ran out. */
bool episode_run(const struct grid_problem *problem, const struct grid_beam_options *options,
                 struct random *random, struct gradient *gradient, struct episode_result *result);

#endif
