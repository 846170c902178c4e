#include "stint.h"

#include "errands.h"
#include "output.h"

#include <stdlib.h>

/* Nodes alone are reported no more often than this. */
static const double report_seconds = 0.02;

struct stint {
    struct batch *batch;
    struct inbox *inbox;
    const struct kernel *kernel;
    double last_report;
    _Atomic uint64_t nodes; /* Not yet reported. */
    atomic_bool is_over;
    atomic_bool has_failed;

    struct lock lock; /* Guards the rest, though any thread may look at the epoch. */
    _Atomic uint64_t epoch;
    struct assignment *queue;
    size_t first;
    size_t end;
    size_t capacity;
    struct text items;
};

/* One thread. */
struct unit_thread {
    struct unit_runner runner;
    struct stint *stint;
    bool is_main;
    uint64_t epoch; /* Of its errand. */
};

static void queue_errands(struct stint *stint, const struct message *message)
{
    struct varint_reader unpacker = varint_reader_of(message->body);
    uint64_t epoch = varint_read(&unpacker, UINT64_MAX);
    lock_acquire(&stint->lock);
    if (epoch != stint->epoch) {
        stint->epoch = epoch;
        stint->first = stint->end;
        stint->items.length = 0;
        stint->nodes = 0;
    }
    stint->end -= stint->first;
    if (stint->end > 0)
        memmove(stint->queue, stint->queue + stint->first, stint->end * sizeof *stint->queue);
    stint->first = 0;
    while (unpacker.left > 0 && !unpacker.failed) {
        stint->queue =
            allocated(memory_reserve(stint->items.context, stint->queue, &stint->capacity,
                                     stint->end + 1, sizeof *stint->queue));
        stint->queue[stint->end++] = errand_read(&unpacker);
    }
    lock_release(&stint->lock);
    post_check(&unpacker);
}

static void report(struct stint *stint)
{
    struct text body = {.context = stint->items.context};
    double now = clock_seconds();
    lock_acquire(&stint->lock);
    if (stint->items.length > 0 ||
        (stint->nodes > 0 && now > stint->last_report + report_seconds)) {
        varint_write(&body, stint->epoch);
        varint_write(&body, atomic_exchange(&stint->nodes, 0));
        if (stint->items.length > 0)
            text_append(&body, stint->items.bytes, stint->items.length);
        stint->items.length = 0;
    }
    body.failed |= stint->items.failed;
    lock_release(&stint->lock);
    if (body.length > 0 || body.failed) {
        post_send(0, SUBJECT_REPORT, &body);
        stint->last_report = now;
    }
}

static void exchange(struct stint *stint)
{
    if (atomic_exchange(&stint->has_failed, false)) {
        struct text body = {.context = stint->items.context};
        text_printf(&body, "out of memory");
        post_send(0, SUBJECT_FAILURE, &body);
    }
    report(stint);
    inbox_fill(stint->inbox);
    while (stint->inbox->first && !stint->is_over) {
        enum subject subject = stint->inbox->first->subject;
        stint->is_over = subject != SUBJECT_ERRANDS && subject != SUBJECT_DISMISS;
        if (!stint->is_over) {
            struct message *message = inbox_take(stint->inbox);
            queue_errands(stint, message);
            free(message);
        }
    }
}

static bool is_wanted(const struct unit_thread *runner)
{
    return runner->epoch == runner->stint->epoch && !runner->stint->is_over;
}

static bool on_nodes(struct unit_runner *base, uint64_t nodes)
{
    const struct unit_thread *runner = (const struct unit_thread *)base;
    if (is_wanted(runner))
        runner->stint->nodes += nodes;
    if (runner->is_main)
        exchange(runner->stint);
    return is_wanted(runner);
}

static bool on_solution(struct unit_runner *base, const uint8_t *steps, size_t count)
{
    const struct unit_thread *runner = (const struct unit_thread *)base;
    struct stint *stint = runner->stint;
    lock_acquire(&stint->lock);
    if (is_wanted(runner)) {
        varint_write(&stint->items, ITEM_SOLUTION);
        varint_write_string(&stint->items, steps, count);
    }
    lock_release(&stint->lock);
    return base->all;
}

static bool take_errand(struct unit_thread *runner, struct assignment *assignment)
{
    struct stint *stint = runner->stint;
    lock_acquire(&stint->lock);
    bool has_one = stint->first < stint->end;
    if (has_one)
        *assignment = stint->queue[stint->first++];
    runner->epoch = stint->epoch;
    lock_release(&stint->lock);
    return has_one;
}

static void run_errand(struct unit_thread *runner, const struct assignment *assignment,
                       struct scratch *scratch)
{
    struct stint *stint = runner->stint;
    struct unit_result result = {.index = assignment->index, .state = UNIT_WAITING};
    if (!scratch_reserve(scratch, stint->kernel, assignment->threshold) ||
        !unit_runner_run(&runner->runner, assignment, scratch, &result)) {
        stint->has_failed = true;
        unit_runner_free(&runner->runner);
    }
    lock_acquire(&stint->lock);
    if (is_wanted(runner)) {
        varint_write(&stint->items, ITEM_OUTCOME);
        outcome_write(&stint->items, result, assignment->likely_nodes);
    }
    lock_release(&stint->lock);
}

static void run_errands(void *shared, unsigned worker)
{
    struct stint *stint = shared;
    const struct solver *solver = &stint->batch->solver;
    struct unit_thread runner = {
        unit_runner_for(solver->context, stint->kernel, solver->options.all), stint, worker == 0,
        0};
    runner.runner.on_nodes = on_nodes;
    runner.runner.on_solution = on_solution;
    for (double waited = 0; !stint->is_over;) {
        if (runner.is_main)
            exchange(stint);
        struct assignment assignment;
        if (take_errand(&runner, &assignment)) {
            run_errand(&runner, &assignment, &solver->scratches[worker]);
            waited = 0;
        } else if (!stint->is_over) {
            waited = post_nap(waited);
        }
    }
    unit_runner_free(&runner.runner);
}

static fifteen_status serve_with(void *user, const struct kernel *kernel)
{
    struct stint *stint = user;
    stint->kernel = kernel;
    post_send(0, SUBJECT_JOINED, NULL);
    threads_run(stint->batch->solver.context->threads, run_errands, stint);
    return FIFTEEN_OK;
}

fifteen_status stint_serve(struct batch *batch, struct inbox *inbox)
{
    fifteen_context *context = batch->solver.context;
    struct stint stint = {
        .batch = batch, .inbox = inbox, .lock = LOCK_INITIALIZER, .items = {.context = context}};
    fifteen_status status = optimal_use_kernel(&batch->slots->job.optimal, serve_with, &stint);
    memory_free(context, stint.queue);
    memory_free(context, stint.items.bytes);
    return status;
}
