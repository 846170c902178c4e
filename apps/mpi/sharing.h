/* Sharing one board's search: the other ranks take its units from the queue that the threads do. */
#ifndef FIFTEEN_MPI_SHARING_H
#define FIFTEEN_MPI_SHARING_H

#include "cluster.h"

struct sharing {
    struct remote_workers remote;
    struct cluster *cluster;
    const struct batch *batch;
    bool is_on;                  /* The board in hand has wanted the ranks. */
    struct gear gear;            /* With these tables. */
    struct iteration *iteration; /* Valid while any rank has errands. */
};

/* Lets the search of this board, which is about to be finished, call on the ranks. */
void sharing_offer(struct sharing *sharing, struct job *job);

void sharing_hear_report(struct sharing *sharing, struct peer *peer, const struct message *message);

#endif
