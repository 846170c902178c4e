#include "search/batched/node.h"

#ifdef __x86_64__

#include "search/batched/lanes_avx2.h"

#include "search/batched/loop.h"

void batched_loop_avx2(const struct batched_kernel *batched, struct exploration *exploration)
{
    run_loop(batched, exploration);
}

#endif
