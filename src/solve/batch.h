/* The boards of one call, each of which may be worked on before its turn, or in an earlier run. */
#ifndef FIFTEEN_SOLVE_BATCH_H
#define FIFTEEN_SOLVE_BATCH_H

#include "solve/checkpoint/checkpoint.h"
#include "solve/job.h"

/* One that has a solution object has been started. */
struct slot {
    struct job job;
    double earlier_seconds; /* Of other runs, which a time limit does not count. */
    bool is_resumed;        /* It took up a standing. */
    bool is_settled;        /* Nothing is left to do but to give the solution, with */
    fifteen_status status;  /* this bare status. */
};

/* It must stay where it is from start to free. */
struct batch {
    struct solver solver;
    const fifteen_task *tasks;
    size_t count;
    struct slot *slots; /* A ring. */
    size_t slot_count;
    struct checkpoint checkpoint;
    fifteen_limits callers_limits; /* The solver's pass through the batch on their way to these. */
    size_t in_hand;                /* The board that batch_finish_board() is on, or SIZE_MAX. */
};

/* These three set the error. Call batch_free() even after a failure. */
fifteen_status batch_start(struct batch *batch, const fifteen_task *tasks, size_t count,
                           const fifteen_solve_options *options, const fifteen_limits *limits);
/* Starts its job where the checkpoint has it, unless it has been started. */
fifteen_status batch_start_board(struct batch *batch, size_t index);
/* Does what is left of a started board, and returns what fifteen_solve() does. */
fifteen_status batch_finish_board(struct batch *batch, size_t index);

void batch_free(struct batch *batch);

static inline struct slot *batch_slot(const struct batch *batch, size_t index)
{
    return &batch->slots[index % batch->slot_count];
}

/* Whether job_try() should have it. */
bool slot_can_be_tried(const struct slot *slot, const struct solver *solver);

/* Whether a later run would have nothing to add to what batch_finish_board() gave. */
bool slot_is_finished(const struct slot *slot, fifteen_status status);

struct standing slot_standing(struct slot *slot, double seconds, bool is_finished);

/* Takes up a standing, if the slot is just started. Returns a bare status; after a failure the slot
 * must be freed. */
fifteen_status slot_resume(struct slot *slot, struct span standing);

/* Frees it, and leaves it ready for another board. */
void slot_free(struct slot *slot);

#endif
