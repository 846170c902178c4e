#include "pdb/upgrade.h"

#include "base/context.h"

#include <math.h>

/* A forecast is damped by this many easy boards, so that one hard board does not decide it. */
enum { IMAGINED_BOARDS = 4 };

bool rent_is_refused(const struct rent *rent, const struct watch *watch)
{
    return watch->limits.memory <= rent->refused_within;
}

bool rent_has_time(const struct rent *rent, double seconds, const struct watch *watch)
{
    return fmax(seconds / watch->context->threads, 2 * rent->too_few_seconds) <=
           watch_remaining(watch);
}

uint64_t rent_allowance(const struct rent *rent, double cost, size_t boards_to_come)
{
    double foresight = 1 + (double)boards_to_come / (double)(rent->boards + IMAGINED_BOARDS);
    uint64_t due = (uint64_t)(cost / foresight);
    return due > rent->nodes ? due - rent->nodes : 0;
}

static bool found_no_room(fifteen_status status)
{
    return status == FIFTEEN_MEMORY_LIMIT || status == FIFTEEN_NO_MEMORY;
}

fifteen_status rent_excuse(struct rent *rent, fifteen_status status, const char *name,
                           uint64_t bytes, const struct watch *watch)
{
    if (!found_no_room(status) || rent->excused == name)
        return status;
    rent->excused = name;
    if (bytes > watch->limits.memory)
        context_note(watch->context, "the %s tables are left out, as they need %.0f MB of memory",
                     name, ceil((double)bytes / 1e6));
    else
        context_note(watch->context, "the %s tables are left out, as they need more memory", name);
    return status;
}

fifteen_status rent_settle(struct rent *rent, fifteen_status status, double seconds,
                           const struct watch *watch)
{
    /* Or each board of a batch would lose its time to the same build. */
    rent->too_few_seconds = status == FIFTEEN_TIME_LIMIT ? seconds : 0;
    if (!found_no_room(status))
        return status;
    rent->refused_within = watch->limits.memory;
    return FIFTEEN_OK;
}
