#include "search/batched/node.h"

#include "search/batched/lanes_portable.h"

#include "search/batched/loop.h"

void batched_loop_portable(const struct batched_kernel *batched, struct exploration *exploration)
{
    run_loop(batched, exploration);
}
