#include "platform/cpu.h"

bool cpu_supports(enum instruction_set set)
{
    return set == ISA_PORTABLE;
}

unsigned cpu_count(void)
{
    return 1;
}
