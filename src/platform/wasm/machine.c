/* There is one processor, and the browser does not say how much memory it will give. */
#include "platform/machine.h"

#include <time.h>

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool cpu_supports(enum instruction_set set)
{
    return set == ISA_PORTABLE;
}

struct machine_limits machine_limits(void)
{
    return (struct machine_limits){.processors = 1,
                                   .memory = UINT64_MAX,
                                   .address_space.left = UINT64_MAX,
                                   .data.left = UINT64_MAX};
}
