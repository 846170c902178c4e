/* The weights as real numbers, and their descent by Adam (Kingma and Ba, 2015). */
#ifndef FIFTEEN_TOOLS_FIT_MODEL_H
#define FIFTEEN_TOOLS_FIT_MODEL_H

#include "base/random.h"
#include "gradient.h"

struct parameter {
    float value;
    float slope; /* Of the loss, in the batch at hand. */
    float mean_slope;
    float mean_square;
};

struct model_filter {
    struct parameter output;
    struct parameter cells[PATCH_CELLS][KIND_BLANK];
    struct parameter zones[ZONES];
};

struct model {
    struct parameter terms[TERMS];
    struct model_filter filters[FILTERS];
    unsigned steps;
};

/* Plain convex costs and a network of faint noise, from which fitting can start. */
void weights_from_scratch(struct weights *weights, struct random *random);

void model_start(struct model *model, const struct weights *weights);
void model_round(const struct model *model, struct weights *weights);

/* A rate of 1 is as fast as is useful. */
void model_descend(struct model *model, const struct gradient *gradient, float rate);

#endif
