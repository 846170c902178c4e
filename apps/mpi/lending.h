/* Spreading a batch: boards are lent to the ranks in parcels, ahead of their turn, as each is free.
 */
#ifndef FIFTEEN_MPI_LENDING_H
#define FIFTEEN_MPI_LENDING_H

#include "cluster.h"

struct lending {
    struct cluster *cluster;
    struct batch *batch;
    size_t turn;     /* The first board whose result has not been given. */
    size_t next;     /* The first that nobody has been given. */
    bool is_held_up; /* That one needs tables that only a board in its turn can bring in. */
    bool *is_lent;   /* For each slot. */
};

void lending_start(struct lending *lending, struct cluster *cluster, struct batch *batch);
void lending_free(struct lending *lending);

void lending_begin_turn(struct lending *lending, size_t index);

/* Whether the board whose turn it is can be finished here now. */
bool lending_has_turn(const struct lending *lending);

/* Gives a parcel to each rank that wants one. */
void lending_deal(struct lending *lending);

/* Does a parcel on rank 0 itself. False if there is none to do. */
bool lending_work(struct lending *lending);

/* Lends no more, and will not listen to what still comes back. */
void lending_give_up(struct lending *lending);

void lending_hear_standing(struct lending *lending, const struct message *message);
void lending_hear_results(struct lending *lending, struct peer *peer,
                          const struct message *message);

#endif
