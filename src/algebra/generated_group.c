/* The action on orbits, then random elements, then Jordan's test, then the group itself. */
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

/* Draws nearly uniform elements of a group, by the product replacement algorithm with an
 * accumulator. They are the same on every run. */
struct product_replacement {
    const struct action *action;
    struct random random;
    uint32_t *pool;    /* Elements that are multiplied by each other until they are well mixed. */
    uint32_t *element; /* The accumulator: the product of each new member of the pool. */
};

enum { POOL_SIZE = 8, WARM_UP_DRAWS = 60 };

static uint32_t *pooled(const struct product_replacement *sampler, uint32_t index)
{
    return sampler->pool + (size_t)index * sampler->action->degree;
}

/* The result is valid until the next draw. Each draw also multiplies by a generator, in case the
 * pool generates only a subgroup. */
static const uint32_t *sampler_draw(struct product_replacement *sampler)
{
    const struct action *action = sampler->action;
    uint32_t slot = random_below(&sampler->random, POOL_SIZE);
    uint32_t other = (slot + 1 + random_below(&sampler->random, POOL_SIZE - 1)) % POOL_SIZE;
    uint32_t generator = random_below(&sampler->random, (uint32_t)action->count);
    images_follow(pooled(sampler, slot), pooled(sampler, other), action->degree);
    images_follow(pooled(sampler, slot), action_generator(action, generator), action->degree);
    images_follow(sampler->element, pooled(sampler, slot), action->degree);
    return sampler->element;
}

/* There must be a generator. Returns false if memory ran out; either way the caller frees the pool.
 */
static bool sampler_create(const struct action *action, struct product_replacement *sampler)
{
    *sampler = (struct product_replacement){
        .action = action,
        .pool =
            memory_allocate(action->context, action->degree, (POOL_SIZE + 1) * sizeof(uint32_t)),
    };
    if (!sampler->pool)
        return false;
    sampler->element = pooled(sampler, POOL_SIZE);
    images_set_identity(sampler->element, action->degree);
    for (uint32_t slot = 0; slot < POOL_SIZE; slot++) {
        images_set_identity(pooled(sampler, slot), action->degree);
        for (size_t i = 0; i < action->count; i++)
            if (random_below(&sampler->random, 2))
                images_follow(pooled(sampler, slot), action_generator(action, i), action->degree);
    }
    for (uint32_t step = 0; step < WARM_UP_DRAWS; step++)
        sampler_draw(sampler);
    return true;
}

/* Jordan's theorem: a transitive group on n points that contains a cycle of prime length p, where
 * n/2 < p < n - 2, contains every even permutation. There is no such prime for n below 8.
 *
 * On an alternating orbit about one element in log2(n) has a power that is such a cycle, so random
 * elements soon show one. Chance affects only the speed: what is found is a proof, and an orbit
 * that is missed is left to the Schreier-Sims algorithm. */
enum { SMALLEST_JORDAN_ORBIT = 8, JORDAN_TRIES = 400 };

struct jordan_search {
    const struct action *action;
    const uint32_t *element;
    uint32_t *counts;  /* By length: how many such cycles the element has. */
    uint32_t *longest; /* By orbit: the length of its longest cycle there. */
    bool *seen;
};

/* Counts the element's cycles on one orbit, and returns the length of the longest. */
static uint32_t count_cycles(struct jordan_search *search, struct orbit orbit)
{
    uint32_t longest = 0;
    for (uint32_t first = orbit.first; first < orbit.first + orbit.size; first++) {
        uint32_t length = 0;
        for (uint32_t point = first; !search->seen[point]; point = search->element[point], length++)
            search->seen[point] = true;
        search->counts[length]++;
        longest = length > longest ? length : longest;
    }
    return longest;
}

/* Whether a cycle's length is a prime in Jordan's range that divides no other cycle's length. Then
 * some power of the element is a single cycle of that length. */
