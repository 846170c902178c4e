/* Every rank of a cluster but 0. It works on the boards that the coordinator lends it, or on units
 * of the coordinator's search, and sleeps when it has neither. */
#include "base/context.h"
#include "base/memory.h"
#include "solve/remote/protocol.h"

#include <string.h>

/* How often a board that takes long is sent back for the coordinator's checkpoint, and how often
 * nodes alone are reported. */
static const double seconds_between_snapshots = 5;
static const double seconds_between_reports = 0.02;

/* A message that has been received but not yet acted on. Its bytes follow it. */
struct queued_message {
    struct message message;
    struct queued_message *next;
};

struct cluster_worker {
    struct scheduler_hook hook;
    struct transport *transport;
    fifteen_context *context;
    struct queued_message *queue;
    atomic_bool is_recalled; /* All work is to stop. */
    bool has_passed_on_interrupt;
    struct request request;
    struct scheduler scheduler;
    double next_snapshot;
};

static void pass_on_interrupt(struct cluster_worker *worker)
{
    if (worker->has_passed_on_interrupt || !worker->transport->is_interrupted(worker->transport))
        return;
    protocol_send(worker->transport, 0, TAG_INTERRUPT, NULL);
    worker->has_passed_on_interrupt = true;
}

static void fill_queue(struct cluster_worker *worker)
{
    pass_on_interrupt(worker);
    struct queued_message **end = &worker->queue;
    for (struct message message; worker->transport->receive(worker->transport, &message);) {
        protocol_require(worker->transport,
                         message.rank == 0 && message.tag > TAG_START && message.tag <= TAG_QUIT);
        if (message.tag == TAG_RECALL || message.tag == TAG_QUIT)
            worker->is_recalled = true;
        while (*end)
            end = &(*end)->next;
        *end = protocol_allocated(
            worker->transport, memory_allocate(worker->context, 1, sizeof **end + message.length));
        if (message.length > 0)
            message.bytes = memcpy(*end + 1, message.bytes, message.length);
        (*end)->message = message;
    }
}

/* For memory_free(). There must be one. */
static struct queued_message *take_message(struct cluster_worker *worker)
{
    struct queued_message *first = worker->queue;
    worker->queue = first->next;
    return first;
}

static void send_failure(const struct cluster_worker *worker, const char *why)
{
    struct text body = {.context = worker->context};
    text_append(&body, why, strlen(why));
    protocol_send(worker->transport, 0, TAG_FAILURE, &body);
}

/* This rank's part in a search of the coordinator's. */
struct shared_search {
    struct cluster_worker *worker;
    const struct job *job;
    const struct kernel *kernel;
    double last_report;
    _Atomic uint64_t nodes; /* Not yet reported. */
    atomic_bool is_over;
    atomic_bool has_failed;
    atomic_bool has_illegal_path; /* Only the main thread may abort for it. */

    struct lock lock; /* Guards the rest, though any thread may look at the epoch. */
    _Atomic uint64_t epoch;
    struct assignment *assignments; /* Those from `first` up to `end` are waiting. */
    size_t first;
    size_t end;
    size_t capacity;
    struct text items; /* Of the next report. */
};

struct search_thread {
    struct unit_runner runner;
    struct shared_search *search;
    bool is_main;   /* It alone deals with messages. */
    uint64_t epoch; /* Of its assignment. */
};

static void queue_assignments(struct shared_search *search, const struct message *message)
{
    struct cluster_worker *worker = search->worker;
    struct varint_reader reader = protocol_reader(message);
    uint64_t epoch = varint_read(&reader, UINT64_MAX);
    lock_acquire(&search->lock);
    if (epoch != search->epoch) {
        search->epoch = epoch;
        search->first = search->end;
        search->items.length = 0;
        search->nodes = 0;
    }
    search->end -= search->first;
    if (search->end > 0)
        memmove(search->assignments, search->assignments + search->first,
                search->end * sizeof *search->assignments);
    search->first = 0;
    while (reader.left > 0 && !reader.failed) {
        search->assignments = protocol_allocated(
            worker->transport,
            memory_reserve(worker->context, search->assignments, &search->capacity, search->end + 1,
                           sizeof *search->assignments));
        search->assignments[search->end++] = assignment_read(&reader);
    }
    lock_release(&search->lock);
    protocol_check(worker->transport, &reader);
}

