#include "sharing.h"

#include "errands.h"

#include <math.h>

enum {
    /* A thread is kept this far ahead, so that it never waits for a message, */
    NODES_AHEAD = 1 << 19,
    /* but with no more than this part of its share of what is left, so that all end together. */
    PARTS_OF_A_SHARE = 4,
    /* After an errand so long, a short wait is better than another that cannot be taken back. */
    LONG_ERRAND_NODES = 1 << 26,
    NODES_TO_START_ONE = 1 << 10,
};

static bool wants_more(const struct peer *peer, double nodes_ahead)
{
    double load = (double)(peer->load + peer->errands * NODES_TO_START_ONE) / peer->threads;
    return peer->errands < peer->threads || load < nodes_ahead ||
           (peer->errands < 2 * (size_t)peer->threads && load < LONG_ERRAND_NODES);
}

static void deal(struct sharing *sharing, struct peer *peer, double nodes_ahead)
{
    struct text body = {.context = sharing->batch->solver.context};
    struct assignment assignment;
    while (wants_more(peer, nodes_ahead) && iteration_take(sharing->iteration, &assignment)) {
        if (body.length == 0)
            varint_write(&body, peer->epoch);
        errand_write(&body, &assignment);
        peer->errands++;
        peer->load += assignment.likely_nodes;
    }
    if (body.length > 0 || body.failed)
        post_send(peer->rank, SUBJECT_ERRANDS, &body);
}

static void invite(struct sharing *sharing, struct peer *peer)
{
    if (peer->parcels > 0 || !cluster_may_equip(sharing->cluster, peer, &sharing->gear))
        return;
    struct text body = {.context = sharing->batch->solver.context};
    order_write(&body, sharing->batch, sharing->gear.name, &sharing->batch->in_hand, 1);
    post_send(peer->rank, SUBJECT_INVITE, &body);
    peer->search = sharing->cluster->searches;
    peer->is_invited = true;
}

/* What the ranks send is heard as the search polls its budget. */
static void poll(struct remote_workers *remote, struct iteration *iteration)
{
    struct sharing *sharing = (struct sharing *)remote;
    struct cluster *cluster = sharing->cluster;
    const struct job *job = &batch_slot(sharing->batch, sharing->batch->in_hand)->job;
    if (!sharing->is_on || strcmp(sharing->gear.name, job->solution->tables) != 0) {
        sharing->is_on = true;
        sharing->gear = gear_of(job);
        cluster->searches++;
    }
    sharing->iteration = iteration;
    double share = iteration_nodes_left(iteration) / cluster->threads;
    for (struct peer *peer = cluster->peers + 1; peer < cluster->peers + cluster->size; peer++) {
        if (peer->is_invited)
            continue;
        if (peer->search != cluster->searches)
            invite(sharing, peer);
        else if (!peer->has_failed)
            deal(sharing, peer, fmin(NODES_AHEAD, share / PARTS_OF_A_SHARE));
    }
}

static void cancel(struct remote_workers *remote)
{
    struct sharing *sharing = (struct sharing *)remote;
    struct cluster *cluster = sharing->cluster;
    for (struct peer *peer = cluster->peers + 1; peer < cluster->peers + cluster->size; peer++) {
        if (peer->errands == 0)
            continue;
        struct text body = {.context = sharing->batch->solver.context};
        varint_write(&body, ++peer->epoch);
        post_send(peer->rank, SUBJECT_DISMISS, &body);
        peer->errands = peer->load = 0;
    }
}

void sharing_offer(struct sharing *sharing, struct job *job)
{
    const struct cluster *cluster = sharing->cluster;
    sharing->remote =
        (struct remote_workers){cluster->threads - cluster->peers->threads, poll, cancel};
    job->optimal.search.remote = &sharing->remote;
}

void sharing_hear_report(struct sharing *sharing, struct peer *peer, const struct message *message)
{
    struct varint_reader unpacker = varint_reader_of(message->body);
    if (varint_read(&unpacker, UINT64_MAX) != peer->epoch || peer->errands == 0)
        return;
    iteration_add_nodes(sharing->iteration, varint_read(&unpacker, UINT64_MAX));
    while (unpacker.left > 0 && !unpacker.failed) {
        if (varint_read(&unpacker, ITEM_OUTCOME) == ITEM_SOLUTION) {
            struct span steps = varint_read_string(&unpacker, SIZE_MAX);
            if (!unpacker.failed)
                iteration_add_solution(sharing->iteration, steps.bytes, steps.length);
            continue;
        }
        uint64_t likely_nodes;
        struct unit_result result = outcome_read(&unpacker, &likely_nodes);
        if (!unpacker.failed)
            iteration_settle(sharing->iteration, result);
        peer->errands--;
        peer->load -= likely_nodes;
    }
    post_check(&unpacker);
}
