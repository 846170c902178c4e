/* Solving one board of a call: the choice of method, and what to do when a limit is reached. */
#ifndef FIFTEEN_SOLVE_JOB_H
#define FIFTEEN_SOLVE_JOB_H

#include "optimal/optimal.h"
#include "solve/graph_job.h"
#include "solve/solver.h"

enum approach {
    APPROACH_CONSTRUCT, /* Build one solution. */
    APPROACH_PROVE,     /* Search for a shortest one. */
    APPROACH_IMPROVE,   /* Build one, and look for shorter ones. */
    APPROACH_GRAPH,     /* Leave it to the general code. */
};

/* It must stay where it is from start to free. */
struct job {
    enum approach approach;
    struct grid_problem problem;
    fifteen_solution *solution; /* The job's own, until somebody takes it. */
    struct optimal optimal;
    struct graph_job graph;
};

/* Checks the task, and sets the error if it fails. Call job_free() even then. */
fifteen_status job_start(struct job *job, const struct solver *solver, fifteen_task task);
void job_free(struct job *job);

/* Whether job_try() can do anything for it. */
bool job_can_be_tried(const struct job *job, const struct solver *solver);

/* Searches briefly, on this worker's thread alone. Returns the nodes generated. */
uint64_t job_try(struct job *job, const struct solver *solver, unsigned worker);

/* Does the rest, on all threads. Returns what fifteen_solve() does, and sets the error. */
fifteen_status job_finish(struct job *job, struct solver *solver, size_t boards_to_come);

#endif
