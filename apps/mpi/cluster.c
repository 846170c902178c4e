#include "cluster.h"

#include "app.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct stock {
    int host;
    struct gear gear;
};

void cluster_open(struct cluster *cluster, struct seat *seats, size_t size)
{
    *cluster =
        (struct cluster){.peers = allocated(calloc(size, sizeof(struct peer))), .size = size};
    for (size_t rank = 0; rank < size; rank++)
        cluster->peers[rank] = (struct peer){
            .rank = (int)rank, .host = seats[rank].host, .threads = (unsigned)seats[rank].threads};
    free(seats);
}

void cluster_start(struct cluster *cluster, fifteen_context *context, unsigned threads)
{
    if (cluster->threads > 0)
        return;
    cluster->threads = cluster->peers->threads = context->threads;
    for (struct peer *peer = cluster->peers + 1; peer < cluster->peers + cluster->size; peer++) {
        if (threads > 0)
            peer->threads = threads;
        cluster->threads += peer->threads;
        struct text body = {.context = context};
        varint_write(&body, peer->threads);
        post_send(peer->rank, SUBJECT_START, &body);
    }
}

void cluster_close(struct cluster *cluster)
{
    for (size_t rank = 1; rank < cluster->size; rank++)
        post_send((int)rank, SUBJECT_QUIT, NULL);
    double waited = 0;
    for (size_t left = cluster->size - 1; left > 0 || !post_is_sent();) {
        struct message *message = post_receive();
        if (message)
            left -= message->subject == SUBJECT_QUIT;
        else
            waited = post_nap(waited);
        free(message);
    }
    free(cluster->peers);
    free(cluster->stocks);
}

struct gear gear_of(const struct job *job)
{
    const struct grid_problem *canonical = &job->optimal.canonical;
    struct gear gear = {
        .shape = {canonical->grid.width, canonical->grid.height, canonical->blank_home}};
    snprintf(gear.name, sizeof gear.name, "%s", optimal_tables_name(&job->optimal));
    return gear;
}

bool gear_equal(const struct gear *a, const struct gear *b)
{
    return strcmp(a->name, b->name) == 0 && memcmp(a->shape, b->shape, sizeof a->shape) == 0;
}

/* Rank 0 has always got the tables first. */
static bool is_in_stock(const struct cluster *cluster, int host, const struct gear *gear)
{
    for (size_t i = 0; i < cluster->stock_count; i++)
        if (cluster->stocks[i].host == host && gear_equal(&cluster->stocks[i].gear, gear))
            return true;
    return host == 0 || strcmp(gear->name, "none") == 0;
}

bool cluster_may_equip(struct cluster *cluster, struct peer *peer, const struct gear *gear)
{
    if (gear_equal(&peer->gear, gear))
        return !peer->has_failed;
    if (peer->parcels > 0 || peer->is_invited)
        return false;
    struct peer *host = &cluster->peers[peer->host];
    if (!is_in_stock(cluster, peer->host, gear)) {
        if (host->first_loader)
            return false;
        host->first_loader = peer->rank;
    }
    peer->gear = *gear;
    peer->has_failed = false;
    return true;
}

void cluster_hear_answer(struct cluster *cluster, struct peer *peer)
{
    struct peer *host = &cluster->peers[peer->host];
    if (host->first_loader != peer->rank)
        return;
    host->first_loader = 0;
    if (peer->has_failed)
        return;
    cluster->stocks =
        allocated(reallocarray(cluster->stocks, cluster->stock_count + 1, sizeof(struct stock)));
    cluster->stocks[cluster->stock_count++] = (struct stock){peer->host, peer->gear};
}

void cluster_hear_failure(struct peer *peer, const struct message *message)
{
    if (!peer->has_failed && !app_stopping())
        complain("going on without rank %d: %.*s", peer->rank, (int)message->body.length,
                 (const char *)message->body.bytes);
    peer->has_failed = true;
}
