/* Which tiles a chart gives the same colour. */
#ifndef FIFTEEN_HEURISTICS_MTM_COLOURING_H
#define FIFTEEN_HEURISTICS_MTM_COLOURING_H

#include "heuristics/mtm/chart.h"

/* Gives the goal's sets, with a bit for each tile in reading order. */
void colouring_choose(struct chart_key key, unsigned colouring, uint16_t sets[SETS]);

#endif
