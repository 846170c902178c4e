#include "algebra/generated_group.h"

#include "algebra/integers.h"
#include "base/memory.h"

#include <string.h>

/* Marks a point that is moved, until it has its number. */
#define UNNUMBERED (UNMOVED - 1)

static uint32_t mark_moved(struct action *action, const fifteen_permutation *const *generators)
{
    uint32_t moved = 0;
    for (uint32_t point = 0; point < action->outer_degree; point++)
        action->numbers[point] = UNMOVED;
    for (size_t i = 0; i < action->count; i++) {
        const struct cycles *cycles = &generators[i]->cycles;
        for (size_t k = 0; k < cycles->length; k++) {
            moved += action->numbers[cycles->points[k]] == UNMOVED;
            action->numbers[cycles->points[k]] = UNNUMBERED;
        }
    }
    return moved;
}

static void number_orbit(struct action *action, const fifteen_permutation *const *generators,
                         uint32_t start, struct orbit *orbit)
{
    uint32_t end = orbit->first;
    action->numbers[start] = end;
    action->points[end++] = start;
    for (uint32_t next = orbit->first; next < end; next++) {
        uint32_t point = action->points[next];
        for (size_t i = 0; i < action->count; i++) {
            uint32_t image = point < generators[i]->degree ? generators[i]->images[point] : point;
            if (action->numbers[image] == UNNUMBERED) {
                action->numbers[image] = end;
                action->points[end++] = image;
            }
            action_generator(action, i)[next] = action->numbers[image];
        }
    }
    orbit->size = end - orbit->first;
}

fifteen_status action_create(fifteen_context *context, const fifteen_permutation *const *generators,
                             size_t count, struct action *action)
{
    *action = (struct action){.context = context, .count = count};
    for (size_t i = 0; i < count; i++)
        if (generators[i]->degree > action->outer_degree)
            action->outer_degree = generators[i]->degree;
    action->numbers = memory_allocate(context, action->outer_degree, sizeof *action->numbers);
    if (!action->numbers)
        return FAIL_NO_MEMORY(context);
    uint32_t degree = action->degree = mark_moved(action, generators);
    if (degree > MAX_MOVED_POINTS)
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "the generators move %u points, which is past the limit of 100,000", degree);
    if ((uint64_t)degree * count > MAX_ACTION_IMAGES)
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "%zu generators times %u points is past the limit of 20,000,000", count,
                    degree);
    action->images = memory_allocate(context, count * degree, sizeof *action->images);
    action->orbits = memory_allocate(context, degree / 2, sizeof *action->orbits);
    action->points = memory_allocate(context, degree, sizeof *action->points);
    if (!action->images || !action->orbits || !action->points)
        return FAIL_NO_MEMORY(context);
    for (uint32_t point = 0, numbered = 0; point < action->outer_degree; point++) {
        if (action->numbers[point] != UNNUMBERED)
            continue;
        struct orbit *orbit = &action->orbits[action->orbit_count++];
        orbit->first = numbered;
        number_orbit(action, generators, point, orbit);
        numbered += orbit->size;
    }
    return FIFTEEN_OK;
}

bool action_restrict(const struct action *action, struct orbit orbit, struct action *part)
{
    *part = (struct action){
        .context = action->context,
        .degree = orbit.size,
        .count = action->count,
        .images = memory_allocate(action->context, action->count * orbit.size, sizeof(uint32_t)),
        .orbits = memory_duplicate(action->context, &(struct orbit){0, orbit.size}, sizeof orbit),
        .orbit_count = 1,
    };
    if (!part->images || !part->orbits)
        return false;
    for (size_t i = 0; i < action->count; i++)
        for (uint32_t point = 0; point < orbit.size; point++)
            action_generator(part, i)[point] =
                action_generator(action, i)[orbit.first + point] - orbit.first;
    return true;
}

static void action_free(struct action *action)
{
    memory_free(action->context, action->images);
    memory_free(action->context, action->orbits);
    memory_free(action->context, action->numbers);
    memory_free(action->context, action->points);
    *action = (struct action){0};
}