static void send_report(struct shared_search *search)
{
    struct text body = {.context = search->worker->context};
    double now = clock_seconds();
    lock_acquire(&search->lock);
    if (search->items.length > 0 ||
        (search->nodes > 0 && now > search->last_report + seconds_between_reports)) {
        varint_write(&body, search->epoch);
        varint_write(&body, atomic_exchange(&search->nodes, 0));
        if (search->items.length > 0)
            text_append(&body, search->items.bytes, search->items.length);
        search->items.length = 0;
    }
    body.failed |= search->items.failed;
    lock_release(&search->lock);
    if (body.length > 0 || body.failed) {
        protocol_send(search->worker->transport, 0, TAG_REPORT, &body);
        search->last_report = now;
    }
}

/* A message about anything but assignments ends this rank's part in the search. */
static void exchange_messages(struct shared_search *search)
{
    struct cluster_worker *worker = search->worker;
    protocol_require(worker->transport, !search->has_illegal_path);
    if (atomic_exchange(&search->has_failed, false))
        send_failure(worker, "out of memory");
    send_report(search);
    fill_queue(worker);
    while (worker->queue && !search->is_over) {
        search->is_over = worker->queue->message.tag != TAG_ASSIGNMENTS;
        if (!search->is_over) {
            struct queued_message *queued = take_message(worker);
            queue_assignments(search, &queued->message);
            memory_free(worker->context, queued);
        }
    }
}

static bool is_wanted(const struct search_thread *thread)
{
    return thread->epoch == thread->search->epoch && !thread->search->is_over;
}

static bool on_nodes(struct unit_runner *runner, uint64_t nodes)
{
    const struct search_thread *thread = (const struct search_thread *)runner;
    if (is_wanted(thread))
        thread->search->nodes += nodes;
    if (thread->is_main)
        exchange_messages(thread->search);
    return is_wanted(thread);
}

static bool on_solution(struct unit_runner *runner, const uint8_t *steps, size_t count)
{
    const struct search_thread *thread = (const struct search_thread *)runner;
    struct shared_search *search = thread->search;
    fifteen_moves moves = search->kernel->moves_of(search->kernel, steps, count);
    lock_acquire(&search->lock);
    if (is_wanted(thread)) {
        varint_write(&search->items, ITEM_SOLUTION);
        snapshot_write_solution(&search->items, search->job, &moves);
        search->items.failed |= moves.failed;
    }
    lock_release(&search->lock);
    moves_clear(&moves);
    return runner->all;
}

static bool take_assignment(struct search_thread *thread, struct assignment *assignment)
{
    struct shared_search *search = thread->search;
    lock_acquire(&search->lock);
    bool has_one = search->first < search->end;
    if (has_one)
        *assignment = search->assignments[search->first++];
    thread->epoch = search->epoch;
    lock_release(&search->lock);
    return has_one;
}

/* A kernel uses the steps of a path as indices, without checking them. */
static bool is_legal(const struct kernel *kernel, const struct assignment *assignment,
                     const struct scratch *scratch)
{
    for (size_t i = 0; i < assignment->length; i++) {
        uint8_t steps[KERNEL_MAX_STEPS];
        size_t count = kernel_next_steps(kernel, scratch->pages, assignment->path, i,
                                         step_end(assignment->path[i]), steps);
        if (!memchr(steps, assignment->path[i], count))
            return false;
    }
    return true;
}

static void run_assignment(struct search_thread *thread, const struct assignment *assignment,
                           struct scratch *scratch)
{
    struct shared_search *search = thread->search;
    struct unit_result result = {.index = assignment->index, .state = UNIT_WAITING};
    bool has_scratch = scratch_reserve(scratch, search->kernel, assignment->threshold);
    if (has_scratch && !is_legal(search->kernel, assignment, scratch)) {
        search->has_illegal_path = true;
        return;
    }
    if (!has_scratch || !unit_runner_run(&thread->runner, assignment, scratch, &result)) {
        search->has_failed = true;
        unit_runner_free(&thread->runner);
    }
    lock_acquire(&search->lock);
    if (is_wanted(thread)) {
        varint_write(&search->items, ITEM_RESULT);
        unit_result_write(&search->items, result);
    }
    lock_release(&search->lock);
}

