/* The Schreier-Sims algorithm. A stabiliser chain holds a group, the subgroup that fixes one point,
 * the subgroup of that which fixes another, and so on. These points are the base. The group's order
 * is the product of the sizes of their orbits. */
#ifndef FIFTEEN_ALGEBRA_SCHREIER_SIMS_H
#define FIFTEEN_ALGEBRA_SCHREIER_SIMS_H

#include "base/budget.h"
#include "base/random.h"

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

#endif
