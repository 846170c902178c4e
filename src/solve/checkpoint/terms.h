/* Which calls a checkpoint serves. */
#ifndef FIFTEEN_SOLVE_CHECKPOINT_TERMS_H
#define FIFTEEN_SOLVE_CHECKPOINT_TERMS_H

#include "solve/checkpoint/format.h"
#include "solve/solver.h"

/* Sets the error if it fails, as it does for a board whose search cannot be saved. */
fifteen_status terms_of(const struct solver *solver, const fifteen_task *tasks, size_t count,
                        uint64_t terms[TERMS]);

/* NULL if they agree, or else the rest of a sentence that begins with the file's name. */
const char *terms_difference(const uint64_t stored[TERMS], const uint64_t wanted[TERMS]);

#endif
