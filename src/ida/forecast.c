#include "ida/forecast.h"

#include <math.h>

/* The last bound's growth counts for as much as this share of the units does. The first units to be
 * done are a poor sample, as they were chosen for their promise. */
static const double weight_of_history = 0.25;

struct forecast forecast_for(const struct units *units, double growth)
{
    struct forecast forecast = {.growth = growth};
    for (size_t i = 0; i < units->count; i++) {
        forecast.weight += units->list[i].weight;
        if (units->list[i].state == UNIT_DONE)
            forecast_add(&forecast, &units->list[i]);
    }
    return forecast;
}

double forecast_growth(const struct forecast *forecast)
{
    double history = forecast->growth > 0 ? weight_of_history * forecast->weight : 0;
    double weight = history + forecast->done_weight;
    return weight > 0 ? (history * forecast->growth + forecast->done_nodes) / weight : 0;
}

double forecast_nodes_left(const struct forecast *forecast)
{
    return fmax(forecast->weight - forecast->done_weight, 0) * forecast_growth(forecast);
}
