#include "heuristics/grid16/node.h"

#include "heuristics/grid16/lanes_portable.h"

#include "heuristics/grid16/loop.h"

void batched_loop_portable(const struct batched_kernel *batched, struct exploration *exploration)
{
    run_loop(batched, exploration);
}
