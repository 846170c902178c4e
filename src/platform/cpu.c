/* The instruction sets that both the processor and the system support. */
#include "platform/machine.h"

#if !defined __x86_64__
#define HAS_FEATURE(name, name_on_macos) false
#elif !defined __APPLE__
#define HAS_FEATURE(name, name_on_macos) __builtin_cpu_supports(name)
#else
#include <sys/sysctl.h>

/* macOS switches AVX-512 on for a thread only when it is first used, so only the kernel can say. */
static bool kernel_reports(const char *name)
{
    int value = 0;
    size_t size = sizeof value;
    return sysctlbyname(name, &value, &size, NULL, 0) == 0 && value != 0;
}

#define HAS_FEATURE(name, name_on_macos) kernel_reports("hw.optional." name_on_macos)
#endif

bool cpu_supports(enum instruction_set set)
{
    if (set == ISA_PORTABLE)
        return true;
    /* POPCNT came with SSE4.2, and macOS does not list it apart. */
    bool avx2 = HAS_FEATURE("avx2", "avx2_0") && HAS_FEATURE("bmi", "bmi1") &&
                HAS_FEATURE("bmi2", "bmi2") && HAS_FEATURE("popcnt", "sse4_2");
    if (set == ISA_AVX2)
        return avx2;
    return set == ISA_AVX512 && avx2 && HAS_FEATURE("avx512f", "avx512f") &&
           HAS_FEATURE("avx512bw", "avx512bw") && HAS_FEATURE("avx512dq", "avx512dq");
}