static void run_assignments(void *shared, unsigned number)
{
    struct shared_search *search = shared;
    const struct solve_call *call = &search->worker->scheduler.call;
    struct search_thread thread = {
        unit_runner_for(call->context, search->kernel, call->options.all), search, number == 0, 0};
    thread.runner.on_nodes = on_nodes;
    thread.runner.on_solution = on_solution;
    for (double waited = 0; !search->is_over;) {
        if (thread.is_main)
            exchange_messages(search);
        struct assignment assignment;
        if (take_assignment(&thread, &assignment)) {
            run_assignment(&thread, &assignment, &call->scratches[number]);
            waited = 0;
        } else if (!search->is_over) {
            waited = scheduler_nap(waited);
        }
    }
    unit_runner_free(&thread.runner);
}

static fifteen_status join_search(struct cluster_worker *worker)
{
    struct kernel *kernel = optimal_create_kernel(&worker->scheduler.ring->job.optimal);
    if (!kernel)
        return FAIL_NO_MEMORY(worker->context);
    struct shared_search search = {.worker = worker,
                                   .job = &worker->scheduler.ring->job,
                                   .kernel = kernel,
                                   .lock = LOCK_INITIALIZER,
                                   .items = {.context = worker->context}};
    protocol_send(worker->transport, 0, TAG_JOINED, NULL);
    threads_run(worker->context->threads, run_assignments, &search);
    memory_free(worker->context, search.assignments);
    memory_free(worker->context, search.items.bytes);
    kernel_free(kernel);
    return FIFTEEN_OK;
}

/* `job` may be NULL, if the board failed. */
static void write_result(struct text *body, size_t index, const struct job *job,
                         fifteen_status status, double seconds, bool is_complete)
{
    struct text snapshot = {.context = body->context};
    if (job)
        snapshot_write(&snapshot, job, seconds, is_complete);
    struct span bytes = {snapshot.bytes, snapshot.failed ? 0 : snapshot.length};
    board_result_write(body, (struct board_result){index, status, bytes});
    memory_free(body->context, snapshot.bytes);
}

static void attend(struct scheduler_hook *hook)
{
    struct cluster_worker *worker = (struct cluster_worker *)hook;
    const struct scheduler *scheduler = &worker->scheduler;
    fill_queue(worker);
    if (scheduler->current == NO_JOB || clock_seconds() < worker->next_snapshot)
        return;
    struct text body = {.context = worker->context};
    write_result(&body, worker->request.indices[scheduler->current],
                 &scheduler_at(scheduler, scheduler->current)->job, FIFTEEN_OK,
                 budget_elapsed(&scheduler->call.budget), false);
    protocol_send(worker->transport, 0, TAG_SNAPSHOT, &body);
    worker->next_snapshot = clock_seconds() + seconds_between_snapshots;
}

static bool is_recalled(void *user)
{
    return ((struct cluster_worker *)user)->is_recalled;
}

/* Starts every board of the request, with the tables that it names. Sets the error. */
static fifteen_status start_boards(struct cluster_worker *worker)
{
    struct request *request = &worker->request;
    struct scheduler *scheduler = &worker->scheduler;
    request->limits.should_stop = is_recalled;
    request->limits.user = worker;
    fifteen_status status = scheduler_start(scheduler, request->tasks, request->count,
                                            &request->options, &request->limits, &worker->hook);
    struct budget untimed = scheduler->call.budget;
    budget_restart(&untimed, 0, 0);
    for (size_t i = 0; i < request->count && status == FIFTEEN_OK; i++) {
        status = scheduler_start_job(scheduler, i, request->snapshots[i]);
        struct optimal *optimal = &scheduler_at(scheduler, i)->job.optimal;
        if (status == FIFTEEN_OK && *request->tables)
            status =
                budget_set_error(&untimed, optimal_pin_tables(optimal, request->tables, &untimed));
    }
    return status;
}

