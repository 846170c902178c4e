#include "bfs/census/sample.h"

#include <stdlib.h>

void sample_start(struct sample *sample)
{
    sample->lock = (struct lock)LOCK_INITIALIZER;
    sample->last_row = UINT64_MAX;
    sample->count = 0;
}

static int compare_addresses(const void *a, const void *b)
{
    const struct address *first = a;
    const struct address *second = b;
    if (first->row != second->row)
        return first->row < second->row ? -1 : 1;
    return (int)(first->lane * MAX_BITS + first->bit) -
           (int)(second->lane * MAX_BITS + second->bit);
}

void sample_trim(struct sample *sample)
{
    qsort(sample->addresses, sample->count, sizeof *sample->addresses, compare_addresses);
    if (sample->count < MAX_ANTIPODES)
        return;
    sample->count = MAX_ANTIPODES;
    sample->last_row = sample->addresses[MAX_ANTIPODES - 1].row;
}

void sample_offer(struct sample *sample, const struct lanes *lanes, uint64_t row,
                  const union lane *boards)
{
    if (row > atomic_load_explicit(&sample->last_row, memory_order_relaxed))
        return;
    lock_acquire(&sample->lock);
    size_t taken = 0;
    for (uint32_t lane = 0; lane < lanes->count && taken < MAX_ANTIPODES; lane++) {
        for (uint32_t byte = 0; byte < lanes->width; byte++) {
            for (unsigned bits = boards[lane].bytes[byte]; bits != 0; bits &= bits - 1, taken++) {
                if (sample->count == sizeof sample->addresses / sizeof *sample->addresses)
                    sample_trim(sample);
                sample->addresses[sample->count++] =
                    (struct address){row, lane, 8 * byte + (uint32_t)__builtin_ctz(bits)};
            }
        }
    }
    lock_release(&sample->lock);
}
