/* Where the ranks are, and how they share their hosts' processors. */
#ifndef FIFTEEN_MPI_RANKS_H
#define FIFTEEN_MPI_RANKS_H

struct seat {
    int host;    /* Known by its lowest rank. */
    int threads; /* Its share of the processors that it may run on. */
};

/* Every rank must call this. Rank 0 gets all their seats, for free(); the others get NULL. */
struct seat *ranks_survey(void);

#endif
