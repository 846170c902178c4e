/* The cost table and the blanks' field. They use only +, -, *, / and integers, so they are the same
 * on every machine. */
#include "beam/graph/evaluation.h"

#include "base/random.h"

#include <math.h>
#include <stdlib.h>

enum { STEP_COST = 64, MAX_COST = 1 << 28 };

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

/* Approximates exp(steepness * remoteness) as (1 + x / 8)^8. */
static double weight_at(double steepness, double remoteness)
{
    double weight = 1 + steepness * remoteness / 8;
    for (int i = 0; i < 3; i++)
        weight *= weight;
    return weight;
}

bool cost_table_create(struct cost_table *table, struct beam_arena *arena,
                       const struct state_space *space, struct cost_params params, uint64_t seed)
{
    size_t cells = space->cells;
    table->entries = arena_allocate(arena, cells * cells, sizeof *table->entries);
    if (!table->entries)
        return false;
    const double *values = params.values;
    double remoteness[MAX_SEARCH_CELLS];
    double costs[MAX_SEARCH_CELLS] = {0};
    measure_remoteness(space, remoteness);
    double gathering = values[PARAM_GATHERING] * weight_at(values[PARAM_STEEPNESS], 0.5);
    struct random random = {seed};
    for (uint32_t piece = space->blanks; piece < cells; piece++) {
        uint32_t home = space->homes[piece];
        double weight = weight_at(values[PARAM_STEEPNESS], remoteness[home]) *
                        (1 + random_below(&random, 64) / 1024.0);
        measure_from(space->problem.graph, home, values[PARAM_CONVEXITY], values[PARAM_CHOICE],
                     costs);
        for (uint32_t cell = 0; cell < cells; cell++) {
            double distance = state_space_distances(space, home)[cell];
            double cost = weight * costs[cell] + gathering * distance * (distance - 1);
            table->entries[piece * cells + cell] = (uint32_t)fmin(STEP_COST * cost, MAX_COST);
        }
        table->step[piece] = (uint32_t)(STEP_COST * weight);
    }
    return true;
}

/* A limit on the field, far above any useful value, that keeps every sum from overflowing. */
static const int64_t strongest = INT64_C(1) << 48;

/* What the tile on one cell would add to the cost by going to another. */
static int64_t rise(const struct graph_evaluation *evaluation, const uint16_t *pieces,
                    uint32_t from, uint32_t to)
{
    uint32_t piece = pieces[from];
    return tile_cost(evaluation, piece, to) - tile_cost(evaluation, piece, from);
}

/* The fit is a Poisson equation, solved by successive over-relaxation. */
void fit_field(struct graph_evaluation *evaluation, const uint16_t *pieces, unsigned sweeps)
{
    const struct graph *graph = evaluation->space->problem.graph;
    int64_t sources[MAX_SEARCH_CELLS];
    for (uint32_t cell = 0; cell < graph->cells; cell++) {
        sources[cell] = 0;
        for (uint32_t i = graph->first[cell]; i < graph->first[cell + 1]; i++)
            sources[cell] += rise(evaluation, pieces, graph->neighbours[i], cell) -
                             rise(evaluation, pieces, cell, graph->neighbours[i]);
    }
    int64_t *field = evaluation->field;
    while (sweeps-- > 0) {
        for (uint32_t cell = 0; cell < graph->cells; cell++) {
            int64_t sum = sources[cell] / 2;
            for (uint32_t i = graph->first[cell]; i < graph->first[cell + 1]; i++)
                sum += field[graph->neighbours[i]];
            if (graph_degree(graph, cell) > 0)
                field[cell] += (sum / graph_degree(graph, cell) - field[cell]) * 3 / 2;
            if (llabs(field[cell]) > strongest)
                field[cell] = 0;
        }
    }
}
