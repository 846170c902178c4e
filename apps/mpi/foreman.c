#include "foreman.h"

#include "lending.h"
#include "sharing.h"

#include <signal.h>
#include <stdlib.h>

/* mpirun kills the ranks a second after it has signalled them, and one may be dead already. */
static const double seconds_to_recall = 0.3;

struct foreman {
    struct cluster *cluster;
    struct app *app;
    struct batch batch;
    struct lending lending;
    struct sharing sharing;
    bool has_recalled;
};

static void hear(struct foreman *foreman, const struct message *message)
{
    struct peer *peer = &foreman->cluster->peers[message->rank];
    switch (message->subject) {
    case SUBJECT_REPORT:
        sharing_hear_report(&foreman->sharing, peer, message);
        return;
    case SUBJECT_STANDING:
        lending_hear_standing(&foreman->lending, message);
        return;
    case SUBJECT_INTERRUPT:
        if (!app_stopping())
            raise(SIGINT);
        return;
    case SUBJECT_RESULTS:
        lending_hear_results(&foreman->lending, peer, message);
        break;
    case SUBJECT_FAILURE:
        cluster_hear_failure(peer, message);
        peer->is_invited = false;
        break;
    default:
        peer->is_invited = false;
    }
    cluster_hear_answer(foreman->cluster, peer);
}

static void recall(struct foreman *foreman)
{
    for (size_t rank = 1; rank < foreman->cluster->size && !foreman->has_recalled; rank++)
        post_send((int)rank, SUBJECT_RECALL, NULL);
    foreman->has_recalled = true;
}

static void attend(struct foreman *foreman)
{
    for (struct message *message; (message = post_receive()); free(message))
        hear(foreman, message);
    if (app_stopping())
        recall(foreman);
    else if (!foreman->sharing.is_on && foreman->lending.next > foreman->lending.turn)
        lending_deal(&foreman->lending);
}

static bool should_stop(void *user)
{
    if (post_is_mine())
        attend(user);
    return app_stopping();
}

static void on_progress(void *user, const fifteen_progress *progress)
{
    const fifteen_limits *limits = &((struct foreman *)user)->app->limits;
    limits->on_progress(limits->user, progress);
}

/* While the board whose turn it is is away, rank 0 works on later ones. */
static void await_turn(struct foreman *foreman)
{
    struct lending *lending = &foreman->lending;
    struct checkpoint *checkpoint = &foreman->batch.checkpoint;
    double waited = 0;
    for (attend(foreman); !lending_has_turn(lending) && !app_stopping(); attend(foreman)) {
        if (lending_work(lending)) {
            waited = 0;
        } else {
            output_flush();
            waited = post_nap(waited);
        }
        if (checkpoint_is_due(checkpoint))
            checkpoint_save_on_the_way(checkpoint);
    }
}

static bool has_parcels_out(const struct cluster *cluster)
{
    for (size_t rank = 1; rank < cluster->size; rank++)
        if (cluster->peers[rank].parcels > 0)
            return true;
    return false;
}

/* Once the run is stopping, what does not come back soon is given up. */
static void call_in_parcels(struct foreman *foreman)
{
    double since = app_seconds(foreman->app);
    for (double waited = 0;
         attend(foreman), has_parcels_out(foreman->cluster) &&
                              app_seconds(foreman->app) < since + seconds_to_recall;)
        waited = post_nap(waited);
    lending_give_up(&foreman->lending);
}

static fifteen_status solve_in_turn(struct foreman *foreman, size_t index)
{
    struct batch *batch = &foreman->batch;
    lending_begin_turn(&foreman->lending, index);
    await_turn(foreman);
    if (app_stopping())
        call_in_parcels(foreman);
    fifteen_status status = batch_start_board(batch, index);
    if (status != FIFTEEN_OK)
        return status;
    struct job *job = &batch_slot(batch, index)->job;
    if (job_can_be_shared(job, &batch->solver))
        sharing_offer(&foreman->sharing, job);
    status = batch_finish_board(batch, index);
    foreman->sharing.is_on = false;
    return status;
}

static fifteen_status give_results(struct foreman *foreman, fifteen_result_function on_result,
                                   void *user)
{
    struct batch *batch = &foreman->batch;
    for (size_t index = 0; index < batch->count; index++) {
        struct slot *slot = batch_slot(batch, index);
        fifteen_status status = solve_in_turn(foreman, index);
        if (!on_result(user, index, status, slot->job.solution) || status == FIFTEEN_CANCELLED) {
            call_in_parcels(foreman);
            return FIFTEEN_CANCELLED;
        }
        slot_free(slot);
    }
    return FIFTEEN_OK;
}

fifteen_status foreman_solve(struct cluster *cluster, struct app *app, const fifteen_task *tasks,
                             size_t count, const fifteen_solve_options *options,
                             fifteen_result_function on_result, void *user)
{
    if (cluster->size == 1)
        return fifteen_solve_batch(tasks, count, options, &app->limits, on_result, user);
    cluster_start(cluster, app->context,
                  (unsigned)arguments_count(app->arguments, &option_threads, 0, MAX_THREADS, 0));
    struct foreman foreman = {.cluster = cluster, .app = app};
    foreman.sharing = (struct sharing){.cluster = cluster, .batch = &foreman.batch};
    fifteen_limits limits = app->limits;
    limits.on_progress = on_progress;
    limits.should_stop = should_stop;
    limits.user = &foreman;
    fifteen_status status = batch_start(&foreman.batch, tasks, count, options, &limits);
    if (status == FIFTEEN_OK) {
        lending_start(&foreman.lending, cluster, &foreman.batch);
        status = give_results(&foreman, on_result, user);
        fifteen_status saving = checkpoint_save(&foreman.batch.checkpoint);
        status = saving == FIFTEEN_OK ? status : saving;
        lending_free(&foreman.lending);
    }
    batch_free(&foreman.batch);
    return status;
}
