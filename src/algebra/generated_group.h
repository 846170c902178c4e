/* Generators of a group, in plain form, on points that are numbered orbit by orbit. */
#ifndef FIFTEEN_ALGEBRA_GENERATED_GROUP_H
#define FIFTEEN_ALGEBRA_GENERATED_GROUP_H

#include "algebra/factored.h"
#include "algebra/permutation.h"
#include "algebra/schreier_sims.h"

enum { MAX_MOVED_POINTS = 100 * 1000, MAX_ACTION_IMAGES = 20 * 1000 * 1000 };

/* In place of the number of a point that every generator fixes. */
#define UNMOVED UINT32_MAX

struct orbit {
    uint32_t first;
    uint32_t size;
};

struct action {
    const fifteen_context *context;
    uint32_t degree;
    size_t count;
    uint32_t *images; /* Of each generator in turn. */
    struct orbit *orbits;
    uint32_t orbit_count;
    /* Unless it was restricted: by the generators' own points, their numbers here; and back. */
    uint32_t *numbers;
    uint32_t *points;
    uint32_t outer_degree;
};

static inline uint32_t *action_generator(const struct action *action, size_t index)
{
    return action->images + index * action->degree;
}

/* Leaves out the points that no generator moves. It may be freed even after a failure. */
fifteen_status action_create(fifteen_context *context, const fifteen_permutation *const *generators,
                             size_t count, struct action *action);
/* The same generators on one orbit. Returns false if memory ran out; either way it may be freed. */
bool action_restrict(const struct action *action, struct orbit orbit, struct action *part);

/* The group that some permutations generate. Each giant orbit (see giants.h) shrinks to two points,
 * which an element swaps if it is odd there, and a chain holds the group on what is left. */

/* A zeroed one may be freed. */
struct generated_group {
    struct action action;
    uint32_t *primes; /* By orbit: the length of the cycle that proves it a giant, or 0. */
    uint32_t alternating_orbits;
    struct stabiliser_chain chain; /* With no giants, on the action's own points. */
    struct factored order;
};

/* Works out the rest from `span->action`, and sets the error if it fails. */
fifteen_status generated_group_complete(struct generated_group *group, struct budget *budget);
void generated_group_free(struct generated_group *group);

/* Fails only with a bare FIFTEEN_NO_MEMORY. */
fifteen_status generated_group_contains(const struct generated_group *group,
                                        const fifteen_permutation *permutation, bool *contains);

/* Appends how the order is known, in whole sentences. */
void text_append_order_reason(struct text *text, const struct generated_group *group);

#endif
