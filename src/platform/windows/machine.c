/* The machine, through the Windows API. */
#include "platform/machine.h"

#include <math.h>
#include <process.h>
#include <windows.h>

double clock_seconds(void)
{
    LARGE_INTEGER ticks;
    LARGE_INTEGER ticks_per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_per_second);
    return (double)ticks.QuadPart / (double)ticks_per_second.QuadPart;
}

/* The mask is empty if the process has threads in more than one group of 64 processors. */
static unsigned count_processors(void)
{
    DWORD_PTR allowed;
    DWORD_PTR present;
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) && allowed != 0)
        return (unsigned)__builtin_popcountll(allowed);
    DWORD active = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return active > 0 ? active : 1;
}

/* A container or a batch scheduler limits a process through its job object. */
static uint64_t usable_memory(void)
{
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    uint64_t bytes = GlobalMemoryStatusEx(&status) ? status.ullTotalPhys : UINT64_MAX;
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION job = {0};
    QueryInformationJobObject(NULL, JobObjectExtendedLimitInformation, &job, sizeof job, NULL);
    DWORD limits = job.BasicLimitInformation.LimitFlags;
    if (limits & JOB_OBJECT_LIMIT_JOB_MEMORY && job.JobMemoryLimit < bytes)
        bytes = job.JobMemoryLimit;
    if (limits & JOB_OBJECT_LIMIT_PROCESS_MEMORY && job.ProcessMemoryLimit < bytes)
        bytes = job.ProcessMemoryLimit;
    return bytes;
}

struct machine_limits machine_limits(void)
{
    return (struct machine_limits){.processors = count_processors(),
                                   .memory = usable_memory(),
                                   .address_space.left = UINT64_MAX,
                                   .data.left = UINT64_MAX};
}

/* Pages are always small, as large ones need a privilege that users do not have by default. */
void *pages_allocate(size_t bytes, enum page_use use)
{
    (void)use;
    return VirtualAlloc(NULL, bytes > 0 ? bytes : 1, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

/* MEM_RESET would not promise that zeros stay zeros. The heap gives large blocks back unasked. */
void pages_discard(void *part, size_t bytes)
{
    (void)part;
    (void)bytes;
}

void pages_free(void *pages, size_t bytes)
{
    (void)bytes;
    if (pages)
        VirtualFree(pages, 0, MEM_RELEASE);
}

struct thread_start {
    HANDLE thread;
    thread_function work;
    void *shared;
    unsigned number;
};

static unsigned __stdcall run_worker(void *argument)
{
    const struct thread_start *worker = argument;
    worker->work(worker->shared, worker->number);
    return 0;
}

void threads_run(unsigned count, thread_function work, void *shared)
{
    struct thread_start workers[MAX_THREADS];
    unsigned started = 1;
    for (; started < count && started < MAX_THREADS; started++) {
        struct thread_start *worker = &workers[started];
        *worker = (struct thread_start){.work = work, .shared = shared, .number = started};
        worker->thread = (HANDLE)_beginthreadex(NULL, LEAST_STACK_BYTES, run_worker, worker,
                                                STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
        if (!worker->thread)
            break;
    }
    work(shared, 0);
    for (unsigned i = 1; i < started; i++) {
        WaitForSingleObject(workers[i].thread, INFINITE);
        CloseHandle(workers[i].thread);
    }
}

void threads_yield(void)
{
    SwitchToThread();
}

/* Sleep() waits for the next tick of the system's clock, up to 16 ms away, which is longer than
 * many searches take. Windows 10 has had a finer timer since 2018. */
double threads_nap(double shortest, double waited)
{
    enum { HIGH_RESOLUTION = 2 }; /* Older headers lack CREATE_WAITABLE_TIMER_HIGH_RESOLUTION. */
    double seconds = nap_length(shortest, waited);
    LARGE_INTEGER due = {.QuadPart = -llround(seconds * 1e7)}; /* From now, in units of 100 ns. */
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    if (timer && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE))
        WaitForSingleObject(timer, INFINITE);
    else
        Sleep((DWORD)ceil(seconds * 1e3));
    if (timer)
        CloseHandle(timer);
    return seconds;
}

_Static_assert(sizeof(struct lock) == sizeof(SRWLOCK), "a lock holds an SRWLOCK");

void lock_acquire(struct lock *lock)
{
    AcquireSRWLockExclusive((SRWLOCK *)lock);
}

void lock_release(struct lock *lock)
{
    ReleaseSRWLockExclusive((SRWLOCK *)lock);
}
