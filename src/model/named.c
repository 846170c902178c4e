#include "model/named.h"

#include "base/context.h"
#include "base/memory.h"
#include "model/lattice.h"

#include <stdio.h>

fifteen_status named_varikon(fifteen_context *context, fifteen_puzzle **puzzle)
{
    fifteen_status status = puzzle_create_box(context, &(struct sides){3, {2, 2, 2}}, puzzle);
    if (status == FIFTEEN_OK)
        snprintf((*puzzle)->name, sizeof(*puzzle)->name, "varikon");
    return status;
}

fifteen_status named_large_varikon(fifteen_context *context, fifteen_puzzle **puzzle)
{
    enum { CUBE_CELLS = 27, CELLS = 20, EDGES = 24 };
    static const struct sides cube = {3, {3, 3, 3}};
    uint32_t in_cube[CELLS];
    uint32_t cells = 0;
    for (uint32_t at = 0; at < CUBE_CELLS; at++)
        if (named_is_in_large_varikon(at))
            in_cube[cells++] = at;

    struct edge edges[EDGES];
    size_t count = 0;
    for (uint32_t a = 0; a < cells; a++)
        for (uint32_t b = a + 1; b < cells; b++)
            if (lattice_axis(&cube, in_cube[a], in_cube[b]) < cube.axes)
                edges[count++] = (struct edge){a, b};
    return puzzle_create_graph(context, "varikon:3", &(struct sides){1, {CELLS}}, edges, count,
                               puzzle);
}

fifteen_status named_coiled(fifteen_context *context, fifteen_puzzle **puzzle)
{
    static const struct sides sides = {2, {4, 4}};
    size_t count;
    struct edge *edges = lattice_edges(context, &sides, LATTICE_BOX, &count);
    if (!edges)
        return FAIL_NO_MEMORY(context);
    edges[count++] = (struct edge){0, sides_cells(&sides) - 1};
    fifteen_status status = puzzle_create_graph(context, "coiled", &sides, edges, count, puzzle);
    memory_free(context, edges);
    return status;
}

fifteen_status named_petersen(fifteen_context *context, fifteen_puzzle **puzzle)
{
    static const struct edge edges[] = {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5},
                                        {5, 6}, {6, 7}, {7, 8}, {8, 9}, {0, 8},
                                        {0, 4}, {1, 6}, {2, 9}, {3, 7}, {5, 9}};
    return puzzle_create_graph(context, "petersen", &(struct sides){1, {10}}, edges,
                               sizeof edges / sizeof *edges, puzzle);
}

fifteen_status named_theta0(fifteen_context *context, fifteen_puzzle **puzzle)
{
    static const struct edge edges[] = {{0, 1}, {1, 2}, {2, 3}, {3, 4},
                                        {4, 5}, {5, 0}, {6, 0}, {6, 3}};
    return puzzle_create_graph(context, "theta0", &(struct sides){1, {7}}, edges,
                               sizeof edges / sizeof *edges, puzzle);
}

fifteen_status named_torus(fifteen_context *context, const struct sides *sides,
                           fifteen_puzzle **puzzle)
{
    if (sides->axes == 1 && sides->along[0] < 3)
        return FAIL(context, FIFTEEN_BAD_INPUT, "a cycle has at least 3 cells");
    fifteen_status status = puzzle_check_sides(context, sides);
    if (status != FIFTEEN_OK)
        return status;
    size_t count;
    struct edge *edges = lattice_edges(context, sides, LATTICE_TORUS, &count);
    if (!edges)
        return FAIL_NO_MEMORY(context);
    char name[PUZZLE_NAME_SIZE];
    puzzle_name_sides(sides->axes == 1 ? "cycle:" : "torus:", sides, name);
    status = puzzle_create_graph(context, name, sides, edges, count, puzzle);
    memory_free(context, edges);
    return status;
}
