#include "worker.h"

#include "app.h"
#include "order.h"
#include "stint.h"

#include <stdlib.h>

static const double standing_seconds = 5;

struct worker {
    struct app app; /* Only its context, whose notes are muted. */
    struct inbox inbox;
    struct order order;
    struct batch batch;
    double next_standing;
};

static bool should_stop(void *user)
{
    struct worker *worker = user;
    if (post_is_mine())
        inbox_fill(&worker->inbox);
    return worker->inbox.is_recalled;
}

/* With no standing if the board has no solution object: rank 0 will then meet the fault itself. */
static void write_result(struct text *body, const struct worker *worker, size_t index,
                         fifteen_status status, struct standing standing)
{
    struct text packed = {.context = body->context};
    if (standing.solution)
        standing_write(&packed, standing);
    varint_write(body, worker->order.indices[index]);
    varint_write(body, status);
    varint_write_string(body, packed.bytes, packed.failed ? 0 : packed.length);
    memory_free(body->context, packed.bytes);
}

/* So that rank 0's checkpoint keeps up with a board that takes long. */
static void on_progress(void *user, const fifteen_progress *progress)
{
    struct worker *worker = user;
    if (worker->batch.in_hand == SIZE_MAX || clock_seconds() < worker->next_standing)
        return;
    struct slot *slot = worker->batch.slots;
    struct text body = {.context = worker->app.context};
    write_result(&body, worker, 0, FIFTEEN_OK,
                 slot_standing(slot, slot->earlier_seconds + progress->seconds, false));
    post_send(0, SUBJECT_STANDING, &body);
    worker->next_standing = clock_seconds() + standing_seconds;
}

/* Starts every board of the order. Sets the error. */
static fifteen_status start_batch(struct worker *worker, enum labour labour)
{
    struct order *order = &worker->order;
    struct batch *batch = &worker->batch;
    order->limits.on_progress = on_progress;
    order->limits.should_stop = should_stop;
    order->limits.user = worker;
    fifteen_status status =
        batch_start(batch, order->tasks, order->count, &order->options, &order->limits);
    struct budget untimed = batch->solver.budget;
    budget_restart(&untimed, 0, 0);
    for (size_t i = 0; i < order->count && status == FIFTEEN_OK; i++) {
        status = batch_start_board(batch, i);
        struct slot *slot = batch_slot(batch, i);
        if (status == FIFTEEN_OK && order->standings[i].length > 0)
            status = budget_set_error(&untimed, slot_resume(slot, order->standings[i]));
        if (status == FIFTEEN_OK && labour == LABOUR_TRY)
            status = budget_set_error(&untimed, optimal_equip(&slot->job.optimal, &untimed));
    }
    return status;
}

static void report_failure(const struct worker *worker)
{
    struct text body = {.context = worker->app.context};
    text_printf(&body, "%s", fifteen_context_error(worker->app.context));
    post_send(0, SUBJECT_FAILURE, &body);
}

static void work_on_parcel(struct worker *worker, enum labour labour)
{
    struct batch *batch = &worker->batch;
    fifteen_status started = start_batch(worker, labour);
    if (started != FIFTEEN_OK)
        report_failure(worker);
    else if (labour == LABOUR_TRY)
        try_boards(batch, NULL, batch->count);

    struct text body = {.context = worker->app.context};
    varint_write(&body, labour);
    worker->next_standing = clock_seconds() + standing_seconds;
    for (size_t i = 0; i < worker->order.count; i++) {
        fifteen_status status = started;
        struct standing standing = {0};
        if (started == FIFTEEN_OK && labour == LABOUR_SOLVE)
            status = batch_finish_board(batch, i);
        struct slot *slot = started == FIFTEEN_OK ? batch_slot(batch, i) : NULL;
        if (slot && slot->job.solution)
            standing = slot_standing(slot, slot->job.solution->seconds,
                                     labour == LABOUR_TRY ? slot->job.optimal.search.finished
                                                          : slot_is_finished(slot, status));
        write_result(&body, worker, i, status, standing);
    }
    post_send(0, SUBJECT_RESULTS, &body);
}

static void join_search(struct worker *worker)
{
    struct batch *batch = &worker->batch;
    fifteen_status status = start_batch(worker, LABOUR_TRY);
    if (status == FIFTEEN_OK)
        status = budget_set_error(&batch->solver.budget, stint_serve(batch, &worker->inbox));
    if (status != FIFTEEN_OK)
        report_failure(worker);
}

static void obey(struct worker *worker, const struct message *message)
{
    struct varint_reader unpacker = varint_reader_of(message->body);
    if (message->subject == SUBJECT_START) {
        unsigned threads = (unsigned)varint_read(&unpacker, MAX_THREADS);
        post_check(&unpacker);
        worker->app.context = app_create_context(&worker->app, threads);
    } else if (message->subject == SUBJECT_PARCEL) {
        enum labour labour = (enum labour)varint_read(&unpacker, LABOUR_SOLVE);
        order_read(&worker->order, worker->app.context, &unpacker);
        work_on_parcel(worker, labour);
    } else if (message->subject == SUBJECT_INVITE) {
        order_read(&worker->order, worker->app.context, &unpacker);
        join_search(worker);
    }
    if (message->subject == SUBJECT_PARCEL || message->subject == SUBJECT_INVITE) {
        batch_free(&worker->batch);
        order_free(&worker->order);
    }
}

void worker_serve(void)
{
    struct worker worker = {.app.muted = true};
    for (bool quits = false; !quits;) {
        for (double waited = 0; inbox_fill(&worker.inbox), !worker.inbox.first;)
            waited = post_nap(waited);
        struct message *message = inbox_take(&worker.inbox);
        quits = message->subject == SUBJECT_QUIT;
        obey(&worker, message);
        free(message);
    }
    post_send(0, SUBJECT_QUIT, NULL);
    for (double waited = 0; !post_is_sent();)
        waited = post_nap(waited);
    fifteen_context_free(worker.app.context);
}
