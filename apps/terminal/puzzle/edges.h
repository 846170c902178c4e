/* Showing which cells are joined, where their places do not. */
#ifndef FIFTEEN_TERMINAL_PUZZLE_EDGES_H
#define FIFTEEN_TERMINAL_PUZZLE_EDGES_H

#include "puzzle/geometry.h"

/* A graph's edges are lines, brighter at a blank. On a lattice, those that wrap round are marked at
 * both ends. */
void edges_paint(const struct geometry *geometry, const uint32_t *tiles);

#endif
