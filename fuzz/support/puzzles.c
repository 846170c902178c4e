#include "support/puzzles.h"

#include "model/puzzle.h"

#include <string.h>

void check_puzzle(fifteen_context *context, const fifteen_puzzle *puzzle)
{
    size_t cells = fifteen_puzzle_cells(puzzle);
    REQUIRE(cells > 0 && cells <= MAX_CELLS);
    if (cells > MAX_CHECKED_SIZE)
        return;

    const struct graph *graph;
    REQUIRE_OK(puzzle_graph(puzzle, &graph));
    for (uint32_t cell = 0; cell < cells; cell++) {
        for (uint32_t i = 0; i < graph_degree(graph, cell); i++) {
            uint32_t other = graph_neighbours(graph, cell)[i];
            REQUIRE(other < cells && other != cell && puzzle_has_edge(puzzle, other, cell));
        }
    }

    fifteen_puzzle *again;
    REQUIRE_OK(fifteen_puzzle_create(context, fifteen_puzzle_name(puzzle), &again));
    REQUIRE(puzzle_equal(puzzle, again));
    REQUIRE(strcmp(fifteen_puzzle_name(puzzle), fifteen_puzzle_name(again)) == 0);
    fifteen_puzzle_free(again);
}