static bool gives_jordan_cycle(const struct jordan_search *search, struct orbit orbit,
                               uint32_t length)
{
    if (2 * length <= orbit.size || length + 2 >= orbit.size || !is_prime(length))
        return false;
    uint32_t multiples = 0;
    for (uint32_t multiple = length; multiple <= search->action->degree; multiple += length)
        multiples += search->counts[multiple];
    return multiples == 1;
}

/* Returns how many more orbits the element proves alternating. Its cycles on those already proved
 * are ignored, because its square is even there, and the group can cancel that. */
static uint32_t examine_element(struct jordan_search *search, uint32_t *primes)
{
    const struct action *action = search->action;
    memset(search->counts, 0, (action->degree + 1) * sizeof *search->counts);
    memset(search->seen, 0, action->degree * sizeof *search->seen);
    for (uint32_t i = 0; i < action->orbit_count; i++)
        search->longest[i] = primes[i] ? 0 : count_cycles(search, action->orbits[i]);
    uint32_t found = 0;
    for (uint32_t i = 0; i < action->orbit_count; i++) {
        if (gives_jordan_cycle(search, action->orbits[i], search->longest[i])) {
            primes[i] = search->longest[i];
            found++;
        }
    }
    return found;
}

/* Stores Jordan's prime for each orbit that it proves alternating, in a zeroed array. A failure
 * sets no message. */
static fifteen_status find_alternating_orbits(struct product_replacement *sampler,
                                              const struct budget *budget, uint32_t *primes)
{
    const struct action *action = sampler->action;
    uint32_t undecided = 0;
    for (uint32_t i = 0; i < action->orbit_count; i++)
        undecided += action->orbits[i].size >= SMALLEST_JORDAN_ORBIT;
    struct jordan_search search = {
        .action = action,
        .counts = memory_allocate(action->context, action->degree + 1, sizeof *search.counts),
        .longest = memory_allocate(action->context, action->orbit_count, sizeof *search.longest),
        .seen = memory_allocate(action->context, action->degree, sizeof *search.seen),
    };
    fifteen_status status =
        search.counts && search.longest && search.seen ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;
    for (uint32_t i = 0; i < JORDAN_TRIES && undecided > 0 && status == FIFTEEN_OK; i++) {
        search.element = sampler_draw(sampler);
        undecided -= examine_element(&search, primes);
        status = budget_poll(budget);
    }
    memory_free(action->context, search.counts);
    memory_free(action->context, search.longest);
    memory_free(action->context, search.seen);
    return status;
}

enum { RANDOM_GENERATORS = 4, ORBITS_SHOWN = 16 };

/* Sorts the images on the orbit in place, counting the swaps. */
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

/* Rewrites an element in place, with each alternating orbit as two points, as the chain needs
 * it. */
