/* A weighted sample of the nodes that a bound's search might meet, by Chen's stratified sampling.
 *
 * It follows the mean of all the sums, so that it favours none of them and covers what any few
 * would leave. Each depth keeps so many nodes for each amount of slack, and one that displaces
 * another takes on its weight. */
#ifndef FIFTEEN_HEURISTICS_GRID25_SURVEY_H
#define FIFTEEN_HEURISTICS_GRID25_SURVEY_H

#include "heuristics/grid25/catalogue.h"

struct specimen {
    double weight;                  /* How many nodes it stands for. */
    uint64_t spared[MAX_SUMS / 64]; /* The sums that would not prune it. */
};

struct survey {
    struct specimen *specimens;
    size_t count;
    size_t capacity;
};

/* Starts afresh, and gives the same for the same arguments. If memory runs out, the survey is left
 * empty. Free the specimens with memory_free(). */
void survey_take(struct survey *survey, const fifteen_context *context,
                 const struct catalogue *catalogue, const struct automaton *automaton,
                 unsigned bound, unsigned breadth);

#endif
