/* Solving one board that is not a flat grid with one blank and distinct tiles. */
#ifndef FIFTEEN_SOLVE_GRAPH_JOB_H
#define FIFTEEN_SOLVE_GRAPH_JOB_H

#include "model/graph_problem.h"
#include "model/solution.h"
#include "solve/solver.h"

/* Start one zeroed. */
struct graph_job {
    const fifteen_board *board;
    fifteen_board *default_goal;
    struct graph_problem problem;
};

/* Whether the board is one for this job. */
fifteen_status graph_job_takes(const fifteen_board *board, bool *takes);

/* Checks the task, which must outlive the job, and sets the error if it fails. Call
 * graph_job_free() even then. */
fifteen_status graph_job_start(struct graph_job *job, const struct solver *solver,
                               fifteen_task task);
void graph_job_free(struct graph_job *job);

/* Does the work, on all threads, and returns a status that is bare unless it is
 * FIFTEEN_UNSUPPORTED. But for that and FIFTEEN_NO_MEMORY, the solution then has moves and a bound.
 */
fifteen_status graph_job_finish(const struct graph_job *job, struct solver *solver,
                                size_t boards_to_come, fifteen_solution *solution);

#endif
