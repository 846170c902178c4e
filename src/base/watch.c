#include "base/watch.h"

#include "base/context.h"
#include "platform/clock.h"

#include <math.h>

static const uint64_t default_memory = 1000000000;
static const double report_interval = 0.1;

fifteen_status watch_start(struct watch *watch, fifteen_context *context,
                           const fifteen_limits *limits)
{
    watch->context = context;
    options_copy(&watch->limits, sizeof watch->limits, limits);
    if (watch->limits.memory == 0)
        watch->limits.memory = default_memory;
    watch_restart(watch, 0, watch->limits.seconds);
    watch->next_report = watch->started + report_interval;
    if (!(watch->limits.seconds >= 0))
        return FAIL(context, FIFTEEN_BAD_INPUT, "the time limit must be a positive number");
    return FIFTEEN_OK;
}

void watch_restart(struct watch *watch, double spent, double allowed)
{
    watch->started = clock_seconds() - spent;
    watch->deadline = allowed > 0 ? watch->started + allowed : HUGE_VAL;
}

double watch_elapsed(const struct watch *watch)
{
    return clock_seconds() - watch->started;
}

fifteen_status watch_poll(const struct watch *watch)
{
    if (watch->limits.should_stop && watch->limits.should_stop(watch->limits.user))
        return FIFTEEN_CANCELLED;
    if (watch->deadline < HUGE_VAL && clock_seconds() >= watch->deadline)
        return FIFTEEN_TIME_LIMIT;
    return FIFTEEN_OK;
}

void watch_report(struct watch *watch, fifteen_progress progress)
{
    if (!watch->limits.on_progress)
        return;
    double now = clock_seconds();
    if (now < watch->next_report)
        return;
    watch->next_report = now + report_interval;
    progress.seconds = now - watch->started;
    watch->limits.on_progress(watch->limits.user, &progress);
}

fifteen_status watch_explain(const struct watch *watch, fifteen_status status)
{
    switch (status) {
    case FIFTEEN_CANCELLED:
        return FAIL(watch->context, status, "interrupted");
    case FIFTEEN_TIME_LIMIT:
        return FAIL(watch->context, status, "the time limit was reached");
    case FIFTEEN_MEMORY_LIMIT:
        return FAIL(watch->context, status, "the memory limit was reached");
    case FIFTEEN_NO_MEMORY:
        return FAIL_NO_MEMORY(watch->context);
    default:
        return status;
    }
}
