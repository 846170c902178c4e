/* Fits the beam's weights by searching random boards, and prints them as the C source of
 * src/beam/grid/weights.c. docs/large-boards.md has the recipe. */
#include "game.h"
#include "model.h"
#include "source.h"

#include "theory/rule.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOVES_IN_A_BATCH = 1000, REPORTS = 10, LARGEST_SIDE = 10 };

static const char usage[] =
    "usage: fit-weights scratch|current SEED WIDTH STEPS RATE > weights.c\n"
    "  Starts from nothing or from the weights that it was built with, searches at WIDTH,\n"
    "  and takes STEPS steps of about 1000 moves each. RATE is in percent; 100 is fast.\n";

struct fitting {
    _Alignas(64) struct network network;
    struct gradient gradient;
    struct model model;
    struct weights weights;
    struct random random;
    fifteen_context *context;
    size_t width;
    uint64_t games, solved, moves, progress; /* Since the last report. */
};

static uint32_t between(struct random *random, uint32_t low, uint32_t high)
{
    return low + random_below(random, high - low + 1);
}

/* Small boards only: there a search sees its mistakes through to the end. Large ones teach it to
 * put work off. */
static struct grid draw_grid(struct random *random)
{
    uint32_t percent = random_below(random, 100);
    if (percent < 4)
        return (struct grid){between(random, 2, 4), between(random, 4, LARGEST_SIDE)};
    uint32_t side = between(random, 4, LARGEST_SIDE);
    return (struct grid){side, percent % 2 ? side : between(random, 4, LARGEST_SIDE)};
}

/* A uniform solvable position, mostly with the blank's home in a corner. */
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
    struct beam_options options = {.weights = &fitting->weights,
                                   .network = &fitting->network,
                                   .capacity = fitting->width,
                                   .workers = 1,
                                   .longest = UINT64_MAX};
    network_build(&fitting->network, &fitting->weights);
    memset(&fitting->gradient, 0, sizeof fitting->gradient);
    for (uint64_t end = fitting->moves + MOVES_IN_A_BATCH; fitting->moves < end;) {
        struct outcome outcome;
        if (!deal(&problem, &fitting->random) ||
            !game_play(&problem, &options, &fitting->random, &fitting->gradient, &outcome))
            return false;
        fitting->games++;
        fitting->solved += outcome.solved;
        fitting->moves += outcome.moves;
        fitting->progress += outcome.progress;
    }
    model_descend(&fitting->model, &fitting->gradient, rate);
    model_round(&fitting->model, &fitting->weights);
    return true;
}

static void report(struct fitting *fitting, unsigned long step)
{
    fprintf(stderr, "step %lu: %.1f%% solved, %.3f moves for each unit of distance\n", step,
            100 * (double)fitting->solved / (double)fitting->games,
            (double)fitting->moves / (double)fitting->progress);
    fitting->games = fitting->solved = fitting->moves = fitting->progress = 0;
}

/* The rate holds for half of the steps, and then falls to nothing. */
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
    source_print(&fitting.weights, stdout);
    return fflush(stdout) == 0 && !ferror(stdout) ? 0 : 4;
}
