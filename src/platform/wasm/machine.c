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

unsigned cpu_count(void)
{
    return 1;
}
