#include "puzzle/puzzle.h"

#include "base/context.h"
#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>

fifteen_status puzzle_create_grid(fifteen_context *context, uint64_t width, uint64_t height,
                                  fifteen_puzzle **puzzle)
{
    *puzzle = NULL;
    if (width == 0 || height == 0)
        return FAIL(context, FIFTEEN_BAD_INPUT, "a puzzle's sides must be at least 1");
    if (width > MAX_CELLS || height > MAX_CELLS || width * height > MAX_CELLS)
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "%" PRIu64 "x%" PRIu64 " is past the limit of 1,000,000 cells (1000x1000)",
                    width, height);

    fifteen_puzzle *made = memory_allocate(context, 1, sizeof *made);
    if (!made)
        return FAIL_NO_MEMORY(context);
    made->context = context;
    made->references = 1;
    made->grid = (struct grid){(uint32_t)width, (uint32_t)height};
    made->cell_count = grid_cells(made->grid);
    snprintf(made->name, sizeof made->name, "%ux%u", made->grid.width, made->grid.height);
    *puzzle = made;
    return FIFTEEN_OK;
}

fifteen_puzzle *puzzle_retain(const fifteen_puzzle *puzzle)
{
    /* The count is bookkeeping, not part of the puzzle's value. */
    fifteen_puzzle *shared = (fifteen_puzzle *)puzzle;
    shared->references++;
    return shared;
}

void fifteen_puzzle_free(fifteen_puzzle *puzzle)
{
    if (puzzle && --puzzle->references == 0)
        memory_free(puzzle->context, puzzle);
}

bool puzzle_equal(const fifteen_puzzle *a, const fifteen_puzzle *b)
{
    return a->grid.width == b->grid.width && a->grid.height == b->grid.height;
}

const char *fifteen_puzzle_name(const fifteen_puzzle *puzzle)
{
    return puzzle->name;
}

size_t fifteen_puzzle_cells(const fifteen_puzzle *puzzle)
{
    return puzzle->cell_count;
}

size_t fifteen_puzzle_side(const fifteen_puzzle *puzzle, unsigned axis)
{
    const uint32_t sides[] = {puzzle->grid.width, puzzle->grid.height};
    return axis < 2 ? sides[axis] : 0;
}
