/* The budget of a long call: its deadline, memory limit, cancellation and progress reports. */
#ifndef FIFTEEN_BASE_BUDGET_H
#define FIFTEEN_BASE_BUDGET_H

#include <fifteen/context.h>

/* Lets the owner of a long call act while the work goes on, as to save a checkpoint. It is run
 * often, on the calling thread, at moments when the work's results so far are whole. */
struct budget_hook {
    void (*run)(struct budget_hook *hook);
};

struct budget {
    fifteen_context *context;
    fifteen_limits limits; /* With the default memory filled in. */
    double started;
    double deadline; /* Infinite when there is none. */
    double next_report;
    unsigned cancels_before; /* The context's `cancels_seen` when the call began. */
    bool ignores_cancel;
    struct budget_hook *hook; /* Or NULL. */
};

/* Starts the clock. Fails on a time that is negative or not a number. */
fifteen_status budget_start(struct budget *budget, fifteen_context *context,
                            const fifteen_limits *limits);

/* Restarts the clock as if `spent` seconds had passed, out of `allowed` (0 for no limit). */
void budget_restart(struct budget *budget, double spent, double allowed);

/* For a budget that is kept from one public call to another: forgets requests to cancel that other
 * calls have answered in between. */
void budget_resume(struct budget *budget);

double budget_elapsed(const struct budget *budget);
/* Infinite when there is no deadline. */
double budget_remaining(const struct budget *budget);

/* A copy that may use only `share`, from 0 to 1, of the time that remains. */
struct budget budget_part(const struct budget *budget, double share);

/* A budget that starts now, has no deadline and cannot be cancelled, for a short final step that
 * must finish. The memory limit stands. */
struct budget budget_without_limits(const struct budget *budget);

/* The same limits with no hook and no reports of progress, for work on another thread. */
struct budget budget_silenced(const struct budget *budget);

/* FIFTEEN_OK to go on, FIFTEEN_CANCELLED or FIFTEEN_TIME_LIMIT. Safe on any thread. Once a poll has
 * seen fifteen_context_cancel(), every budget that had started stays cancelled, and later ones are
 * not; so a call must pass FIFTEEN_CANCELLED up rather than start another budget. */
fifteen_status budget_poll(const struct budget *budget);

/* Whether budget_report() would do anything now. */
bool budget_report_is_due(const struct budget *budget);

/* Runs the hook and, if it is time to, passes progress on with the seconds filled in. For the
 * calling thread only, unless the budget is silenced. */
void budget_report(struct budget *budget, fifteen_progress progress);

/* Workers and budget_poll() set no message. This sets the one for their status, and returns it. */
fifteen_status budget_set_error(const struct budget *budget, fifteen_status status);

#endif
