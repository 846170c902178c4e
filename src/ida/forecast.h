/* How much of a bound is left, from what its units took at the bound before. */
#ifndef FIFTEEN_IDA_FORECAST_H
#define FIFTEEN_IDA_FORECAST_H

#include "ida/units.h"

struct forecast {
    double weight;      /* Of all the units. */
    double growth;      /* From the last bound but one to the last, or 0 if unknown. */
    double done_weight; /* Of the units that are done, */
    double done_nodes;  /* and what they took this time. */
};

struct forecast forecast_for(const struct units *units, double growth);

static inline void forecast_add(struct forecast *forecast, const struct unit *done)
{
    forecast->done_weight += done->weight;
    forecast->done_nodes += (double)done->nodes;
}

/* The nodes that a unit takes at this bound for each that it took at the last. */
double forecast_growth(const struct forecast *forecast);

/* The nodes in the units that are not done; 0 if there is nothing to go by. */
double forecast_nodes_left(const struct forecast *forecast);

#endif
