#include "base/budget.h"

#include "base/context.h"
#include "platform/machine.h"

#include <math.h>

static const double report_interval = 0.1;

fifteen_status budget_start(struct budget *budget, fifteen_context *context,
                            const fifteen_limits *limits)
{
    *budget = (struct budget){.context = context};
    fifteen_status status = options_copy(context, &budget->limits, sizeof budget->limits, limits);
    if (budget->limits.memory == 0)
        budget->limits.memory = fifteen_context_memory(context);
    budget_resume(budget);
    budget_restart(budget, 0, budget->limits.seconds);
    budget->next_report = budget->started + report_interval;
    if (!(budget->limits.seconds >= 0))
        return FAIL(context, FIFTEEN_BAD_INPUT, "the time limit must be a positive number");
    return status;
}

void budget_restart(struct budget *budget, double spent, double allowed)
{
    budget->started = clock_seconds() - spent;
    budget->deadline = allowed > 0 ? budget->started + allowed : HUGE_VAL;
}

void budget_resume(struct budget *budget)
{
    budget->cancels_before = budget->context->cancels_seen;
}

double budget_elapsed(const struct budget *budget)
{
    return clock_seconds() - budget->started;
}

double budget_remaining(const struct budget *budget)
{
    return budget->deadline - clock_seconds();
}

struct budget budget_part(const struct budget *budget, double share)
{
    struct budget part = *budget;
    if (budget->deadline < HUGE_VAL)
        part.deadline -= (1 - share) * fmax(budget_remaining(budget), 0);
    return part;
}

struct budget budget_without_limits(const struct budget *budget)
{
    struct budget unlimited = *budget;
    unlimited.ignores_cancel = true;
    budget_restart(&unlimited, 0, 0);
    return unlimited;
}

static bool is_cancelled(const struct budget *budget)
{
    fifteen_context *context = budget->context;
    /* The count rises before the flag falls, so that no other worker misses both. */
    if (context->cancel_is_pending) {
        context->cancels_seen++;
        context->cancel_is_pending = false;
    }
    return context->cancels_seen != budget->cancels_before ||
           (budget->limits.should_stop && budget->limits.should_stop(budget->limits.user));
}

fifteen_status budget_poll(const struct budget *budget)
{
    if (!budget->ignores_cancel && is_cancelled(budget))
        return FIFTEEN_CANCELLED;
    if (budget->deadline < HUGE_VAL && clock_seconds() >= budget->deadline)
        return FIFTEEN_TIME_LIMIT;
    return FIFTEEN_OK;
}

struct budget budget_silenced(const struct budget *budget)
{
    struct budget silenced = *budget;
    silenced.limits.on_progress = NULL;
    silenced.hook = NULL;
    return silenced;
}

static bool progress_is_due(const struct budget *budget)
{
    return budget->limits.on_progress && clock_seconds() >= budget->next_report;
}

bool budget_report_is_due(const struct budget *budget)
{
    return budget->hook || progress_is_due(budget);
}

void budget_report(struct budget *budget, fifteen_progress progress)
{
    if (budget->hook)
        budget->hook->run(budget->hook);
    if (!progress_is_due(budget))
        return;
    double now = clock_seconds();
    budget->next_report = now + report_interval;
    progress.seconds = now - budget->started;
    budget->limits.on_progress(budget->limits.user, &progress);
}

fifteen_status budget_set_error(const struct budget *budget, fifteen_status status)
{
    switch (status) {
    case FIFTEEN_CANCELLED:
        return FAIL(budget->context, status, "interrupted");
    case FIFTEEN_TIME_LIMIT:
        return FAIL(budget->context, status, "the time limit was reached");
    case FIFTEEN_MEMORY_LIMIT:
        return FAIL(budget->context, status, "the memory limit was reached");
    case FIFTEEN_NO_MEMORY:
        return FAIL_NO_MEMORY(budget->context);
    default:
        return status;
    }
}
