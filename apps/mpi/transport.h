/* Carries a cluster's messages over MPI, and finds out where its ranks are. */
#ifndef FIFTEEN_MPI_TRANSPORT_H
#define FIFTEEN_MPI_TRANSPORT_H

#include "solve/remote/remote.h"

/* These are a struct transport's `send` and `receive`. Neither waits: MPI's own waiting spins, on a
 * core that a search could use. */
void transport_send(struct transport *transport, struct message message);
bool transport_receive(struct transport *transport, struct message *message);

/* Waits until all that was sent has gone. */
void transport_flush(void);

/* Every rank must call this, with the number of processors that it may use. Rank 0 gets each rank's
 * host and share of them, for free(); the others get NULL. */
struct rank *transport_find_ranks(unsigned processors);

#endif
