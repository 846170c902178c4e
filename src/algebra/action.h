/* Generators of a group, in plain form, on points that are numbered orbit by orbit. */
#ifndef FIFTEEN_ALGEBRA_ACTION_H
#define FIFTEEN_ALGEBRA_ACTION_H

#include "algebra/permutation.h"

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
void action_free(struct action *action);

/* Stores a permutation in the action's numbering, or returns false if it leaves an orbit or moves
 * a point that is in none. */
bool action_translate(const struct action *action, const fifteen_permutation *permutation,
                      uint32_t *images);

#endif