static void collapse_alternating_orbits(const struct generated_group *group, uint32_t *images)
{
    uint32_t next = 0;
    for (uint32_t i = 0; i < group->action.orbit_count; i++) {
        struct orbit orbit = group->action.orbits[i];
        if (group->primes[i]) {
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

static fifteen_status add_to_chain(struct generated_group *group, const uint32_t *element)
{
    uint32_t *images =
        memory_duplicate(group->action.context, element, group->action.degree * sizeof *images);
    if (!images)
        return FIFTEEN_NO_MEMORY;
    collapse_alternating_orbits(group, images);
    fifteen_status status = chain_add(&group->chain, images);
    memory_free(group->action.context, images);
    return status;
}

static fifteen_status build_chain(struct generated_group *group, struct budget *budget,
                                  struct product_replacement *sampler)
{
    const struct action *action = &group->action;
    uint32_t degree = action->degree;
    for (uint32_t i = 0; i < action->orbit_count; i++) {
        if (!group->primes[i])
            continue;
        group->alternating_orbits++;
        degree -= action->orbits[i].size - 2;
        factored_times_factorial(&group->order, action->orbits[i].size, 1);
        factored_times(&group->order, 2, -1);
    }
    if (!chain_create(action->context, degree, &group->chain))
        return FIFTEEN_NO_MEMORY;
    fifteen_status status = FIFTEEN_OK;
    /* Random elements come first. They leave the given generators little to add, and show early
     * whether the chain will be too large. */
    for (uint32_t i = 0; i < RANDOM_GENERATORS && status == FIFTEEN_OK; i++)
        status = add_to_chain(group, sampler_draw(sampler));
    if (status == FIFTEEN_OK)
        status = chain_complete(&group->chain, budget);
    for (size_t i = 0; i < action->count && status == FIFTEEN_OK; i++) {
        status = add_to_chain(group, action_generator(action, i));
        if (status == FIFTEEN_OK)
            status = chain_complete(&group->chain, budget);
    }
    for (uint32_t depth = 0; depth < group->chain.length; depth++)
        factored_times(&group->order, group->chain.levels[depth].transversal.count, 1);
    return group->order.failed ? FIFTEEN_NO_MEMORY : status;
}

fifteen_status generated_group_complete(struct generated_group *group, struct budget *budget)
{
    group->order.context = budget->context;
    if (group->action.degree == 0)
        return FIFTEEN_OK;
    group->primes =
        memory_allocate(budget->context, group->action.orbit_count, sizeof *group->primes);
    if (!group->primes)
        return FAIL_NO_MEMORY(budget->context);
    struct product_replacement sampler;
    fifteen_status status = sampler_create(&group->action, &sampler)
                                ? find_alternating_orbits(&sampler, budget, group->primes)
                                : FIFTEEN_NO_MEMORY;
    if (status == FIFTEEN_OK)
        status = build_chain(group, budget, &sampler);
    memory_free(budget->context, sampler.pool);
    if (status == FIFTEEN_UNSUPPORTED)
        return FAIL(
            budget->context, status,
            "this group on %u points is past the limit of 256 MB for its chain of stabilisers",
            group->action.degree);
    return budget_set_error(budget, status);
}

void generated_group_free(struct generated_group *group)
{
    memory_free(group->action.context, group->primes);
    factored_clear(&group->order);
    chain_free(&group->chain);
    action_free(&group->action);
    *group = (struct generated_group){0};
}

fifteen_status generated_group_contains(const struct generated_group *group,
                                        const fifteen_permutation *permutation, bool *contains)
{
    uint32_t *images = memory_allocate(group->action.context, group->action.degree, sizeof *images);
    if (!images)
        return FIFTEEN_NO_MEMORY;
    *contains = action_translate(&group->action, permutation, images);
    if (*contains) {
        collapse_alternating_orbits(group, images);
        *contains = chain_contains(&group->chain, images);
    }
    memory_free(group->action.context, images);
    return FIFTEEN_OK;
}

static void append_chain(struct text *text, const struct stabiliser_chain *chain)
{
    text_printf(text, "The Schreier-Sims algorithm takes points in turn, and counts where the "
                      "group can send each while the earlier ones stay fixed: to ");
    for (uint32_t depth = 0; depth < chain->length && depth < ORBITS_SHOWN; depth++)
        text_printf(text, depth > 0 ? ", then %u" : "%u", chain->levels[depth].transversal.count);
    text_printf(text, " places%s. The order is the product of these numbers.",
                chain->length > ORBITS_SHOWN ? ", and so on" : "");
}

void text_append_order_reason(struct text *text, const struct generated_group *group)
{
    const struct action *action = &group->action;
    if (action->degree == 0)
        text_printf(text, "No generator moves a point.");
    else if (group->alternating_orbits == 0)
        append_chain(text, &group->chain);
    else if (action->orbit_count == 1)
        text_printf(
            text,
            "The group can send any of its %u points to any other, and contains a cycle of prime "
            "length %u. So by Jordan's theorem it contains every even permutation. %s",
            action->degree, group->primes[0],
            group->chain.length > 0 ? "A generator is odd, so it contains the odd ones too."
                                    : "Every generator is even, so it contains no others.");
    else
        text_printf(text,
                    "The points fall into %u orbits, or sets that the group mixes. On %u of them, "
                    "by Jordan's theorem, it contains every even permutation. The Schreier-Sims "
                    "algorithm counts what else it can do.",
                    action->orbit_count, group->alternating_orbits);
}
