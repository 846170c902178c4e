/* Writing a direct product, then recognising abelian groups, transitive groups and their
 * products. */
#include "algebra/generated_group.h"

#include "algebra/integers.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* More equal factors than this are written as a power. */
enum { LONGEST_RUN = 3 };

/* Each is the only transitive group of its degree and order, up to isomorphism. */
static const struct {
    uint32_t degree;
    uint32_t order;
    const char *name;
} known_groups[] = {
    {5, 20, "AGL1(5)"},  {6, 60, "PSL2(5)"},    {6, 120, "PGL2(5)"},
    {7, 168, "PSL3(2)"}, {8, 336, "PGL2(7)"},   {11, 7920, "M11"},
    {12, 95040, "M12"},  {23, 10200960, "M23"}, {24, 244823040, "M24"},
};

void direct_product_add(struct direct_product *factors, const char *family, uint32_t degree)
{
    if (degree < 2 || factors->failed)
        return;
    struct direct_factor *list = memory_reserve(factors->context, factors->list, &factors->capacity,
                                                factors->count + 1, sizeof *list);
    factors->failed = !list;
    if (list) {
        factors->list = list;
        list[factors->count++] = (struct direct_factor){degree == 2 ? "C" : family, degree};
    }
}

static int compare_factors(const void *a, const void *b)
{
    const struct direct_factor *first = a;
    const struct direct_factor *second = b;
    int by_degree = compare_points(&second->degree, &first->degree);
    return by_degree != 0 ? by_degree : strcmp(second->family, first->family);
}

void text_append_direct_product(struct text *text, struct direct_product *factors)
{
    text->failed |= factors->failed;
    if (factors->count == 0)
        text_append_char(text, '1');
    else
        qsort(factors->list, factors->count, sizeof *factors->list, compare_factors);
    for (size_t i = 0; i < factors->count;) {
        const struct direct_factor *factor = &factors->list[i];
        size_t run = 1;
        while (i + run < factors->count && compare_factors(factor, factor + run) == 0)
            run++;
        text_printf(text, "%s%s", i > 0 ? " x " : "", factor->family);
        if (factor->family[1] == '\0')
            text_append_number(text, factor->degree);
        if (run > LONGEST_RUN)
            text_printf(text, "^%zu", run);
        i += run > LONGEST_RUN ? run : 1;
    }
    memory_free(factors->context, factors->list);
}

/* The generators that the chain kept, which are few. */
static const uint32_t *kept_generator(const struct stabiliser_chain *chain, uint32_t index)
{
    return chain_permutation(chain, &chain->levels[0].generators, index);
}

static bool is_abelian(const struct generated_group *group)
{
    const struct stabiliser_chain *chain = &group->chain;
    if (group->alternating_orbits > 0)
        return false;
    for (uint32_t i = 0; i < chain->levels[0].generators.count; i++) {
        const uint32_t *a = kept_generator(chain, i);
        for (uint32_t k = 0; k < i; k++)
            for (uint32_t point = 0; point < chain->degree; point++)
                if (a[kept_generator(chain, k)[point]] != kept_generator(chain, k)[a[point]])
                    return false;
    }
    return true;
}

/* Finds the exponent of an abelian group: the least common multiple of its generators' orders.
 * Returns false if memory ran out. */
static bool find_exponent(const struct stabiliser_chain *chain, struct big *exponent)
{
    bool done = true;
    for (uint32_t i = 0; done && i < chain->levels[0].generators.count; i++) {
        struct cycles cycles = cycles_of(chain->context, kept_generator(chain, i), chain->degree);
        done = cycles_raise_order(&cycles, exponent);
        cycles_clear(&cycles);
    }
    return done;
}

static bool has_order(const struct generated_group *group, const struct big *number, bool *failed)
{
    struct big order = {.word = 1};
    for (uint32_t depth = 0; depth < group->chain.length; depth++)
        *failed |= !big_multiply(group->chain.context, &order, &order,
                                 BIG(group->chain.levels[depth].transversal.count));
    bool equal = group->alternating_orbits == 0 && big_compare(&order, number) == 0;
    big_free(group->chain.context, &order);
    return equal;
}

/* Recognises cyclic groups, and powers of a cyclic group of prime order. Leaves the group's
 * exponent in `exponent`. */
static bool name_abelian(const struct generated_group *group, struct big *exponent,
                         struct direct_product *factors)
{
    factors->failed |= !find_exponent(&group->chain, exponent);
    uint32_t small = big_clamp(exponent) <= MAX_POINTS ? (uint32_t)big_clamp(exponent) : 1;
    if (has_order(group, exponent, &factors->failed)) {
        direct_product_add(factors, "C", small);
        return true;
    }
    if (!is_prime(small))
        return false;
    for (long rank = lround(factored_log(&group->order) / log(small)); rank > 0; rank--)
        direct_product_add(factors, "C", small);
    return true;
}

