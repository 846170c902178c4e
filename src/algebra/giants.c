#include "algebra/giants.h"

#include "algebra/integers.h"
#include "base/memory.h"

#include <string.h>

/* No prime lies between n/2 and n - 2 for any smaller n. */
enum { SMALLEST_GIANT = 8, TRIES = 400 };

struct hunt {
    const struct action *action;
    const uint32_t *element;
    uint32_t *counts;  /* Of its cycles, by length. */
    uint32_t *longest; /* Of its cycles, by orbit. */
    bool *seen;
};

/* Returns the greatest length. */
static uint32_t count_cycles(struct hunt *hunt, struct orbit orbit)
{
    uint32_t longest = 0;
    for (uint32_t first = orbit.first; first < orbit.first + orbit.size; first++) {
        uint32_t length = 0;
        for (uint32_t point = first; !hunt->seen[point]; point = hunt->element[point], length++)
            hunt->seen[point] = true;
        hunt->counts[length]++;
        longest = length > longest ? length : longest;
    }
    return longest;
}

/* A power of the element is a lone cycle of prime length if that divides no other cycle's length.
 */
static bool is_witness(const struct hunt *hunt, struct orbit orbit, uint32_t length)
{
    if (2 * length <= orbit.size || length + 2 >= orbit.size || !is_prime(length))
        return false;
    uint32_t multiples = 0;
    for (uint32_t multiple = length; multiple <= hunt->action->degree; multiple += length)
        multiples += hunt->counts[multiple];
    return multiples == 1;
}

/* Known giants are passed over, as the group can undo whatever the element's square does there.
 * Returns how many more it proves. */
static uint32_t examine_element(struct hunt *hunt, uint32_t *primes)
{
    const struct action *action = hunt->action;
    memset(hunt->counts, 0, (action->degree + 1) * sizeof *hunt->counts);
    memset(hunt->seen, 0, action->degree * sizeof *hunt->seen);
    for (uint32_t i = 0; i < action->orbit_count; i++)
        hunt->longest[i] = primes[i] ? 0 : count_cycles(hunt, action->orbits[i]);
    uint32_t found = 0;
    for (uint32_t i = 0; i < action->orbit_count; i++) {
        if (is_witness(hunt, action->orbits[i], hunt->longest[i])) {
            primes[i] = hunt->longest[i];
            found++;
        }
    }
    return found;
}

fifteen_status giants_find(struct mixer *mixer, const struct budget *budget, uint32_t *primes)
{
    const struct action *action = mixer->action;
    uint32_t open = 0;
    for (uint32_t i = 0; i < action->orbit_count; i++)
        open += action->orbits[i].size >= SMALLEST_GIANT;
    struct hunt hunt = {
        .action = action,
        .counts = memory_allocate(action->context, action->degree + 1, sizeof *hunt.counts),
        .longest = memory_allocate(action->context, action->orbit_count, sizeof *hunt.longest),
        .seen = memory_allocate(action->context, action->degree, sizeof *hunt.seen),
    };
    fifteen_status status =
        hunt.counts && hunt.longest && hunt.seen ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;
    for (uint32_t i = 0; i < TRIES && open > 0 && status == FIFTEEN_OK; i++) {
        hunt.element = mixer_draw(mixer);
        open -= examine_element(&hunt, primes);
        status = budget_poll(budget);
    }
    memory_free(action->context, hunt.counts);
    memory_free(action->context, hunt.longest);
    memory_free(action->context, hunt.seen);
    return status;
}
