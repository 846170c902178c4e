/* The order, members and name of the group that some permutations generate. */
#ifndef FIFTEEN_ALGEBRA_GENERATED_GROUP_H
#define FIFTEEN_ALGEBRA_GENERATED_GROUP_H

#include "algebra/integers.h"
#include "algebra/permutation.h"
#include "base/budget.h"
#include "base/random.h"

/* The Schreier-Sims algorithm. A stabiliser chain holds a group, the subgroup that fixes one point,
 * the subgroup of that which fixes another, and so on. These points are the base. The group's order
 * is the product of the sizes of their orbits. */

/* How many images a chain may store: 256 MB, which serves for hard groups on about 600 points. */
enum { MAX_CHAIN_IMAGES = 64 * 1000 * 1000 };

/* Arrays of images, one after another. */
struct perm_list {
    uint32_t *images;
    size_t capacity;
    uint32_t count;
};

/* One group of the chain, and the orbit of its base point. */
struct chain_level {
    struct perm_list generators;
    /* For each point of the orbit, an element that sends it to the base point. */
    struct perm_list transversal;
    uint32_t *orbit;  /* The base point comes first. */
    uint32_t *places; /* By point: one more than its index in the orbit, or 0. */
    uint32_t *scratch;
    /* The Schreier generators from this many generators and points of the orbit are known to be in
     * the next level's group. */
    uint32_t tested_generators;
    uint32_t tested_places;
};

struct stabiliser_chain {
    const fifteen_context *context;
    uint32_t degree;
    struct chain_level *levels;
    uint32_t length;
    uint32_t *residue; /* Scratch space for sifting. */
    size_t stored;     /* The number of images held, for MAX_CHAIN_IMAGES. */
    struct random random;
};

/* Starts with the trivial group. Returns false if memory ran out; either way it may be freed. */
bool chain_create(const fifteen_context *context, uint32_t degree, struct stabiliser_chain *chain);
void chain_free(struct stabiliser_chain *chain);

/* After generators are added, the chain must be completed before it is read. Completing tests every
 * Schreier generator, so the result is proved. A failure sets no message, and leaves the chain fit
 * only to be freed. It is FIFTEEN_UNSUPPORTED past MAX_CHAIN_IMAGES. */
fifteen_status chain_add(struct stabiliser_chain *chain, const uint32_t *generator);
fifteen_status chain_complete(struct stabiliser_chain *chain, struct budget *budget);

/* Whether the group contains the permutation. Overwrites `images`. */
bool chain_contains(const struct stabiliser_chain *chain, uint32_t *images);

/* Stores the element at an index below the group's order. Each index gives a different one. */
void chain_element(const struct stabiliser_chain *chain, uint64_t index, uint32_t *images);

static inline uint32_t *chain_permutation(const struct stabiliser_chain *chain,
                                          const struct perm_list *list, uint32_t index)
{
    return list->images + (size_t)index * chain->degree;
}

/* The group that some permutations generate: its order, and a test of membership.
 *
 * An orbit is called alternating here if the group contains every even permutation of it, with all
 * other points fixed. Those orbits are found first, by Jordan's theorem. Each is then collapsed to
 * two points, which an element swaps if it is odd on the orbit, and a stabiliser chain holds the
 * group on what is left. */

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

/* A permutation group that is given by generators. It is safe to free one that is all zeros. */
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

/* Names of groups, as direct products of familiar ones: "A15", "S4 x C3", "C2^10". */

struct direct_factor {
    const char *family; /* A family such as "A", or a whole name such as "M11". */
    uint32_t degree;
};

/* Start one as `struct direct_product factors = {.context = context}`. */
struct direct_product {
    const fifteen_context *context;
    struct direct_factor *list;
    size_t count;
    size_t capacity;
    bool failed;
};

/* A one-letter family is written with the degree after it. Trivial factors are dropped. */
void direct_product_add(struct direct_product *factors, const char *family, uint32_t degree);

/* Appends the product, which may be "1", and frees its factors. */
void text_append_direct_product(struct text *text, struct direct_product *factors);

/* Appends the group's name if it is certain, and otherwise nothing. Sets the error if it fails. */
fifteen_status generated_group_name(const struct generated_group *group, struct budget *budget,
                                    struct text *name);

#endif
