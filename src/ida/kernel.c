#include "ida/kernel.h"

#include "base/memory.h"

void kernel_free(struct kernel *kernel)
{
    if (kernel && kernel->destroy)
        kernel->destroy(kernel);
    else if (kernel)
        memory_free(kernel->problem->context, kernel);
}

/* Every direction that stays on the grid after the path, but for the way back. */
static size_t next_directions(const struct kernel *kernel, void *scratch, const uint8_t *path,
                              size_t length, uint8_t steps[KERNEL_MAX_STEPS])
{
    (void)scratch;
    const struct grid_problem *problem = &kernel->problem->canonical;
    uint32_t blank = problem->blank;
    for (size_t i = 0; i < length; i++)
        blank = grid_step(problem->grid, blank, path[i]);
    size_t count = 0;
    for (enum direction direction = UP; direction < DIRECTIONS; direction++)
        if (grid_can_step(problem->grid, blank, direction) &&
            (length == 0 || path[length - 1] != direction_reversed(direction)))
            steps[count++] = (uint8_t)direction;
    return count;
}

void kernel_orient_moves(const struct kernel *kernel, fifteen_moves *moves)
{
    for (size_t i = 0; i < moves->length; i++)
        moves->steps[i] =
            (uint8_t)orientation_direction_back(kernel->problem->orientation, moves->steps[i]);
}

static fifteen_moves moves_of_directions(const struct kernel *kernel, const uint8_t *steps,
                                         size_t count)
{
    fifteen_moves moves = {.context = kernel->problem->context};
    moves_append(&moves, steps, count);
    kernel_orient_moves(kernel, &moves);
    return moves;
}

struct kernel kernel_for_directions(const struct problem *problem)
{
    /* A grid is bipartite, so the lengths of all solutions have the same parity. */
    return (struct kernel){.problem = problem,
                           .stride = 2,
                           .next_steps = next_directions,
                           .moves_of = moves_of_directions};
}
