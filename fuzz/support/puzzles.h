/* What holds of any puzzle that a reader makes. */
#ifndef FIFTEEN_FUZZ_PUZZLES_H
#define FIFTEEN_FUZZ_PUZZLES_H

#include "support/fuzz.h"

/* Its edges go both ways between different cells, and its name makes it again. */
void check_puzzle(fifteen_context *context, const fifteen_puzzle *puzzle);

#endif
