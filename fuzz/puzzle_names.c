/* A puzzle's name, as --puzzle takes it. */
#include "support/puzzles.h"

void fuzz_one(fifteen_context *context, struct input input)
{
    fifteen_puzzle *puzzle;
    if (accepted(context, fifteen_puzzle_create(context, input.bytes, &puzzle)))
        check_puzzle(context, puzzle);
    fifteen_puzzle_free(puzzle);
}
