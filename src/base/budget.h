/* A long call's limits, as the code that does the work sees them. */
#ifndef FIFTEEN_BASE_BUDGET_H
#define FIFTEEN_BASE_BUDGET_H

#include <fifteen/context.h>

struct budget {
    fifteen_context *context;
    fifteen_limits limits; /* With the default memory filled in. */
    double started;
    double deadline; /* Infinite when there is none. */
    double next_report;
};

/* Starts the clock. Fails on a time that is negative or not a number. */
fifteen_status budget_start(struct budget *budget, fifteen_context *context,
                            const fifteen_limits *limits);

/* Restarts the clock as if `spent` seconds had passed, out of `allowed` (0 for no limit). */
void budget_restart(struct budget *budget, double spent, double allowed);

double budget_elapsed(const struct budget *budget);
/* Infinite when there is no deadline. */
double budget_remaining(const struct budget *budget);

/* A budget whose deadline leaves the rest of the time that remains for later. */
struct budget budget_part(const struct budget *budget, double share);

/* A budget that starts now, has no deadline and cannot be cancelled, for a short final step that
 * must finish. The memory limit stands. */
struct budget budget_without_limits(const struct budget *budget);

/* FIFTEEN_OK to go on, FIFTEEN_CANCELLED or FIFTEEN_TIME_LIMIT. Safe on any thread. */
fifteen_status budget_poll(const struct budget *budget);

/* Whether budget_report() would pass progress on now. */
bool budget_report_is_due(const struct budget *budget);

/* Passes progress on, if it is time to, filling in the seconds. For the calling thread only. */
void budget_report(struct budget *budget, fifteen_progress progress);

/* Sets the error for a status that came bare from a worker or from budget_poll(), and returns it.
 */
fifteen_status budget_set_error(const struct budget *budget, fifteen_status status);

#endif
