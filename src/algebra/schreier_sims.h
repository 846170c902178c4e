/* The Schreier-Sims algorithm. A chain holds a group, the subgroup that fixes one point, the
 * subgroup of that which fixes another, and so on. The group's order is the product of those
 * points' orbits.
 */
#ifndef FIFTEEN_ALGEBRA_SCHREIER_SIMS_H
#define FIFTEEN_ALGEBRA_SCHREIER_SIMS_H

#include "base/budget.h"
#include "base/random.h"

/* How many images a chain may store: 256 MB, which serves for hard groups on about 600 points. */
enum { MAX_CHAIN_IMAGES = 64 * 1000 * 1000 };

/* Permutations in plain form, one after another. */
struct perm_list {
    uint32_t *images;
    size_t capacity;
    uint32_t count;
};

struct chain_level {
    struct perm_list generators;
    struct perm_list
        transversal; /* For each point of the orbit, an element that sends it to the first. */
    uint32_t *orbit;
    uint32_t *places; /* By point: one more than its index in the orbit, or 0. */
    uint32_t *scratch;
    uint32_t tested_generators; /* The Schreier generators of these, */
    uint32_t tested_places;     /* from so much of the orbit, are known to the next level. */
};

struct stabiliser_chain {
    const fifteen_context *context;
    uint32_t degree;
    struct chain_level *levels;
    uint32_t length;
    uint32_t *residue;
    size_t stored; /* Images, in all. */
    struct random random;
};

/* The trivial group. Returns false if memory ran out; either way it may be freed. */
bool chain_create(const fifteen_context *context, uint32_t degree, struct stabiliser_chain *chain);
void chain_free(struct stabiliser_chain *chain);

/* After generators are added, the chain must be completed before it is read. That tests every
 * Schreier generator, so the result is proved. A failure is a bare status, FIFTEEN_UNSUPPORTED past
 * MAX_CHAIN_IMAGES, and spoils the chain. */
fifteen_status chain_add(struct stabiliser_chain *chain, const uint32_t *generator);
fifteen_status chain_complete(struct stabiliser_chain *chain, struct budget *budget);

/* Overwrites the images. */
bool chain_contains(const struct stabiliser_chain *chain, uint32_t *images);

/* Stores a different element for each index below the order. */
void chain_element(const struct stabiliser_chain *chain, uint64_t index, uint32_t *images);

static inline uint32_t *chain_permutation(const struct stabiliser_chain *chain,
                                          const struct perm_list *list, uint32_t index)
{
    return list->images + (size_t)index * chain->degree;
}

#endif
