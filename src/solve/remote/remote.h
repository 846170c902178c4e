/* Solving on a cluster: all that a program needs besides a way to carry messages.
 *
 * Rank 0 is the coordinator. It runs the one scheduler, lends boards of a batch to the other ranks
 * as they become free, and shares the search of a hard board among them all. The others are
 * workers. All ranks must run the same version. */
#ifndef FIFTEEN_SOLVE_REMOTE_REMOTE_H
#define FIFTEEN_SOLVE_REMOTE_REMOTE_H

#include <fifteen/solve.h>

struct message {
    int rank; /* The other end. */
    int tag;
    const void *bytes;
    size_t length;
};

/* What the program provides. All are called on the thread that called the library, and none may
 * wait. Messages from one rank to another must arrive in the order in which they were sent. */
struct transport {
    /* Copies the bytes. */
    void (*send)(struct transport *transport, struct message message);
    /* False if nothing has come. The bytes last until the next call. */
    bool (*receive)(struct transport *transport, struct message *message);
    /* Ends the whole job, and does not return. */
    void (*abort)(struct transport *transport, const char *why);
    /* Whether this rank has been asked to stop, as by a signal; and asks that of it. */
    bool (*is_interrupted)(struct transport *transport);
    void (*interrupt)(struct transport *transport);
    /* Makes a worker's context. */
    fifteen_context *(*create_context)(struct transport *transport, unsigned threads);
};

/* Boards or units that a rank has been sent and has yet to answer for, the oldest first. */
struct sent_list {
    struct sent_work *items;
    size_t count;
    size_t capacity;
};

/* What the coordinator knows of a rank. Start it zeroed, but for the first two fields. */
struct rank {
    int host; /* The lowest rank on the same machine. */
    unsigned threads;

    uint64_t tables; /* Stands for the set that it was last asked to use; 0 for none. */
    bool has_tables; /* It has loaded that set. */
    bool has_failed; /* It could not load that set. */
    unsigned loans;  /* Groups of boards that it has not sent back. */
    struct sent_list boards;

    uint64_t search; /* The last shared search that it was invited to, or 0 if it has left that. */
    bool is_invited; /* It has yet to answer. */
    uint64_t epoch;  /* Rises when its assignments are voided, so that late results are known. */
    struct sent_list assignments;
    uint64_t load; /* The nodes that those are likely to take. */
};

/* Start it zeroed, but for the first three fields. */
struct cluster {
    struct transport *transport;
    struct rank *ranks;
    size_t size;
    unsigned threads;  /* Of all the ranks; 0 until the workers have been started. */
    uint64_t searches; /* How many have been shared so far. */
};

/* On rank 0: fifteen_solve_batch() on every rank. After it has given FIFTEEN_CANCELLED, the cluster
 * can only be closed. */
fifteen_status cluster_solve_batch(struct cluster *cluster, const fifteen_task *tasks, size_t count,
                                   const fifteen_solve_options *options,
                                   const fifteen_limits *limits, fifteen_result_function on_result,
                                   void *user);

/* On rank 0: tells the workers to quit, and waits until they have. */
void cluster_close(struct cluster *cluster);

/* On any other rank: works until the cluster is closed. */
void cluster_serve(struct transport *transport);

#endif
