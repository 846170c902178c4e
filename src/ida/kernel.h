/* What the search driver asks of a kernel: to explore beneath one path, to one bound. */
#ifndef FIFTEEN_IDA_KERNEL_H
#define FIFTEEN_IDA_KERNEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A kernel asks whether to go on about this often, in nodes. */
enum { KERNEL_POLL_NODES = 1 << 14 };

/* A step is a byte that names a move. Only the kernel knows which. */
enum { KERNEL_MAX_STEPS = UINT8_MAX + 1 };

struct dfs {
    const uint8_t *path; /* Legal moves from the root, which may already pass the bound. */
    size_t path_length;
    uint64_t threshold; /* No solution is shorter. */
    void *scratch;
    uint64_t nodes;   /* The kernel adds those that it generates. */
    uint64_t nearest; /* The kernel lowers this to the fewest moves that any node had left. */
    /* Each of these returns false to end the exploration. */
    bool (*go_on)(struct dfs *dfs);
    /* The path and then these steps begin a solution, and are one if they reach the bound. A kernel
     * that gives only beginnings may give the same one many times. */
    bool (*found)(struct dfs *dfs, const uint8_t *steps, size_t count);
};

/* A kernel may prune a solution that another duplicates, but never the first of the shortest in the
 * order of their steps. So what one kernel has explored in vain, no other for those steps need.
 *
 * This is the first member of each kernel's own struct, which is read-only and shared by the
 * threads. */
struct kernel {
    uint64_t estimate; /* Of the root: no solution is shorter, */
    unsigned stride;   /* and each is longer by a multiple of this. */
    /* Lists the steps worth taking after a path, and returns how many there are. */
    size_t (*next_steps)(const struct kernel *kernel, void *scratch, const uint8_t *path,
                         size_t length, uint8_t steps[KERNEL_MAX_STEPS]);
    size_t (*scratch_bytes)(const struct kernel *kernel, uint64_t threshold);
    void (*explore)(const struct kernel *kernel, struct dfs *dfs);
};

#endif
