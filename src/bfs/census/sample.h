/* The first boards, by address, of those that the threads find at one distance. */
#ifndef FIFTEEN_BFS_CENSUS_SAMPLE_H
#define FIFTEEN_BFS_CENSUS_SAMPLE_H

#include "bfs/census/lanes.h"
#include "platform/threads.h"

#include <stdatomic.h>

struct sample {
    struct lock lock;
    _Atomic uint64_t last_row; /* No later one can be among the first. */
    size_t count;
    struct address addresses[2 * MAX_ANTIPODES];
};

void sample_start(struct sample *sample);
/* Offers the boards that are marked in a row. Safe on any thread. */
void sample_offer(struct sample *sample, const struct lanes *lanes, uint64_t row,
                  const union lane *boards);
/* Leaves the first MAX_ANTIPODES, in order. */
void sample_trim(struct sample *sample);

#endif
