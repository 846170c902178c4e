/* Fits the grid beam's weights by searching random boards, with the Adam optimiser (Kingma and Ba,
 * 2015), and prints them as the C source of src/beam/grid/weights.c.
 * docs/internals/beam-search.md has the recipe. */
#include "base/random.h"
#include "beam/grid/weights.h"
#include "gradient.h"
#include "theory/rule.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One weight as a real number, with Adam's state for it. */
struct parameter {
    float value;
    float derivative; /* Of the loss, in the batch at hand. */
    float first_moment;
    float second_moment;
};

struct float_filter {
    struct parameter output;
    struct parameter cells[PATCH_CELLS][KIND_BLANK];
    struct parameter zones[ZONES];
};

struct float_weights {
    struct parameter terms[TERMS];
    struct float_filter filters[FILTERS];
    unsigned steps;
};

/* How far a step at full rate may move a weight of each sort. */
static const float entry_step = 0.4F;
static const float output_step = 6;
static const float term_step = 12;
/* Weight decay: the fraction that each of the network's weights loses in such a step. */
static const float decay = 2e-4F;
/* The penalty on a sum that comes near overflow, in the units of a filter's output. */
static const float overflow_cost = 30;

static const float beta1 = 0.9F;
static const float beta2 = 0.995F;
static const float warm_up_steps = 30;

static int8_t noise(struct random *random)
{
    return (int8_t)((int)random_below(random, 15) - 7);
}

