/* What rank 0 knows of the others. */
#ifndef FIFTEEN_MPI_CLUSTER_H
#define FIFTEEN_MPI_CLUSTER_H

#include "order.h"
#include "ranks.h"

/* A set of tables, for one shape of board and one home of the blank. */
struct gear {
    char name[TABLES_NAME_SIZE];
    uint32_t shape[3];
};

struct peer {
    int rank;
    int host;
    unsigned threads;
    struct gear gear; /* That it was last asked to use, */
    bool has_failed;  /* and could not. */
    int first_loader; /* On a host's lowest rank: the one there that is getting new tables, or 0. */
    unsigned parcels; /* That it has not sent back. */

    uint64_t search; /* The last one that it was invited to, or 0 if it has left that. */
    bool is_invited; /* It has yet to answer. */
    uint64_t epoch;
    size_t errands;
    uint64_t load; /* Their likely nodes. */
};

struct cluster {
    struct peer *peers; /* By rank, so the first stands for rank 0 itself. */
    size_t size;
    unsigned threads;     /* Of all the ranks; 0 until they are started. */
    struct stock *stocks; /* The tables that each host is known to have. */
    size_t stock_count;
    uint64_t searches; /* That have been shared so far. */
};

/* Takes over the seats. */
void cluster_open(struct cluster *cluster, struct seat *seats, size_t size);
/* Gives each rank this many threads, or for 0 its share. Does nothing the second time. */
void cluster_start(struct cluster *cluster, fifteen_context *context, unsigned threads);
/* Tells the ranks to quit, and waits until they have. */
void cluster_close(struct cluster *cluster);

/* A search under an effort must repeat, and so keeps to one thread. */
static inline bool job_can_be_shared(const struct job *job, const struct solver *solver)
{
    return job->approach == APPROACH_PROVE && solver->options.effort == 0;
}

/* The tables that rank 0 would search this board with now. */
struct gear gear_of(const struct job *job);
bool gear_equal(const struct gear *a, const struct gear *b);

/* Whether the rank may be asked to use these tables now. If so, it must be. Where a host may not
 * have them, one rank there goes first, so that the rest can read what it has stored. */
bool cluster_may_equip(struct cluster *cluster, struct peer *peer, const struct gear *gear);

/* The rank has answered, and so has its tables or has failed to get them. */
void cluster_hear_answer(struct cluster *cluster, struct peer *peer);
void cluster_hear_failure(struct peer *peer, const struct message *message);

#endif
