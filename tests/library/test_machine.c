/* What the system says of the machine and gives of it, and the defaults that follow. */
#include "support/support.h"

#include "base/context.h"
#include "platform/machine.h"

#define NONE UINT64_MAX
#define MB UINT64_C(1000000)

static void defaults_fit_the_machine(void **state)
{
    (void)state;
    static const struct {
        struct machine_limits machine;
        unsigned threads_asked, threads;
        uint64_t memory;
    } cases[] = {
        {{8, 16000 * MB, {NONE, 0}, {NONE, 0}}, 0, 8, 1000 * MB},
        {{4096, NONE, {NONE, 0}, {NONE, 0}}, 0, 1024, 1000 * MB},
        {{2, 512 * MB, {NONE, 0}, {NONE, 0}}, 16, 16, 256 * MB},
        {{64, NONE, {200 * MB, 80 * MB}, {NONE, 0}}, 0, 2, 90 * MB},
        {{64, NONE, {200 * MB, 80 * MB}, {NONE, 0}}, 1, 1, 150 * MB},
        {{64, NONE, {200 * MB, 80 * MB}, {NONE, 0}}, 64, 64, 37 * MB},
        {{4, NONE, {NONE, 0}, {104 * MB, 8 * MB}}, 0, 4, 60 * MB},
        {{4, NONE, {0, 80 * MB}, {NONE, 0}}, 0, 1, MB},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        fifteen_context context = {.options.threads = cases[i].threads_asked};
        context_fit_machine(&context, &cases[i].machine);
        assert_int_equal(fifteen_context_threads(&context), cases[i].threads);
        assert_int_equal(fifteen_context_memory(&context), cases[i].memory);
    }
}

static void the_machine_has_processors_memory_and_a_clock(void **state)
{
    (void)state;
    struct machine_limits limits = machine_limits();
    assert_true(limits.processors >= 1);
    assert_in_range(limits.memory, MB, NONE - 1);
    double before = clock_seconds();
    assert_true(threads_nap(0.002, 0) == 0.002);
    assert_true(clock_seconds() > before);
}

struct stack_users {
    struct lock lock;
    unsigned count;
};

/* Worker 0 has the stack of the test's own thread. */
static void fill_half_the_stack(void *shared, unsigned worker)
{
    volatile char bytes[LEAST_STACK_BYTES / 2];
    for (size_t i = sizeof bytes; i > 0; i -= 1024)
        bytes[i - 1] = (char)worker;
    struct stack_users *users = shared;
    lock_acquire(&users->lock);
    users->count += bytes[sizeof bytes - 1] == (char)worker;
    lock_release(&users->lock);
}

static void every_worker_runs_on_a_large_stack(void **state)
{
    (void)state;
    struct stack_users users = {LOCK_INITIALIZER, 0};
    threads_run(4, fill_half_the_stack, &users);
    assert_int_equal(users.count, 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_fit_the_machine),
        cmocka_unit_test(the_machine_has_processors_memory_and_a_clock),
        cmocka_unit_test(every_worker_runs_on_a_large_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
