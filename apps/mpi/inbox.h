/* What a rank other than 0 has heard and not yet acted on. For the main thread. */
#ifndef FIFTEEN_MPI_INBOX_H
#define FIFTEEN_MPI_INBOX_H

#include "post.h"

#include <stdatomic.h>

/* Start one zeroed. */
struct inbox {
    struct message *first;
    atomic_bool is_recalled; /* All work is to stop. Any thread may look. */
    bool has_passed_on_signal;
};

/* Takes in what has come, and tells rank 0 of a signal. */
void inbox_fill(struct inbox *inbox);

/* The first message, for free(); there must be one. */
struct message *inbox_take(struct inbox *inbox);

#endif
