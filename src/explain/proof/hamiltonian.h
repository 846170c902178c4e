/* Checks or finds a Hamiltonian path: one that visits every cell once. */
#ifndef FIFTEEN_EXPLAIN_PROOF_HAMILTONIAN_H
#define FIFTEEN_EXPLAIN_PROOF_HAMILTONIAN_H

#include "model/puzzle.h"

/* Succeeds if the cells are such a path. Otherwise the error says why not. */
fifteen_status hamiltonian_check(const fifteen_puzzle *puzzle, const uint32_t *path, size_t length);

/* Stores the path that winds through the rows and layers, if the puzzle has its edges. Otherwise it
 * backtracks, with an effort that is linear in the size of the graph. FIFTEEN_UNSUPPORTED means
 * that there is no path, and FIFTEEN_TIME_LIMIT that the search gave up. */
fifteen_status hamiltonian_find(const fifteen_puzzle *puzzle, const struct graph *graph,
                                uint32_t *path);

#endif
