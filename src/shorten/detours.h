/* Cutting from a solution the moves that change nothing. */
#ifndef FIFTEEN_SHORTEN_DETOURS_H
#define FIFTEEN_SHORTEN_DETOURS_H

#include "model/graph_problem.h"
#include "model/moves.h"

/* Cuts out each stretch that brings the whole board back to where it was, and each round trip of a
 * tile whose cell nobody needed meanwhile. The slides must be legal from the layout's start. Takes
 * linear time, and is safe on any thread. If memory runs out, sets `failed`. */
void detours_cut(const struct graph_problem *problem, fifteen_moves *slides);

#endif
