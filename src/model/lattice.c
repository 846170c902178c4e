#include "model/lattice.h"

#include "base/memory.h"

struct edge *lattice_edges(const fifteen_context *context, const struct sides *sides,
                           enum lattice lattice, size_t *count)
{
    uint32_t cells = sides_cells(sides);
    struct edge *edges = memory_allocate(context, (size_t)cells * sides->axes + 1, sizeof *edges);
    *count = 0;
    for (uint32_t axis = 0, stride = 1; edges && axis < sides->axes; axis++) {
        uint32_t last = sides->along[axis] - 1;
        for (uint32_t cell = 0; cell < cells; cell++) {
            if (cell / stride % sides->along[axis] < last)
                edges[(*count)++] = (struct edge){cell, cell + stride};
            else if (lattice == LATTICE_TORUS)
                edges[(*count)++] = (struct edge){cell, cell - last * stride};
        }
        stride *= sides->along[axis];
    }
    return edges;
}

uint32_t lattice_axis(const struct sides *sides, uint32_t a, uint32_t b)
{
    uint32_t low = a < b ? a : b;
    uint32_t high = a < b ? b : a;
    uint32_t axis = 0;
    for (uint32_t stride = 1; axis < sides->axes; stride *= sides->along[axis++])
        if (high - low == stride && low / stride % sides->along[axis] + 1 < sides->along[axis])
            break;
    return axis;
}
