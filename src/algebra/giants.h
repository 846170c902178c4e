/* Finding giants: orbits on which a group has every even permutation, with all other points fixed.
 *
 * Jordan's theorem: a transitive group on n points that holds a cycle of prime length p, where
 * n/2 < p < n - 2, holds every even permutation. In a giant about one element in log2(n) has a
 * power that is such a cycle, so random elements soon show one. Chance decides only how soon: what
 * is found is a proof, and a giant that is missed is left to the Schreier-Sims algorithm. */
#ifndef FIFTEEN_ALGEBRA_GIANTS_H
#define FIFTEEN_ALGEBRA_GIANTS_H

#include "algebra/mixer.h"
#include "base/budget.h"

/* Stores such a prime for each orbit that it proves a giant, in an array of zeroes. A failure is a
 * bare status. */
fifteen_status giants_find(struct mixer *mixer, const struct budget *budget, uint32_t *primes);

#endif
