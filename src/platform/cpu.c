/* The instruction sets that both the processor and the system support. */
#include "platform/machine.h"

bool cpu_supports(enum instruction_set set)
{
#ifdef __x86_64__
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    if (set == ISA_AVX2)
        return avx2;
    if (set == ISA_AVX512)
        return avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq");
#endif
    return set == ISA_PORTABLE;
}
