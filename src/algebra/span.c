#include "algebra/span.h"

#include "algebra/giants.h"
#include "base/memory.h"

enum { RANDOM_GENERATORS = 4, ORBITS_SHOWN = 16 };

/* Sorts the images on the orbit by swaps, to count them. */
static bool is_odd_on(uint32_t *images, struct orbit orbit)
{
    bool odd = false;
    for (uint32_t point = orbit.first; point < orbit.first + orbit.size; point++) {
        for (uint32_t image = images[point]; image != point; image = images[point], odd = !odd) {
            images[point] = images[image];
            images[image] = image;
        }
    }
    return odd;
}

/* Renumbers an element, in place, for the chain. */
static void shrink(const struct span *span, uint32_t *images)
{
    uint32_t next = 0;
    for (uint32_t i = 0; i < span->action.orbit_count; i++) {
        struct orbit orbit = span->action.orbits[i];
        if (span->primes[i]) {
            bool odd = is_odd_on(images, orbit);
            images[next] = next + odd;
            images[next + 1] = next + !odd;
            next += 2;
            continue;
        }
        for (uint32_t k = 0; k < orbit.size; k++)
            images[next + k] = images[orbit.first + k] - orbit.first + next;
        next += orbit.size;
    }
}

static fifteen_status add_to_chain(struct span *span, const uint32_t *element)
{
    uint32_t *images =
        memory_duplicate(span->action.context, element, span->action.degree * sizeof *images);
    if (!images)
        return FIFTEEN_NO_MEMORY;
    shrink(span, images);
    fifteen_status status = chain_add(&span->chain, images);
    memory_free(span->action.context, images);
    return status;
}

static fifteen_status build_chain(struct span *span, struct budget *budget, struct mixer *mixer)
{
    const struct action *action = &span->action;
    uint32_t degree = action->degree;
    for (uint32_t i = 0; i < action->orbit_count; i++) {
        if (!span->primes[i])
            continue;
        span->giants++;
        degree -= action->orbits[i].size - 2;
        amount_times_factorial(&span->order, action->orbits[i].size, 1);
        amount_times(&span->order, 2, -1);
    }
    if (!chain_create(action->context, degree, &span->chain))
        return FIFTEEN_NO_MEMORY;
    fifteen_status status = FIFTEEN_OK;
    /* Random elements leave the given generators little to add, and show at once if it is too much.
     */
    for (uint32_t i = 0; i < RANDOM_GENERATORS && status == FIFTEEN_OK; i++)
        status = add_to_chain(span, mixer_draw(mixer));
    if (status == FIFTEEN_OK)
        status = chain_complete(&span->chain, budget);
    for (size_t i = 0; i < action->count && status == FIFTEEN_OK; i++) {
        status = add_to_chain(span, action_generator(action, i));
        if (status == FIFTEEN_OK)
            status = chain_complete(&span->chain, budget);
    }
    for (uint32_t depth = 0; depth < span->chain.length; depth++)
        amount_times(&span->order, span->chain.levels[depth].returns.count, 1);
    return span->order.failed ? FIFTEEN_NO_MEMORY : status;
}

fifteen_status span_complete(struct span *span, struct budget *budget)
{
    span->order.context = budget->context;
    if (span->action.degree == 0)
        return FIFTEEN_OK;
    span->primes = memory_allocate(budget->context, span->action.orbit_count, sizeof *span->primes);
    if (!span->primes)
        return FAIL_NO_MEMORY(budget->context);
    struct mixer mixer;
    fifteen_status status = mixer_create(&span->action, &mixer)
                                ? giants_find(&mixer, budget, span->primes)
                                : FIFTEEN_NO_MEMORY;
    if (status == FIFTEEN_OK)
        status = build_chain(span, budget, &mixer);
    mixer_free(&mixer);
    if (status == FIFTEEN_UNSUPPORTED)
        return FAIL(
            budget->context, status,
            "this group on %u points is past the limit of 256 MB for its chain of stabilisers",
            span->action.degree);
    return budget_set_error(budget, status);
}

void span_free(struct span *span)
{
    memory_free(span->action.context, span->primes);
    amount_clear(&span->order);
    chain_free(&span->chain);
    action_free(&span->action);
    *span = (struct span){0};
}

fifteen_status span_contains(const struct span *span, const fifteen_permutation *permutation,
                             bool *contains)
{
    uint32_t *images = memory_allocate(span->action.context, span->action.degree, sizeof *images);
    if (!images)
        return FIFTEEN_NO_MEMORY;
    *contains = action_translate(&span->action, permutation, images);
    if (*contains) {
        shrink(span, images);
        *contains = chain_contains(&span->chain, images);
    }
    memory_free(span->action.context, images);
    return FIFTEEN_OK;
}

static void append_chain(struct text *text, const struct chain *chain)
{
    text_printf(text, "Schreier-Sims fixes one point after another, which can go to ");
    for (uint32_t depth = 0; depth < chain->length && depth < ORBITS_SHOWN; depth++)
        text_printf(text, depth > 0 ? ", then %u" : "%u", chain->levels[depth].returns.count);
    text_printf(text, " places%s. The order is the product of these numbers.",
                chain->length > ORBITS_SHOWN ? ", and so on" : "");
}

void text_append_proof(struct text *text, const struct span *span)
{
    const struct action *action = &span->action;
    if (action->degree == 0)
        text_printf(text, "No generator moves a point.");
    else if (span->giants == 0)
        append_chain(text, &span->chain);
    else if (action->orbit_count == 1)
        text_printf(text,
                    "The group takes any of its %u points to any other, and holds a cycle of prime "
                    "length %u. So by Jordan's theorem it holds every even permutation. %s",
                    action->degree, span->primes[0],
                    span->chain.length > 0 ? "A generator is odd, so it holds the odd ones too."
                                           : "Every generator is even, so it holds no others.");
    else
        text_printf(text,
                    "The points fall into %u orbits. On %u of them, by Jordan's theorem, the group "
                    "holds every even permutation. Schreier-Sims counts what else it can do.",
                    action->orbit_count, span->giants);
}
