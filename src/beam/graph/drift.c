#include "beam/graph/drift.h"

#include <stdlib.h>

/* Far beyond any use, but it keeps every sum from overflowing. */
static const int64_t strongest = INT64_C(1) << 48;

/* What the tile on one cell would add to the cost by going to another. */
static int64_t rise(const struct tariff *tariff, const struct node *node, uint32_t from,
                    uint32_t to)
{
    uint32_t piece = node->numbers[from];
    return tariff_cost(tariff, piece, to) - tariff_cost(tariff, piece, from);
}

/* The fit is a Poisson equation, solved by successive over-relaxation. */
void drift_fit(struct tariff *tariff, const struct node *node, unsigned sweeps)
{
    const struct graph *graph = tariff->space->problem.graph;
    int64_t sources[MAX_SEARCH_CELLS];
    for (uint32_t cell = 0; cell < graph->cells; cell++) {
        sources[cell] = 0;
        for (uint32_t i = graph->first[cell]; i < graph->first[cell + 1]; i++)
            sources[cell] += rise(tariff, node, graph->neighbours[i], cell) -
                             rise(tariff, node, cell, graph->neighbours[i]);
    }
    int64_t *field = tariff->field;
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
