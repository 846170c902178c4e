#include "model.h"

#include <math.h>
#include <string.h>

/* How far a step at full rate may move a weight of each sort. */
static const float entry_step = 0.4F;
static const float output_step = 6;
static const float term_step = 12;
/* The share of itself that each of the network's weights loses in such a step. */
static const float decay = 2e-4F;
/* What a sum near overflow costs, against an output's worth of wrong score. */
static const float overflow_cost = 30;

static const float slope_memory = 0.9F;
static const float square_memory = 0.995F;
static const float warm_up_steps = 30;

static int8_t noise(struct random *random)
{
    return (int8_t)((int)random_below(random, 15) - 7);
}

void weights_from_scratch(struct weights *weights, struct random *random)
{
    *weights = (struct weights){.terms = {
                                    [TERM_POWER] = SCORE_UNIT,
                                    [TERM_SQUARE] = SCORE_UNIT,
                                    [TERM_REMOTE_POWER] = SCORE_UNIT / 4,
                                    [TERM_DRIFT] = SCORE_UNIT * 3 / 4,
                                    [TERM_ATTRACTION] = SCORE_UNIT / 4,
                                }};
    for (unsigned i = 0; i < FILTERS; i++) {
        struct filter *filter = &weights->filters[i];
        filter->output = i % 2 ? 2 * OUTPUT_SCALE : -2 * OUTPUT_SCALE;
        for (unsigned cell = 0; cell < PATCH_CELLS; cell++)
            for (unsigned kind = 0; kind < KIND_BLANK; kind++)
                filter->cells[cell][kind] = noise(random);
    }
}

void model_start(struct model *model, const struct weights *weights)
{
    memset(model, 0, sizeof *model);
    for (unsigned term = 0; term < TERMS; term++)
        model->terms[term].value = (float)weights->terms[term];
    for (unsigned i = 0; i < FILTERS; i++) {
        struct model_filter *filter = &model->filters[i];
        filter->output.value = weights->filters[i].output;
        for (unsigned cell = 0; cell < PATCH_CELLS; cell++)
            for (unsigned kind = 0; kind < KIND_BLANK; kind++)
                filter->cells[cell][kind].value = weights->filters[i].cells[cell][kind];
        for (unsigned zone = 0; zone < ZONES; zone++)
            filter->zones[zone].value = weights->filters[i].zones[zone];
    }
}

static int8_t round_entry(struct parameter entry)
{
    return (int8_t)lrintf(fmaxf(-INT8_MAX, fminf(entry.value, INT8_MAX)));
}

void model_round(const struct model *model, struct weights *weights)
{
    for (unsigned term = 0; term < TERMS; term++)
        weights->terms[term] = (int32_t)lrintf(model->terms[term].value);
    for (unsigned i = 0; i < FILTERS; i++) {
        const struct model_filter *filter = &model->filters[i];
        weights->filters[i].output = (int16_t)lrintf(filter->output.value);
        for (unsigned cell = 0; cell < PATCH_CELLS; cell++)
            for (unsigned kind = 0; kind < KIND_BLANK; kind++)
                weights->filters[i].cells[cell][kind] = round_entry(filter->cells[cell][kind]);
        for (unsigned zone = 0; zone < ZONES; zone++)
            weights->filters[i].zones[zone] = round_entry(filter->zones[zone]);
    }
}

/* A response is the sum of its entries, so their counts give the output's slope too. */
static void add_slopes(struct model_filter *filter, struct parameter *entry, int16_t responses,
                       int16_t overflows)
{
    entry->slope += (float)responses * filter->output.value + (float)overflows * overflow_cost;
    filter->output.slope += (float)responses * entry->value;
}

/* Undoes network_build(): each channel's counts go to the entries that it was made from. */
static void gather_slopes(struct model *model, const struct gradient *gradient, unsigned symmetry)
{
    for (unsigned kind = 0; kind < KIND_BLANK; kind++) {
        unsigned from_kind = network_source(kind, KIND_SIDE, symmetry);
        for (unsigned cell = 0; cell < PATCH_CELLS; cell++) {
            unsigned from_cell = network_source(cell, PATCH_SIDE, symmetry);
            for (unsigned i = 0; i < FILTERS; i++)
                add_slopes(&model->filters[i], &model->filters[i].cells[from_cell][from_kind],
                           gradient->responses.cells[kind][cell][i * SYMMETRIES + symmetry],
                           gradient->overflows.cells[kind][cell][i * SYMMETRIES + symmetry]);
        }
    }
    for (unsigned zone = 0; zone < ZONES; zone++) {
        unsigned from_zone = network_source(zone, ZONE_SIDE, symmetry);
        for (unsigned i = 0; i < FILTERS; i++)
            add_slopes(&model->filters[i], &model->filters[i].zones[from_zone],
                       gradient->responses.zones[zone][i * SYMMETRIES + symmetry],
                       gradient->overflows.zones[zone][i * SYMMETRIES + symmetry]);
    }
}

struct descent {
    float step;
    float loss;       /* The share of its value that a weight loses. */
    float correction; /* For the mean square having begun at 0. */
};

static void descend(struct parameter *parameter, struct descent descent)
{
    float slope = parameter->slope;
    parameter->slope = 0;
    parameter->mean_slope += (1 - slope_memory) * (slope - parameter->mean_slope);
    parameter->mean_square += (1 - square_memory) * (slope * slope - parameter->mean_square);
    float spread = sqrtf(parameter->mean_square * descent.correction) + 1;
    parameter->value -=
        descent.step * parameter->mean_slope / spread + descent.loss * parameter->value;
}

void model_descend(struct model *model, const struct gradient *gradient, float rate)
{
    for (unsigned symmetry = 0; symmetry < SYMMETRIES; symmetry++)
        gather_slopes(model, gradient, symmetry);
    float steps = (float)++model->steps;
    float correction = 1 / (1 - powf(square_memory, steps));
    rate *= fminf(1, steps / warm_up_steps);

    for (unsigned term = 0; term < TERMS; term++) {
        model->terms[term].slope = gradient->terms[term];
        descend(&model->terms[term], (struct descent){rate * term_step, 0, correction});
    }
    struct descent entries = {rate * entry_step, rate * decay, correction};
    for (struct model_filter *filter = model->filters; filter < model->filters + FILTERS;
         filter++) {
        descend(&filter->output, (struct descent){rate * output_step, rate * decay, correction});
        for (unsigned cell = 0; cell < PATCH_CELLS; cell++)
            for (unsigned kind = 0; kind < KIND_BLANK; kind++)
                descend(&filter->cells[cell][kind], entries);
        for (unsigned zone = 0; zone < ZONES; zone++)
            descend(&filter->zones[zone], entries);
    }
}
