/* The work on one bound. Threads and partners take its units in the same way, as each is free. */
#ifndef FIFTEEN_IDA_ROUND_H
#define FIFTEEN_IDA_ROUND_H

#include "ida/search.h"

/* The moment from which a search's rate is measured. */
struct pace {
    double seconds; /* On the clock, when the search had generated */
    uint64_t nodes; /* this many in all. */
};

/* Explores the units that are not done, until about `node_budget`, and sets `paused` if some
 * remain. Returns a bare status. */
fifteen_status round_run(struct search *search, const struct search_run *run, uint64_t node_budget,
                         struct pace pace, bool *paused);

/* The rest are safe on any thread. Those that give a bool give false once the round has stopped. */

/* False too if no unit waits just now. Every errand must be settled, unless the round stops. */
bool round_take(struct round *round, struct errand *errand);
void round_settle(struct round *round, struct outcome outcome);
double round_nodes_left(struct round *round); /* An estimate. */
bool round_add_nodes(struct round *round, uint64_t nodes);
bool round_add_solution(struct round *round, const uint8_t *steps, size_t count);

#endif
