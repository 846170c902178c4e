/* Only the four operations and square roots are used, which give the same on every machine. */
#include "beam/graph/prices.h"

#include "base/memory.h"
#include "base/random.h"

#include <math.h>

enum { STEP_PRICE = 64, MAX_PRICE = 1 << 28 };

static const double diagonal_discount = 0.75;

/* Stores what it costs to bring a tile home from each cell of the home's component. */
static void measure_from(const struct graph *graph, uint32_t home, double convexity, double choice,
                         double *costs)
{
    uint32_t distances[MAX_SEARCH_CELLS];
    uint32_t order[MAX_SEARCH_CELLS];
    uint32_t count = graph_distances(graph, home, distances, order);
    for (uint32_t cell = 0; cell < graph->cells; cell++)
        costs[cell] = 0;
    for (uint32_t i = 1; i < count; i++) {
        uint32_t cell = order[i];
        double sum = 0;
        double ways = 0;
        for (uint32_t j = graph->first[cell]; j < graph->first[cell + 1]; j++) {
            if (distances[graph->neighbours[j]] < distances[cell]) {
                sum += costs[graph->neighbours[j]];
                ways++;
            }
        }
        double step = 1 + convexity * (distances[cell] - 1);
        costs[cell] = sum / ways + step / (1 + choice * (ways - 1));
    }
}

/* How far each cell is from the blanks' homes, from 0 to 1. Diagonal steps count for less, so that
 * what is left of a box as it is finished stays compact. */
static void measure_remoteness(const struct state_space *space, double *remoteness)
{
    double costs[MAX_SEARCH_CELLS] = {0};
    double greatest = 1;
    for (uint32_t cell = 0; cell < space->cells; cell++)
        remoteness[cell] = 0;
    for (uint32_t blank = 0; blank < space->blanks; blank++) {
        measure_from(space->problem.graph, space->homes[blank], 0, diagonal_discount, costs);
        for (uint32_t cell = 0; cell < space->cells; cell++) {
            remoteness[cell] += costs[cell];
            greatest = fmax(greatest, remoteness[cell]);
        }
    }
    for (uint32_t cell = 0; cell < space->cells; cell++)
        remoteness[cell] /= greatest;
}

/* Grows like the exponential. */
static double weight_at(double steepness, double remoteness)
{
    double weight = 1 + steepness * remoteness / 8;
    for (int i = 0; i < 3; i++)
        weight *= weight;
    return weight;
}

bool prices_create(struct prices *prices, const struct state_space *space, struct style style,
                   uint64_t seed)
{
    size_t cells = space->cells;
    prices->table = memory_allocate(space->problem.context, cells * cells, sizeof *prices->table);
    if (!prices->table)
        return false;
    const double *traits = style.traits;
    double remoteness[MAX_SEARCH_CELLS];
    double costs[MAX_SEARCH_CELLS] = {0};
    measure_remoteness(space, remoteness);
    double gathering = traits[TRAIT_GATHERING] * weight_at(traits[TRAIT_STEEPNESS], 0.5);
    struct random random = {seed};
    for (uint32_t piece = space->blanks; piece < cells; piece++) {
        uint32_t home = space->homes[piece];
        double weight = weight_at(traits[TRAIT_STEEPNESS], remoteness[home]) *
                        (1 + random_below(&random, 64) / 1024.0);
        measure_from(space->problem.graph, home, traits[TRAIT_CONVEXITY], traits[TRAIT_CHOICE],
                     costs);
        for (uint32_t cell = 0; cell < cells; cell++) {
            double distance = state_space_distances(space, home)[cell];
            double price = weight * costs[cell] + gathering * distance * (distance - 1);
            prices->table[piece * cells + cell] = (uint32_t)fmin(STEP_PRICE * price, MAX_PRICE);
        }
        prices->step[piece] = (uint32_t)(STEP_PRICE * weight);
    }
    return true;
}

void prices_free(struct prices *prices, const struct state_space *space)
{
    memory_free(space->problem.context, prices->table);
    prices->table = NULL;
}
