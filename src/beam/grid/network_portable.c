/* The network in the compiler's generic vectors, which every target has or can imitate. */
#include "beam/grid/network.h"

enum { LANES = 16 };
typedef uint8_t bytes __attribute__((vector_size(LANES)));
typedef int8_t signed_bytes __attribute__((vector_size(LANES)));
typedef int16_t shorts __attribute__((vector_size(LANES)));

static inline shorts respond(bytes sums)
{
    shorts pairs = (shorts)(sums & (bytes)((signed_bytes)sums > 0));
    return (pairs & 0xff) + (pairs >> 8);
}

static inline int32_t weigh(shorts responses, shorts outputs)
{
    int32_t total = 0;
    for (int i = 0; i < LANES / 2; i++)
        total += responses[i] * outputs[i];
    return total;
}

#include "beam/grid/network_kernel.h"

void network_changes_portable(const struct network *network, const struct surroundings *around,
                              int32_t changes[DIRECTIONS])
{
    network_changes(network, around, changes);
}
