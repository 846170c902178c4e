/* The anytime search on grids. */
#ifndef FIFTEEN_BEAM_GRID_ANYTIME_H
#define FIFTEEN_BEAM_GRID_ANYTIME_H

#include "beam/common/quota.h"
#include "model/grid_problem.h"

/* anytime_improve() for a grid problem. */
fifteen_status grid_anytime_run(const struct grid_problem *problem, struct quota *quota);

#endif
