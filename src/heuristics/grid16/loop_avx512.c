#include "heuristics/grid16/node.h"

#ifdef __x86_64__

#include "heuristics/grid16/lanes_avx512.h"

#include "heuristics/grid16/loop.h"

void batched_loop_avx512(const struct batched_kernel *batched, struct exploration *exploration)
{
    run_loop(batched, exploration);
}

#endif
