/* The group that some permutations generate: its order, and a test of membership.
 *
 * An orbit is called alternating here if the group contains every even permutation of it, with all
 * other points fixed. Those orbits are found first, by Jordan's theorem. Each is then collapsed to
 * two points, which an element swaps if it is odd on the orbit, and a stabiliser chain holds the
 * group on what is left. */
#ifndef FIFTEEN_ALGEBRA_GENERATED_GROUP_H
#define FIFTEEN_ALGEBRA_GENERATED_GROUP_H

#include "algebra/factored.h"
#include "algebra/permutation.h"
#include "algebra/schreier_sims.h"

enum { MAX_MOVED_POINTS = 100 * 1000, MAX_ACTION_IMAGES = 20 * 1000 * 1000 };

/* Stands for the number of a point that every generator fixes. */
#define UNMOVED UINT32_MAX

struct orbit {
    uint32_t first;
    uint32_t size;
};

/* The generators as arrays of images, with the points that they move renumbered so that each orbit
 * is a range. */
struct action {
    const fifteen_context *context;
    uint32_t degree;
    size_t count;     /* The number of generators. */
    uint32_t *images; /* The images of each generator in turn. */
    struct orbit *orbits;
    uint32_t orbit_count;
    /* From the generators' own points, of which there are `outer_degree`, to the new numbers, and
     * back. These are NULL after action_restrict(). */
    uint32_t *numbers;
    uint32_t *points;
    uint32_t outer_degree;
};

static inline uint32_t *action_generator(const struct action *action, size_t index)
{
    return action->images + index * action->degree;
}

/* The action may be freed, as part of a generated group, even after a failure. */
fifteen_status action_create(fifteen_context *context, const fifteen_permutation *const *generators,
                             size_t count, struct action *action);
/* The same generators, on one orbit only. Returns false if memory ran out. */
bool action_restrict(const struct action *action, struct orbit orbit, struct action *part);

/* A zeroed one may be freed. */
struct generated_group {
    struct action action;
    /* By orbit: the prime length of a cycle that proves it alternating, or 0. */
    uint32_t *primes;
    uint32_t alternating_orbits;
    struct stabiliser_chain chain; /* If no orbit was collapsed, its points are the action's. */
    struct factored order;
};

/* Computes the other fields from `group->action`, and sets the error if it fails. */
fifteen_status generated_group_complete(struct generated_group *group, struct budget *budget);
void generated_group_free(struct generated_group *group);

/* The only failure is FIFTEEN_NO_MEMORY, which sets no message. */
fifteen_status generated_group_contains(const struct generated_group *group,
                                        const fifteen_permutation *permutation, bool *contains);

/* Appends how the order is known, in whole sentences. */
void text_append_order_reason(struct text *text, const struct generated_group *group);

#endif
