#include "ida/kernel.h"

#include "base/memory.h"

void kernel_free(struct kernel *kernel)
{
    if (kernel && kernel->destroy)
        kernel->destroy(kernel);
    else if (kernel)
        memory_free(kernel->problem->context, kernel);
}

static uint32_t blank_after(const struct grid_problem *problem, const uint8_t *path, size_t length,
                            enum search_end end)
{
    uint32_t blank = end == AT_START ? problem->blank : problem->blank_home;
    for (size_t i = 0; i < length; i++)
        if (step_end(path[i]) == end)
            blank = grid_step(problem->grid, blank, step_direction(path[i]));
    return blank;
}

/* Every direction that keeps one end's blank on the grid after the path, but for the way back. */
static size_t directions_at(const struct grid_problem *problem, const uint8_t *path, size_t length,
                            enum search_end end, uint8_t steps[KERNEL_MAX_STEPS])
{
    uint32_t blank = blank_after(problem, path, length, end);
    while (length > 0 && step_end(path[length - 1]) != end)
        length--;
    size_t count = 0;
    for (enum direction direction = UP; direction < DIRECTIONS; direction++)
        if (grid_can_step(problem->grid, blank, direction) &&
            (length == 0 || step_direction(path[length - 1]) != direction_reversed(direction)))
            steps[count++] = (uint8_t)(direction + (unsigned)end);
    return count;
}

static size_t next_directions(const struct kernel *kernel, void *scratch, const uint8_t *path,
                              size_t length, uint8_t steps[KERNEL_MAX_STEPS])
{
    (void)scratch;
    return directions_at(&kernel->problem->canonical, path, length, AT_START, steps);
}

size_t kernel_next_steps(const struct kernel *kernel, void *scratch, const uint8_t *path,
                         size_t length, enum search_end end, uint8_t steps[KERNEL_MAX_STEPS])
{
    if (!kernel->cheaper_end)
        return kernel->next_steps(kernel, scratch, path, length, steps);
    const struct grid_problem *problem = &kernel->problem->canonical;
    bool can_move = kernel->blank_homes >> blank_after(problem, path, length, other_end(end)) & 1;
    return directions_at(problem, path, length, can_move ? end : other_end(end), steps);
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
    for (size_t i = 0; i < count; i++)
        if (step_end(steps[i]) == AT_START)
            moves_push(&moves, step_direction(steps[i]));
    for (size_t i = count; i-- > 0;)
        if (step_end(steps[i]) == AT_GOAL)
            moves_push(&moves, direction_reversed(step_direction(steps[i])));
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
