/* Boards, with the options and limits for them, as one rank sends them to another. */
#ifndef FIFTEEN_MPI_ORDER_H
#define FIFTEEN_MPI_ORDER_H

#include "post.h"

/* How a parcel's boards are to be worked on. */
enum labour {
    LABOUR_TRY,   /* Briefly, a board to a thread. What is left of each will be shared by all. */
    LABOUR_SOLVE, /* To the end, on all the rank's threads. */
};

/* With `tables`, the boards must be searched with those. Each goes with its standing, if any. */
void order_write(struct text *body, const struct batch *batch, const char *tables,
                 const size_t *indices, size_t count);

/* An order as it is read. It points into the message, and must stay where it is. */
struct order {
    fifteen_solve_options options;
    fifteen_limits limits;
    char tables[TABLES_NAME_SIZE];
    size_t count;
    size_t *indices; /* In rank 0's batch. */
    fifteen_task *tasks;
    struct span *standings;
};

/* Reads the rest of a message. Dies if it cannot. */
void order_read(struct order *order, fifteen_context *context, struct varint_reader *unpacker);
void order_free(struct order *order);

/* Gives each of these started boards its try, on all threads. NULL stands for the first few. */
void try_boards(const struct batch *batch, const size_t *indices, size_t count);

#endif
