/* A call's checkpoint: how each of its boards stands, in memory and now and then in a file. */
#ifndef FIFTEEN_SOLVE_CHECKPOINT_CHECKPOINT_H
#define FIFTEEN_SOLVE_CHECKPOINT_CHECKPOINT_H

#include "solve/checkpoint/format.h"
#include "solve/checkpoint/standing.h"
#include "solve/solver.h"

/* Start one zeroed. If the call has no checkpoint it stays so, and then does nothing. */
struct checkpoint {
    fifteen_context *context;
    const char *path;
    uint64_t terms[TERMS];
    struct span *standings; /* One for each board, empty until it has been worked on. */
    double opened;
    double next_save;
    bool has_changed;
    bool has_failed; /* The last try at saving did. */
};

/* Reads the file that the options name, or makes it. One that does not serve these tasks gives
 * FIFTEEN_BAD_INPUT, and is not touched. Sets the error. Call checkpoint_free() even then. */
fifteen_status checkpoint_open(struct checkpoint *checkpoint, const struct solver *solver,
                               const fifteen_task *tasks, size_t count);
void checkpoint_free(struct checkpoint *checkpoint);

/* A board's standing, which was checked against it; or an empty span. */
struct span checkpoint_find(const struct checkpoint *checkpoint, size_t index);

/* If memory runs out in either of these, the board's earlier standing stays, and is still true. */
bool checkpoint_keep(struct checkpoint *checkpoint, size_t index, struct span standing);
void checkpoint_note(struct checkpoint *checkpoint, size_t index, struct standing standing);

bool checkpoint_is_due(const struct checkpoint *checkpoint);

/* A failure is no reason to end a long search, so it is only a note. */
void checkpoint_save_on_the_way(struct checkpoint *checkpoint);

/* Saves what has changed, or sets the error. */
fifteen_status checkpoint_save(struct checkpoint *checkpoint);

#endif
