#include "theory/parity.h"

#include "base/memory.h"

enum { STACK_WORDS = 64 };

static uint32_t count_cycles(const uint32_t *home, uint32_t cells, uint64_t *seen)
{
    uint32_t cycles = 0;
    for (uint32_t first = 0; first < cells; first++) {
        if (seen[first / 64] >> first % 64 & 1)
            continue;
        cycles++;
        for (uint32_t cell = home[first]; cell != first; cell = home[cell])
            seen[cell / 64] |= UINT64_C(1) << cell % 64;
    }
    return cycles;
}

fifteen_status parity_count_swaps(const struct grid_problem *problem, uint32_t *swaps)
{
    uint32_t cells = grid_cells(problem->grid);
    uint32_t words = (cells + 63) / 64;
    uint64_t on_stack[STACK_WORDS] = {0};
    uint64_t *seen =
        words <= STACK_WORDS ? on_stack : memory_allocate(problem->context, words, sizeof *seen);
    if (!seen)
        return FIFTEEN_NO_MEMORY;
    *swaps = cells - count_cycles(problem->home, cells, seen);
    if (seen != on_stack)
        memory_free(problem->context, seen);
    return FIFTEEN_OK;
}

static bool tiles_in_order(const struct grid_problem *problem)
{
    uint32_t lowest_left = 0;
    for (uint32_t cell = 0; cell < grid_cells(problem->grid); cell++) {
        if (cell == problem->blank)
            continue;
        if (problem->home[cell] < lowest_left)
            return false;
        lowest_left = problem->home[cell] + 1;
    }
    return true;
}

fifteen_status parity_solvable(const struct grid_problem *problem, bool *solvable)
{
    struct grid grid = problem->grid;
    if (grid.width == 1 || grid.height == 1) {
        *solvable = tiles_in_order(problem);
        return FIFTEEN_OK;
    }
    uint32_t swaps = 0;
    fifteen_status status = parity_count_swaps(problem, &swaps);
    *solvable = (swaps + grid_distance(grid, problem->blank, problem->blank_home)) % 2 == 0;
    return status;
}
