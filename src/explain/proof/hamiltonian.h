/* A Hamiltonian path: every cell once, each beside the one before. */
#ifndef FIFTEEN_EXPLAIN_PROOF_HAMILTONIAN_H
#define FIFTEEN_EXPLAIN_PROOF_HAMILTONIAN_H

#include "model/puzzle.h"

/* Succeeds if the cells are one; the error says why not. */
fifteen_status hamiltonian_check(const fifteen_puzzle *puzzle, const uint32_t *path, size_t length);

/* Stores the snake through the rows and layers, if that is one, and otherwise searches with an
 * effort that is linear in the graph. FIFTEEN_UNSUPPORTED means that there is none, and
 * FIFTEEN_TIME_LIMIT that the search gave up. */
fifteen_status hamiltonian_find(const fifteen_puzzle *puzzle, const struct graph *graph,
                                uint32_t *path);

#endif
