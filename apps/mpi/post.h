/* Messages between the ranks. Only the main thread may use these, and none of them waits: MPI's own
 * waiting spins, on a core that a search could use. */
#ifndef FIFTEEN_MPI_POST_H
#define FIFTEEN_MPI_POST_H

#include "solve/spreading.h"

/* Rank 0 runs the command, and speaks with each of the others. */
enum subject {
    SUBJECT_START,    /* From rank 0: how many threads to use. */
    SUBJECT_PARCEL,   /* Boards to try, or one to solve. */
    SUBJECT_INVITE,   /* A board whose search to join. */
    SUBJECT_ERRANDS,  /* Units of that search. */
    SUBJECT_DISMISS,  /* Those are void. */
    SUBJECT_RECALL,   /* Stop, and send back what there is. */
    SUBJECT_QUIT,     /* Answered in kind, as the last message each way. */
    SUBJECT_STANDING, /* To rank 0: how the one board of a parcel stands so far. */
    SUBJECT_RESULTS,  /* Of a parcel. */
    SUBJECT_JOINED,
    SUBJECT_REPORT,    /* On errands. */
    SUBJECT_FAILURE,   /* Why the rank cannot do as it was last asked. */
    SUBJECT_INTERRUPT, /* It has had a signal. */
};

struct message {
    int rank;
    enum subject subject;
    struct span body;
    struct message *next; /* For whoever queues it. */
};

/* Takes over the body, which may be NULL, and leaves it empty. */
void post_send(int rank, enum subject subject, struct text *body);

/* The next message from any rank, for free(); or NULL. */
struct message *post_receive(void);

/* Whether all that was sent has gone. */
bool post_is_sent(void);

/* Whether this thread may use the post. */
bool post_is_mine(void);

/* Sleeps briefly, in a wait that has lasted `waited` seconds. Returns the new total. */
double post_nap(double waited);

/* Dies unless all of a message was read, and without a fault. */
void post_check(const struct varint_reader *unpacker);

#endif
