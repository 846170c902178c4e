#include "pdb/upgrade.h"

#include "base/context.h"

#include <math.h>

/* A forecast is damped by this many easy boards, so that one hard board does not decide it. */
enum { IMAGINED_BOARDS = 4 };

bool rent_is_refused(const struct rent *rent, const struct budget *budget)
{
    return budget->limits.memory <= rent->refused_within;
}

bool rent_has_time(const struct rent *rent, double seconds, const struct budget *budget)
{
    return fmax(seconds / budget->context->threads, 2 * rent->too_few_seconds) <=
           budget_remaining(budget);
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
                           uint64_t bytes, const struct budget *budget)
{
    if (!found_no_room(status) || rent->excused == name)
        return status;
    rent->excused = name;
    if (bytes > budget->limits.memory)
        context_note(budget->context, "the %s tables are left out, as they need %.0f MB of memory",
                     name, ceil((double)bytes / 1e6));
    else
        context_note(budget->context, "the %s tables are left out, as they need more memory", name);
    return status;
}

fifteen_status rent_settle(struct rent *rent, fifteen_status status, double seconds,
                           const struct budget *budget)
{
    /* Or each board of a batch would lose its time to the same build. */
    rent->too_few_seconds = status == FIFTEEN_TIME_LIMIT ? seconds : 0;
    if (!found_no_room(status))
        return status;
    rent->refused_within = budget->limits.memory;
    return FIFTEEN_OK;
}
