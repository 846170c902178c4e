/* The monotonic clock. */
#ifndef FIFTEEN_PLATFORM_MACHINE_H
#define FIFTEEN_PLATFORM_MACHINE_H

#include <stdbool.h>

/* Seconds since some fixed moment. */
double clock_seconds(void);

/* What the processor offers. */

/* From the plainest to the widest. */
enum instruction_set { ISA_PORTABLE, ISA_AVX2, ISA_AVX512, ISA_COUNT };

bool cpu_supports(enum instruction_set set);

/* How many processors this process may run on; at least 1. */
unsigned cpu_count(void);

#endif
