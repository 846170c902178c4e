#include "base/budget.h"

#include "base/context.h"
#include "platform/clock.h"
#include "platform/threads.h"

#include <math.h>
#include <stdatomic.h>

static const uint64_t default_memory = 1000000000;
static const double report_interval = 0.1;

fifteen_status watch_start(struct watch *watch, fifteen_context *context,
                           const fifteen_limits *limits)
{
    watch->context = context;
    fifteen_status status = options_copy(context, &watch->limits, sizeof watch->limits, limits);
    if (watch->limits.memory == 0)
        watch->limits.memory = default_memory;
    watch_restart(watch, 0, watch->limits.seconds);
    watch->next_report = watch->started + report_interval;
    if (!(watch->limits.seconds >= 0))
        return FAIL(context, FIFTEEN_BAD_INPUT, "the time limit must be a positive number");
    return status;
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

double watch_remaining(const struct watch *watch)
{
    return watch->deadline - clock_seconds();
}

struct watch watch_part(const struct watch *watch, double share)
{
    struct watch part = *watch;
    if (watch->deadline < HUGE_VAL)
        part.deadline -= (1 - share) * fmax(watch_remaining(watch), 0);
    return part;
}

fifteen_status watch_poll(const struct watch *watch)
{
    if (watch->limits.should_stop && watch->limits.should_stop(watch->limits.user))
        return FIFTEEN_CANCELLED;
    if (watch->deadline < HUGE_VAL && clock_seconds() >= watch->deadline)
        return FIFTEEN_TIME_LIMIT;
    return FIFTEEN_OK;
}

bool watch_report_is_due(const struct watch *watch)
{
    return watch->limits.on_progress && clock_seconds() >= watch->next_report;
}

void watch_report(struct watch *watch, fifteen_progress progress)
{
    if (!watch_report_is_due(watch))
        return;
    double now = clock_seconds();
    watch->next_report = now + report_interval;
    progress.seconds = now - watch->started;
    watch->limits.on_progress(watch->limits.user, &progress);
}

struct ranges {
    const struct watch *watch;
    size_t count;
    size_t step;
    range_function work;
    void *shared;
    atomic_size_t next;
    _Atomic fifteen_status status;
};

static void take_ranges(void *shared, unsigned worker)
{
    (void)worker;
    struct ranges *ranges = shared;
    while (ranges->status == FIFTEEN_OK) {
        size_t first = atomic_fetch_add(&ranges->next, ranges->step);
        if (first >= ranges->count)
            return;
        size_t end = ranges->count - first > ranges->step ? first + ranges->step : ranges->count;
        fifteen_status status = watch_poll(ranges->watch);
        if (status == FIFTEEN_OK)
            status = ranges->work(ranges->shared, first, end);
        if (status != FIFTEEN_OK)
            ranges->status = status;
    }
}

fifteen_status watch_share(const struct watch *watch, size_t count, size_t step,
                           range_function work, void *shared)
{
    struct ranges ranges = {watch, count, step, work, shared, 0, FIFTEEN_OK};
    size_t range_count = (count + step - 1) / step;
    unsigned threads = watch->context->threads;
    threads_run(range_count < threads ? (unsigned)range_count : threads, take_ranges, &ranges);
    return ranges.status;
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
