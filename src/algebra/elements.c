#include "algebra/elements.h"

#include "algebra/integers.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* The smallest giant has 20,160 elements, so the chain of a group that is listed holds all of it.
 */
enum { MAX_ELEMENTS = 10000, MAX_LISTED_IMAGES = 10 * 1000 * 1000 };

struct element {
    fifteen_permutation *permutation;
    uint32_t *lengths; /* Of its cycles, in increasing order. */
};

fifteen_status elements_check(fifteen_context *context, double order_log, uint32_t degree)
{
    if (order_log > log(MAX_ELEMENTS + 0.5))
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "the group is past the limit of 10,000 elements for a list");
    if (round(exp(order_log)) * degree > MAX_LISTED_IMAGES)
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "the group's order times its highest point is past the limit of 10,000,000 "
                    "for a list");
    return FIFTEEN_OK;
}

static int compare_lists(const uint32_t *a, const uint32_t *b, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (a[i] != b[i])
            return a[i] < b[i] ? -1 : 1;
    return 0;
}

/* By how many points they move, then by type, then as they are written. */
static int compare_elements(const void *a, const void *b)
{
    const struct element *first = a;
    const struct element *second = b;
    const struct cycles *ours = &first->permutation->cycles;
    const struct cycles *theirs = &second->permutation->cycles;
    if (ours->length != theirs->length)
        return ours->length < theirs->length ? -1 : 1;
    if (ours->count != theirs->count)
        return ours->count > theirs->count ? -1 : 1;
    int order = compare_lists(first->lengths, second->lengths, ours->count);
    for (size_t i = 0; order == 0 && i < ours->count; i++) {
        struct cycle left = cycles_at(ours, i);
        struct cycle right = cycles_at(theirs, i);
        order = left.length != right.length ? compare_points(&left.length, &right.length)
                                            : compare_lists(left.points, right.points, left.length);
    }
    return order;
}

/* `scratch` has room for the images in both numberings. */
static fifteen_status make_element(fifteen_context *context, const struct span *span, size_t index,
                                   uint32_t *scratch, struct element *element)
{
    const struct action *action = &span->action;
    uint32_t *images = scratch + action->degree;
    chain_element(&span->chain, index, scratch);
    images_set_identity(images, action->outer_degree);
    for (uint32_t number = 0; number < action->degree; number++)
        images[action->points[number]] = action->points[scratch[number]];
    fifteen_status status =
        permutation_create(context, images, action->outer_degree, &element->permutation);
    if (status != FIFTEEN_OK)
        return status;
    element->lengths = cycles_lengths(&element->permutation->cycles);
    return element->lengths ? FIFTEEN_OK : FAIL_NO_MEMORY(context);
}

fifteen_status elements_visit(fifteen_context *context, const struct span *span,
                              fifteen_element_function visit, void *user)
{
    size_t count = 1;
    for (uint32_t depth = 0; depth < span->chain.length; depth++)
        count *= span->chain.levels[depth].returns.count;
    struct element *elements = memory_allocate(context, count, sizeof *elements);
    uint32_t *scratch = memory_allocate(context, span->action.outer_degree, 2 * sizeof *scratch);
    fifteen_status status = elements && scratch ? FIFTEEN_OK : FAIL_NO_MEMORY(context);
    for (size_t i = 0; i < count && status == FIFTEEN_OK; i++)
        status = make_element(context, span, i, scratch, &elements[i]);
    if (status == FIFTEEN_OK)
        qsort(elements, count, sizeof *elements, compare_elements);
    for (size_t i = 0; elements && i < count; i++) {
        if (status == FIFTEEN_OK)
            visit(user, elements[i].permutation);
        fifteen_permutation_free(elements[i].permutation);
        memory_free(context, elements[i].lengths);
    }
    memory_free(context, elements);
    memory_free(context, scratch);
    return status;
}
