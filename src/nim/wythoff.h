/* Wythoff's game: take from one of two heaps, or equally from both. Lost pair n is floor(n phi) and
 * that plus n, where phi is the golden ratio. */
#ifndef FIFTEEN_NIM_WYTHOFF_H
#define FIFTEEN_NIM_WYTHOFF_H

#include "nim/heaps.h"

/* For a position of two heaps: their difference n, and the smaller heap of lost pair n. Returns
 * false if memory ran out. */
bool wythoff_lost_pair(const fifteen_nim_position *position, struct big *difference,
                       struct big *smaller);

#endif
