/* A long call's limits, as the code that does the work sees them. */
#ifndef FIFTEEN_BASE_BUDGET_H
#define FIFTEEN_BASE_BUDGET_H

#include <fifteen/context.h>

struct watch {
    fifteen_context *context;
    fifteen_limits limits; /* With the default memory filled in. */
    double started;
    double deadline; /* Infinite when there is none. */
    double next_report;
};

/* Starts the clock. Fails on a time that is negative or not a number. */
fifteen_status watch_start(struct watch *watch, fifteen_context *context,
                           const fifteen_limits *limits);

/* Restarts the clock as if `spent` seconds had passed, out of `allowed` (0 for no limit). */
void watch_restart(struct watch *watch, double spent, double allowed);

double watch_elapsed(const struct watch *watch);
/* Infinite when there is no deadline. */
double watch_remaining(const struct watch *watch);

/* A watch whose deadline leaves the rest of the time that remains for later. */
struct watch watch_part(const struct watch *watch, double share);

/* FIFTEEN_OK to go on, FIFTEEN_CANCELLED or FIFTEEN_TIME_LIMIT. Safe on any thread. */
fifteen_status watch_poll(const struct watch *watch);

/* Whether watch_report() would pass progress on now. */
bool watch_report_is_due(const struct watch *watch);

/* Passes progress on, if it is time to, filling in the seconds. For the calling thread only. */
void watch_report(struct watch *watch, fifteen_progress progress);

typedef fifteen_status (*range_function)(void *shared, size_t first, size_t end);

/* Shares the numbers below `count` among the context's threads, in ranges of `step`, and polls
 * between them. Stops at the first status that is not FIFTEEN_OK, and returns it. */
fifteen_status watch_share(const struct watch *watch, size_t count, size_t step,
                           range_function work, void *shared);

/* Sets the error for a status that came bare from a worker or from watch_poll(), and returns it. */
fifteen_status watch_explain(const struct watch *watch, fifteen_status status);

#endif
