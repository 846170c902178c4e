/* What the machine offers: a clock, instruction sets, processors and memory. */
#ifndef FIFTEEN_PLATFORM_MACHINE_H
#define FIFTEEN_PLATFORM_MACHINE_H

#include <stdbool.h>
#include <stdint.h>

/* Seconds on the monotonic clock, since some fixed moment. */
double clock_seconds(void);

/* From the plainest to the widest. */
enum instruction_set { ISA_PORTABLE, ISA_AVX2, ISA_AVX512, ISA_COUNT };

bool cpu_supports(enum instruction_set set);

/* A resource limit of the process, such as `ulimit -v` sets, in bytes. */
struct process_limit {
    uint64_t left;       /* After what is already mapped. UINT64_MAX if there is no limit. */
    uint64_t per_thread; /* What each further thread takes of it. */
};

struct machine_limits {
    unsigned processors; /* That the process may use, within any CPU quota; at least 1. */
    uint64_t memory;     /* The physical memory, or a container's limit if that is less. */
    struct process_limit address_space;
    struct process_limit data;
};

/* Reads a few small files of the kernel's, so keep the result. */
struct machine_limits machine_limits(void);

static inline unsigned cpu_count(void)
{
    return machine_limits().processors;
}

#endif
