/* A graph file: an edge list, DIMACS, graph6 or DOT. */
#include "support/puzzles.h"

void fuzz_one(fifteen_context *context, struct input input)
{
    fifteen_puzzle *puzzle;
    if (accepted(context, fifteen_puzzle_parse_graph(context, input.bytes, input.length, &puzzle)))
        check_puzzle(context, puzzle);
    fifteen_puzzle_free(puzzle);
}
