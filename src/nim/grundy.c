#include "nim/grundy.h"

#include "base/context.h"
#include "base/memory.h"

enum { HEAPS_BETWEEN_POLLS = 256, DEFAULT_SECONDS = 60 };

void grundy_free(struct grundy *grundy)
{
    sparse_free(grundy->context, &grundy->sparse);
    memory_free(grundy->context, grundy->takes.list);
    memory_free(grundy->context, grundy->values);
}

static fifteen_status make_room(struct grundy *grundy, size_t count, uint64_t memory)
{
    uint64_t capacity = grundy->capacity;
    if (count > capacity)
        capacity += capacity / 2 + HEAPS_BETWEEN_POLLS;
    if (capacity > UINT32_MAX ||
        capacity * sizeof *grundy->values + sparse_bytes(&grundy->sparse) > memory)
        return FIFTEEN_MEMORY_LIMIT;
    uint16_t *values =
        memory_reserve(grundy->context, grundy->values, &grundy->capacity, count, sizeof *values);
    if (!values)
        return FIFTEEN_NO_MEMORY;
    grundy->values = values;
    return FIFTEEN_OK;
}

/* An attempt at a proof reads every value, so attempts are spaced out in proportion. */
static fifteen_status advance(struct grundy *grundy, uint64_t memory)
{
    size_t end = grundy->count + HEAPS_BETWEEN_POLLS;
    fifteen_status status = make_room(grundy, end, memory);
    while (status == FIFTEEN_OK && grundy->count < end) {
        status = sparse_step(grundy->context, &grundy->sparse, &grundy->takes, grundy->values,
                             grundy->count);
        grundy->count += status == FIFTEEN_OK;
    }
    if (status == FIFTEEN_OK && grundy->count >= grundy->next_proof) {
        grundy->period = period_prove(&grundy->takes, grundy->values, grundy->count);
        grundy->next_proof = grundy->count + grundy->count / 16;
    }
    return status;
}

static fifteen_status explain_failure(const struct grundy *grundy, const struct budget *budget,
                                      fifteen_status status)
{
    if (status == FIFTEEN_UNSUPPORTED)
        context_set_error(grundy->context, "a Grundy value is past the limit of 32,767");
    else if (budget_set_error(budget, status) == FIFTEEN_NO_MEMORY)
        return status;
    return FAIL(grundy->context, status, "no period was proved in the first %zu heaps: %s",
                grundy->count, fifteen_context_error(grundy->context));
}

fifteen_status grundy_reach(struct grundy *grundy, struct budget *budget, uint64_t heap)
{
    if (budget->limits.seconds == 0)
        budget_restart(budget, 0, DEFAULT_SECONDS);
    while (heap >= grundy->count && grundy->period.length == 0) {
        /* However short the time, small heaps get their answer. */
        fifteen_status status = grundy->count > 0 ? budget_poll(budget) : FIFTEEN_OK;
        if (status == FIFTEEN_OK)
            status = advance(grundy, budget->limits.memory);
        if (status != FIFTEEN_OK)
            return explain_failure(grundy, budget, status);
        budget_report(budget, (fifteen_progress){.activity = FIFTEEN_ACTIVITY_SEARCHING,
                                                 .fraction = -1,
                                                 .nodes = grundy->count});
    }
    return FIFTEEN_OK;
}