/* A board that stops for want of tables gets them, and goes on with all threads. */
static void try_boards(struct cluster_worker *worker)
{
    struct scheduler *scheduler = &worker->scheduler;
    struct solve_call *call = &scheduler->call;
    for (size_t i = 0; i < scheduler->count; i++) {
        struct scheduled_job *each = scheduler_at(scheduler, i);
        if (each->holder == HELD_BY_NOBODY)
            scheduler_sweep(scheduler);
        each->holder = HELD_HERE;
        uint64_t nodes = each->job.solution->nodes;
        if (!*worker->request.tables && nodes < scheduler_try_nodes(scheduler))
            job_try(&each->job, call,
                    (struct optimal_run){.budget = &call->budget,
                                         .threads = call->context->threads,
                                         .scratches = call->scratches,
                                         .max_nodes = scheduler_try_nodes(scheduler) - nodes,
                                         .boards_to_come = worker->request.boards_to_come});
    }
}

static void work_on_boards(struct cluster_worker *worker, fifteen_status started)
{
    struct scheduler *scheduler = &worker->scheduler;
    bool is_try = worker->request.work == AHEAD_TRY;
    if (started == FIFTEEN_OK && is_try)
        try_boards(worker);
    struct text body = {.context = worker->context};
    worker->next_snapshot = clock_seconds() + seconds_between_snapshots;
    for (size_t i = 0; i < worker->request.count; i++) {
        size_t index = worker->request.indices[i];
        fifteen_status status =
            started == FIFTEEN_OK && !is_try ? scheduler_finish_job(scheduler, i) : started;
        const struct job *job = started == FIFTEEN_OK ? &scheduler_at(scheduler, i)->job : NULL;
        if (job && job->solution)
            write_result(&body, index, job, status, job->solution->seconds,
                         is_try ? job->optimal.is_finished : job_is_complete(job, status));
        else
            write_result(&body, index, NULL, status, 0, false);
    }
    protocol_send(worker->transport, 0, TAG_RESULTS, &body);
}

static void serve_request(struct cluster_worker *worker, const struct message *message)
{
    request_read(&worker->request, worker->transport, worker->context, message);
    fifteen_status status = start_boards(worker);
    if (status == FIFTEEN_OK && message->tag == TAG_INVITE)
        status = join_search(worker);
    if (status != FIFTEEN_OK)
        send_failure(worker, fifteen_context_error(worker->context));
    if (message->tag == TAG_BOARDS)
        work_on_boards(worker, status);
    scheduler_free(&worker->scheduler);
    request_free(&worker->request, worker->context);
}

/* Returns the number of threads to use, or 0 if the coordinator quits without solving anything. */
static unsigned await_start(struct cluster_worker *worker)
{
    struct message message;
    for (double waited = 0; !worker->transport->receive(worker->transport, &message);) {
        pass_on_interrupt(worker);
        waited = scheduler_nap(waited);
    }
    if (message.tag == TAG_QUIT)
        return 0;
    struct varint_reader reader = protocol_reader(&message);
    unsigned threads = (unsigned)varint_read(&reader, MAX_THREADS);
    protocol_require(worker->transport,
                     message.tag == TAG_START && threads > 0 && varint_reader_is_done(&reader));
    return threads;
}

void cluster_serve(struct transport *transport)
{
    struct cluster_worker worker = {.hook = {.run = attend}, .transport = transport};
    unsigned threads = await_start(&worker);
    if (threads > 0)
        worker.context = transport->create_context(transport, threads);
    for (bool quits = threads == 0; !quits;) {
        fill_queue(&worker);
        for (double waited = 0; !worker.queue; fill_queue(&worker))
            waited = scheduler_nap(waited);
        struct queued_message *queued = take_message(&worker);
        if (queued->message.tag == TAG_BOARDS || queued->message.tag == TAG_INVITE)
            serve_request(&worker, &queued->message);
        quits = queued->message.tag == TAG_QUIT;
        memory_free(worker.context, queued);
    }
    protocol_send(transport, 0, TAG_QUIT, NULL);
    fifteen_context_free(worker.context);
}
