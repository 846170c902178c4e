/* The group that some permutations generate. Each giant orbit (see giants.h) shrinks to two points,
 * which an element swaps if it is odd there, and a chain holds the group on what is left. */
#ifndef FIFTEEN_ALGEBRA_SPAN_H
#define FIFTEEN_ALGEBRA_SPAN_H

#include "algebra/action.h"
#include "algebra/amount.h"
#include "algebra/chain.h"

/* A zeroed one may be freed. */
struct span {
    struct action action;
    uint32_t *primes; /* By orbit: the length of the cycle that proves it a giant, or 0. */
    uint32_t giants;
    struct chain chain; /* With no giants, on the action's own points. */
    struct amount order;
};

/* Works out the rest from `span->action`, and sets the error if it fails. */
fifteen_status span_complete(struct span *span, struct budget *budget);
void span_free(struct span *span);

/* Fails only with a bare FIFTEEN_NO_MEMORY. */
fifteen_status span_contains(const struct span *span, const fifteen_permutation *permutation,
                             bool *contains);

/* Appends how the order is known, in whole sentences. */
void text_append_proof(struct text *text, const struct span *span);

#endif