/* Stores a permutation in the action's numbering, or returns false if it leaves an orbit or moves
 * a point that is in none. */
static bool action_translate(const struct action *action, const fifteen_permutation *permutation,
                             uint32_t *images)
{
    const struct cycles *cycles = &permutation->cycles;
    for (size_t i = 0; i < cycles->length; i++)
        if (cycles->points[i] >= action->outer_degree ||
            action->numbers[cycles->points[i]] == UNMOVED)
            return false;
    images_set_identity(images, action->degree);
    for (size_t i = 0; i < cycles->length; i++) {
        uint32_t point = cycles->points[i];
        images[action->numbers[point]] = action->numbers[permutation->images[point]];
    }
    for (uint32_t i = 0; i < action->orbit_count; i++) {
        struct orbit orbit = action->orbits[i];
        for (uint32_t k = 0; k < orbit.size; k++)
            if (images[orbit.first + k] - orbit.first >= orbit.size)
                return false;
    }
    return true;
}

/* Nearly uniform elements of a group, by product replacement. They are the same on every run. */

struct mixer {
    const struct action *action;
    struct random random;
    uint32_t *pool;    /* Elements that are multiplied by each other until they are well mixed. */
    uint32_t *element; /* The product of all that they have been. */
};

/* Finding giants: orbits on which a group has every even permutation, with all other points fixed.
 *
 * Jordan's theorem: a transitive group on n points that holds a cycle of prime length p, where
 * n/2 < p < n - 2, holds every even permutation. In a giant about one element in log2(n) has a
 * power that is such a cycle, so random elements soon show one. Chance decides only how soon: what
 * is found is a proof, and a giant that is missed is left to the Schreier-Sims algorithm. */

enum { POOL = 8, WARM_UP = 60 };

static uint32_t *pooled(const struct mixer *mixer, uint32_t index)
{
    return mixer->pool + (size_t)index * mixer->action->degree;
}

/* Valid until the next draw. A generator is stirred in each time, lest the pool have missed one. */
static const uint32_t *mixer_draw(struct mixer *mixer)
{
    const struct action *action = mixer->action;
    uint32_t slot = random_below(&mixer->random, POOL);
    uint32_t other = (slot + 1 + random_below(&mixer->random, POOL - 1)) % POOL;
    uint32_t generator = random_below(&mixer->random, (uint32_t)action->count);
    images_follow(pooled(mixer, slot), pooled(mixer, other), action->degree);
    images_follow(pooled(mixer, slot), action_generator(action, generator), action->degree);
    images_follow(mixer->element, pooled(mixer, slot), action->degree);
    return mixer->element;
}

/* There must be a generator. Returns false if memory ran out; either way it may be freed. */
static bool mixer_create(const struct action *action, struct mixer *mixer)
{
    *mixer = (struct mixer){
        .action = action,
        .pool = memory_allocate(action->context, action->degree, (POOL + 1) * sizeof(uint32_t)),
    };
    if (!mixer->pool)
        return false;
    mixer->element = pooled(mixer, POOL);
    images_set_identity(mixer->element, action->degree);
    for (uint32_t slot = 0; slot < POOL; slot++) {
        images_set_identity(pooled(mixer, slot), action->degree);
        for (size_t i = 0; i < action->count; i++)
            if (random_below(&mixer->random, 2))
                images_follow(pooled(mixer, slot), action_generator(action, i), action->degree);
    }
    for (uint32_t step = 0; step < WARM_UP; step++)
        mixer_draw(mixer);
    return true;
}

static void mixer_free(struct mixer *mixer)
{
    memory_free(mixer->action->context, mixer->pool);
}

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

/* Stores such a prime for each orbit that it proves a giant, in an array of zeroes. A failure is a
 * bare status. */
static fifteen_status giants_find(struct mixer *mixer, const struct budget *budget,
                                  uint32_t *primes)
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