/* Whether `first`, and then `second`, is one cycle through all the points. */
static bool is_full_cycle(const uint32_t *first, const uint32_t *second, uint32_t degree)
{
    uint32_t length = 1;
    for (uint32_t point = second[first[0]]; point != 0; point = second[first[point]])
        length++;
    return length == degree;
}

/* For a transitive group whose order is twice its degree. It is dihedral if it has a cycle through
 * all the points, and the stabiliser's one reflection inverts that cycle. */
static bool is_dihedral(const struct stabiliser_chain *chain)
{
    const uint32_t *identity = chain_permutation(chain, &chain->levels[0].transversal, 0);
    const uint32_t *reflection = chain_permutation(chain, &chain->levels[1].generators, 0);
    for (uint32_t i = 0; i < 2 * chain->degree; i++) {
        const uint32_t *first = chain_permutation(chain, &chain->levels[0].transversal, i / 2);
        const uint32_t *second = i % 2 ? reflection : identity;
        if (!is_full_cycle(first, second, chain->degree))
            continue;
        for (uint32_t point = 0; point < chain->degree; point++)
            if (reflection[second[first[reflection[second[first[point]]]]]] != point)
                return false;
        return true;
    }
    return false;
}

/* Returns "S", "A" or NULL. The only subgroup of index 2 in a symmetric group is the alternating
 * one. */
static const char *symmetric_or_alternating(const struct generated_group *group)
{
    struct factored_term term = {group->action.degree, true, 1};
    double symmetric = factored_log(&(struct factored){.terms = &term, .count = 1});
    if (factored_matches(&group->order, symmetric))
        return "S";
    return factored_matches(&group->order, symmetric - M_LN2) ? "A" : NULL;
}

static bool name_transitive(const struct generated_group *group, struct direct_product *factors)
{
    uint32_t degree = group->action.degree;
    if (is_abelian(group)) {
        struct big exponent = {.word = 1};
        bool known = name_abelian(group, &exponent, factors);
        big_free(factors->context, &exponent);
        return known;
    }
    const char *family = symmetric_or_alternating(group);
    if (!family && has_order(group, BIG(2 * degree), &factors->failed) &&
        is_dihedral(&group->chain))
        family = "D";
    for (size_t i = 0; !family && i < sizeof known_groups / sizeof *known_groups; i++)
        if (known_groups[i].degree == degree &&
            has_order(group, BIG(known_groups[i].order), &factors->failed))
            family = known_groups[i].name;
    if (family)
        direct_product_add(factors, family, degree);
    return family != NULL;
}

/* A group is a subdirect product of its actions on its orbits. So if its order is the product of
 * theirs, it is their direct product; and if it is the order of one, it is isomorphic to that
 * one. */
static fifteen_status name_by_orbits(const struct generated_group *group, struct budget *budget,
                                     struct direct_product *factors, bool *known)
{
    bool all_known = true;
    double product_log = 0;
    fifteen_status status = FIFTEEN_OK;
    for (uint32_t i = 0; i < group->action.orbit_count && status == FIFTEEN_OK && !*known; i++) {
        struct generated_group part = {0};
        status = action_restrict(&group->action, group->action.orbits[i], &part.action)
                     ? generated_group_complete(&part, budget)
                     : FAIL_NO_MEMORY(budget->context);
        if (status == FIFTEEN_OK) {
            bool is_faithful = factored_matches(&group->order, factored_log(&part.order));
            if (is_faithful)
                factors->count = 0;
            bool is_known = name_transitive(&part, factors);
            *known = is_faithful && is_known;
            all_known &= is_known;
            product_log += factored_log(&part.order);
        }
        generated_group_free(&part);
    }
    *known |= all_known && factored_matches(&group->order, product_log);
    return status;
}

fifteen_status generated_group_name(const struct generated_group *group, struct budget *budget,
                                    struct text *name)
{
    struct direct_product factors = {.context = budget->context};
    struct big exponent = {.word = 1};
    fifteen_status status = FIFTEEN_OK;
    bool known = group->action.degree == 0;
    if (group->action.orbit_count == 1)
        known = name_transitive(group, &factors);
    else if (!known && is_abelian(group))
        known = name_abelian(group, &exponent, &factors);
    if (!known && group->action.orbit_count > 1)
        status = name_by_orbits(group, budget, &factors, &known);

    name->failed |= factors.failed;
    if (known && big_clamp(&exponent) > MAX_POINTS && factors.count == 0) {
        text_append_char(name, 'C');
        text_append_big(name, &exponent);
    } else if (known) {
        text_append_direct_product(name, &factors);
    } else {
        memory_free(budget->context, factors.list);
    }
    big_free(budget->context, &exponent);
    return status;
}
