/* Extends the table of Grundy values, and proves that they are periodic.
 *
 * Guy and Smith's periodicity theorem: if no move takes more than t stones, s is at least 1, and
 * G(n + p) = G(n) whenever s <= n < 2s + p + t, then that holds for every n from s on. Put another
 * way, the later half of the values, and t/2 more, must have occurred p heaps earlier. Where no
 * move splits a heap, a value depends only on the t before it, so it is enough that those repeat.
 */
#include "nim/grundy.h"

#include "base/context.h"
#include "base/memory.h"

#include <stdint.h>
#include <string.h>

static const uint64_t hash_base = 0x9e3779b97f4a7c15U;

/* How many of the last values must have occurred before, to prove a period. */
static size_t evidence_needed(const struct move_set *move_set, size_t count)
{
    for (size_t i = 0; i < move_set->count; i++)
        if (move_set->list[i].leaves & LEAVES_TWO)
            return (count + move_set_most_stones(move_set) + 1) / 2;
    return move_set_most_stones(move_set) + 1;
}

/* The least shift by which the last `length` values occur earlier, after heap 0; or 0. A rolling
 * hash picks out the places that are worth comparing. */
static size_t find_repeat(const uint16_t *values, size_t count, size_t length)
{
    size_t tail = count - length;
    uint64_t wanted = 0;
    uint64_t weight = 1;
    for (size_t heap = count; heap-- > tail; weight *= hash_base)
        wanted = wanted * hash_base + values[heap];
    uint64_t hash = wanted;
    for (size_t first = tail - 1; first > 0; first--) {
        hash = hash * hash_base + (values[first] - weight * values[first + length]);
        if (hash == wanted && memcmp(values + first, values + tail, length * sizeof *values) == 0)
            return tail - first;
    }
    return 0;
}

/* The least period, if the values of the first `count` heaps prove one. Takes linear time and no
 * memory. */
static struct period period_prove(const struct move_set *move_set, const uint16_t *values,
                                  size_t count)
{
    size_t evidence = evidence_needed(move_set, count);
    size_t length = evidence < count ? find_repeat(values, count, evidence) : 0;
    if (length == 0)
        return (struct period){0};
    size_t start = count - evidence - length;
    while (start > 0 && values[start - 1] == values[start - 1 + length])
        start--;
    return (struct period){length, start};
}

enum { HEAPS_BETWEEN_POLLS = 256, DEFAULT_SECONDS = 60 };

void grundy_free(struct grundy *grundy)
{
    sparse_free(grundy->context, &grundy->sparse);
    memory_free(grundy->context, grundy->move_set.list);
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

/* Computes the next few values. Looking for a period reads them all, so it is done only when the
 * table has grown by a sixteenth. */
static fifteen_status advance(struct grundy *grundy, uint64_t memory)
{
    size_t end = grundy->count + HEAPS_BETWEEN_POLLS;
    fifteen_status status = make_room(grundy, end, memory);
    while (status == FIFTEEN_OK && grundy->count < end) {
        status = sparse_step(grundy->context, &grundy->sparse, &grundy->move_set, grundy->values,
                             grundy->count);
        grundy->count += status == FIFTEEN_OK;
    }
    if (status == FIFTEEN_OK && grundy->count >= grundy->next_proof) {
        grundy->period = period_prove(&grundy->move_set, grundy->values, grundy->count);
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
        /* The first block ignores the time limit, so that small heaps always get an answer. */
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
