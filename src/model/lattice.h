/* The edges of boxes and tori. */
#ifndef FIFTEEN_MODEL_LATTICE_H
#define FIFTEEN_MODEL_LATTICE_H

#include "model/graph.h"
#include "model/sides.h"

enum lattice { LATTICE_BOX, LATTICE_TORUS };

/* A list to be freed with memory_free(), or NULL. It has room for one more edge. */
struct edge *lattice_edges(const fifteen_context *context, const struct sides *sides,
                           enum lattice lattice, size_t *count);

/* The axis along which two cells of a box are neighbours, or the number of axes if they are not. */
uint32_t lattice_axis(const struct sides *sides, uint32_t a, uint32_t b);

#endif