/* Plain convex costs and a network of faint noise, from which fitting can start. */
static void weights_from_scratch(struct beam_weights *weights, struct random *random)
{
    *weights = (struct beam_weights){.terms = {
                                         [TERM_POWER] = SCORE_UNIT,
                                         [TERM_SQUARE] = SCORE_UNIT,
                                         [TERM_REMOTE_POWER] = SCORE_UNIT / 4,
                                         [TERM_POISSON] = SCORE_UNIT * 3 / 4,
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

static void model_start(struct float_weights *model, const struct beam_weights *weights)
{
    memset(model, 0, sizeof *model);
    for (unsigned term = 0; term < TERMS; term++)
        model->terms[term].value = (float)weights->terms[term];
    for (unsigned i = 0; i < FILTERS; i++) {
        struct float_filter *filter = &model->filters[i];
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

static void model_round(const struct float_weights *model, struct beam_weights *weights)
{
    for (unsigned term = 0; term < TERMS; term++)
        weights->terms[term] = (int32_t)lrintf(model->terms[term].value);
    for (unsigned i = 0; i < FILTERS; i++) {
        const struct float_filter *filter = &model->filters[i];
        weights->filters[i].output = (int16_t)lrintf(filter->output.value);
        for (unsigned cell = 0; cell < PATCH_CELLS; cell++)
            for (unsigned kind = 0; kind < KIND_BLANK; kind++)
                weights->filters[i].cells[cell][kind] = round_entry(filter->cells[cell][kind]);
        for (unsigned zone = 0; zone < ZONES; zone++)
            weights->filters[i].zones[zone] = round_entry(filter->zones[zone]);
    }
}

/* A response is the sum of its entries, so their counts give the output's derivative too. */
static void add_derivatives(struct float_filter *filter, struct parameter *entry, int16_t responses,
                            int16_t overflows)
{
    entry->derivative += (float)responses * filter->output.value + (float)overflows * overflow_cost;
    filter->output.derivative += (float)responses * entry->value;
}

/* Undoes network_build(): each channel's counts go to the entries that it was made from. */
static void gather_derivatives(struct float_weights *model, const struct gradient *gradient,
                               unsigned symmetry)
{
    for (unsigned kind = 0; kind < KIND_BLANK; kind++) {
        unsigned from_kind = network_source(kind, KIND_SIDE, symmetry);
        for (unsigned cell = 0; cell < PATCH_CELLS; cell++) {
            unsigned from_cell = network_source(cell, PATCH_SIDE, symmetry);
            for (unsigned i = 0; i < FILTERS; i++)
                add_derivatives(&model->filters[i], &model->filters[i].cells[from_cell][from_kind],
                                gradient->responses.cells[kind][cell][i * SYMMETRIES + symmetry],
                                gradient->overflows.cells[kind][cell][i * SYMMETRIES + symmetry]);
        }
    }
    for (unsigned zone = 0; zone < ZONES; zone++) {
        unsigned from_zone = network_source(zone, ZONE_SIDE, symmetry);
        for (unsigned i = 0; i < FILTERS; i++)
            add_derivatives(&model->filters[i], &model->filters[i].zones[from_zone],
                            gradient->responses.zones[zone][i * SYMMETRIES + symmetry],
                            gradient->overflows.zones[zone][i * SYMMETRIES + symmetry]);
    }
}

struct adam_step {
    float step;
    float decay_rate;
    float correction; /* The bias correction of the second moment. */
};

static void descend(struct parameter *parameter, struct adam_step adam)
{
    float derivative = parameter->derivative;
    parameter->derivative = 0;
    parameter->first_moment += (1 - beta1) * (derivative - parameter->first_moment);
    parameter->second_moment += (1 - beta2) * (derivative * derivative - parameter->second_moment);
    float spread = sqrtf(parameter->second_moment * adam.correction) + 1;
    parameter->value -=
        adam.step * parameter->first_moment / spread + adam.decay_rate * parameter->value;
}

/* Takes one step of Adam. A rate of 1 is the highest that is useful. */
static void model_descend(struct float_weights *model, const struct gradient *gradient, float rate)
{
    for (unsigned symmetry = 0; symmetry < SYMMETRIES; symmetry++)
        gather_derivatives(model, gradient, symmetry);
    float steps = (float)++model->steps;
    float correction = 1 / (1 - powf(beta2, steps));
    rate *= fminf(1, steps / warm_up_steps);

    for (unsigned term = 0; term < TERMS; term++) {
        model->terms[term].derivative = gradient->terms[term];
        descend(&model->terms[term], (struct adam_step){rate * term_step, 0, correction});
    }
    struct adam_step entries = {rate * entry_step, rate * decay, correction};
    for (struct float_filter *filter = model->filters; filter < model->filters + FILTERS;
         filter++) {
        descend(&filter->output, (struct adam_step){rate * output_step, rate * decay, correction});
        for (unsigned cell = 0; cell < PATCH_CELLS; cell++)
            for (unsigned kind = 0; kind < KIND_BLANK; kind++)
                descend(&filter->cells[cell][kind], entries);
        for (unsigned zone = 0; zone < ZONES; zone++)
            descend(&filter->zones[zone], entries);
    }
}

enum { ENTRIES_IN_A_LINE = 21 };

static void print_entries(const int8_t *entries, unsigned count, FILE *file)
{
    fputs("    {", file);
    for (unsigned i = 0; i < count; i++) {
        if (i > 0)
            fputs(i % ENTRIES_IN_A_LINE == 0 ? ",\n     " : ",", file);
        fprintf(file, "%3d", entries[i]);
    }
    fputs("},\n", file);
}

static void print_filter(const struct filter *filter, FILE *file)
{
    fprintf(file, "  {%d, {\n", filter->output);
    for (unsigned cell = 0; cell < PATCH_CELLS; cell++)
        print_entries(filter->cells[cell], KIND_BLANK, file);
    fputs("   },\n", file);
    print_entries(filter->zones, ZONES, file);
    fputs("  },\n", file);
}

static void print_source(const struct beam_weights *weights, FILE *file)
{
    fputs("/* Written by tools/fit; see docs/internals/beam-search.md. Do not edit. */\n"
          "#include \"beam/grid/weights.h\"\n\n"
          "/* clang-format off */\n"
          "const struct weights fitted_weights = {\n .terms = {",
          file);
    for (unsigned term = 0; term < TERMS; term++)
        fprintf(file, "%s%d", term > 0 ? ", " : "", weights->terms[term]);
    fputs("},\n .filters = {\n", file);
    for (unsigned i = 0; i < FILTERS; i++)
        print_filter(&weights->filters[i], file);
    fputs(" },\n};\n/* clang-format on */\n", file);
}

enum { MOVES_IN_A_BATCH = 1000, REPORTS = 10, LARGEST_SIDE = 10 };

static const char usage[] =
    "usage: fit-weights scratch|current SEED WIDTH STEPS RATE > weights.c\n"
    "  Starts from nothing or from the weights that it was built with, searches at WIDTH,\n"
    "  and takes STEPS steps of about 1000 moves each. RATE is in percent; 100 is fast.\n";

struct fitting {
    _Alignas(64) struct network network;
    struct gradient gradient;
    struct float_weights model;
    struct beam_weights weights;
    struct random random;
    fifteen_context *context;
    size_t width;
    uint64_t episodes, solved, moves, progress; /* Since the last report. */
};

static uint32_t between(struct random *random, uint32_t low, uint32_t high)
{
    return low + random_below(random, high - low + 1);
}

/* Draws small boards only, on which a search runs into the consequences of its mistakes. Large ones
 * teach it to put work off. */
static struct grid draw_grid(struct random *random)
{
    uint32_t percent = random_below(random, 100);
    if (percent < 4)
        return (struct grid){between(random, 2, 4), between(random, 4, LARGEST_SIDE)};
    uint32_t side = between(random, 4, LARGEST_SIDE);
    return (struct grid){side, percent % 2 ? side : between(random, 4, LARGEST_SIDE)};
}

/* Deals a uniformly random solvable problem, mostly with the blank's home in a corner. */
static bool deal(struct grid_problem *problem, struct random *random)
{
    problem->grid = draw_grid(random);
    uint32_t cells = grid_cells(problem->grid);
    problem->blank_home = random_below(random, 3) > 0 ? cells - 1 : random_below(random, cells);
    for (bool solvable = false; !solvable || grid_problem_manhattan(problem) == 0;) {
        for (uint32_t cell = 0; cell < cells; cell++) {
            uint32_t other = random_below(random, cell + 1);
            problem->home[cell] = problem->home[other];
            problem->home[other] = cell;
        }
        for (problem->blank = 0; problem->home[problem->blank] != problem->blank_home;)
            problem->blank++;
        if (parity_solvable(problem, &solvable) != FIFTEEN_OK)
            return false;
    }
    return true;
}

static bool take_step(struct fitting *fitting, float rate)
{
    uint32_t home[LARGEST_SIDE * LARGEST_SIDE] = {0};
    struct grid_problem problem = {.context = fitting->context, .home = home};
    struct grid_beam_options options = {.weights = &fitting->weights,
                                        .network = &fitting->network,
                                        .capacity = fitting->width,
                                        .workers = 1,
                                        .longest = UINT64_MAX};
    network_build(&fitting->network, &fitting->weights);
    memset(&fitting->gradient, 0, sizeof fitting->gradient);
    for (uint64_t end = fitting->moves + MOVES_IN_A_BATCH; fitting->moves < end;) {
        struct episode_result result;
        if (!deal(&problem, &fitting->random) ||
            !episode_run(&problem, &options, &fitting->random, &fitting->gradient, &result))
            return false;
        fitting->episodes++;
        fitting->solved += result.solved;
        fitting->moves += result.moves;
        fitting->progress += result.progress;
    }
    model_descend(&fitting->model, &fitting->gradient, rate);
    model_round(&fitting->model, &fitting->weights);
    return true;
}

static void report(struct fitting *fitting, unsigned long step)
{
    fprintf(stderr, "step %lu: %.1f%% solved, %.3f moves for each unit of distance\n", step,
            100 * (double)fitting->solved / (double)fitting->episodes,
            (double)fitting->moves / (double)fitting->progress);
    fitting->episodes = fitting->solved = fitting->moves = fitting->progress = 0;
}

/* The learning rate is constant for half of the steps, and then falls linearly to 0. */
static bool fit(struct fitting *fitting, unsigned long steps, float rate)
{
    model_start(&fitting->model, &fitting->weights);
    for (unsigned long step = 1; step <= steps; step++) {
        float left = 2 * (float)(steps - step + 1) / (float)steps;
        if (!take_step(fitting, left < 1 ? rate * left : rate))
            return false;
        if (step % (steps / REPORTS + 1) == 0 || step == steps)
            report(fitting, step);
    }
    return true;
}

static bool read_numbers(char **words, unsigned long *numbers, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtoul(words[i], &end, 10);
        if (end == words[i] || *end != '\0' || numbers[i] > 1UL << 24)
            return false;
    }
    return true;
}

int main(int count, char **words)
{
    enum { SEED, WIDTH, STEPS, RATE, NUMBERS };
    unsigned long numbers[NUMBERS];
    if (count != NUMBERS + 2 || !read_numbers(words + 2, numbers, NUMBERS) || numbers[WIDTH] < 2 ||
        (strcmp(words[1], "scratch") != 0 && strcmp(words[1], "current") != 0)) {
        fputs(usage, stderr);
        return 2;
    }
    static struct fitting fitting;
    fitting.random.state = numbers[SEED];
    fitting.width = numbers[WIDTH];
    fitting.weights = fitted_weights;
    if (strcmp(words[1], "scratch") == 0)
        weights_from_scratch(&fitting.weights, &fitting.random);

    bool fitted = fifteen_context_create(NULL, &fitting.context) == FIFTEEN_OK &&
                  fit(&fitting, numbers[STEPS], (float)numbers[RATE] / 100);
    fifteen_context_free(fitting.context);
    if (!fitted) {
        fputs("fit-weights: out of memory\n", stderr);
        return 4;
    }
    print_source(&fitting.weights, stdout);
    return fflush(stdout) == 0 && !ferror(stdout) ? 0 : 4;
}
