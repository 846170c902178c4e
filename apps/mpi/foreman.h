/* Rank 0's solving. It searches like the others, and deals with them whenever it polls its limits.
 */
#ifndef FIFTEEN_MPI_FOREMAN_H
#define FIFTEEN_MPI_FOREMAN_H

#include "app.h"
#include "cluster.h"

/* fifteen_solve_batch(), under the app's limits and on every rank. */
fifteen_status foreman_solve(struct cluster *cluster, struct app *app, const fifteen_task *tasks,
                             size_t count, const fifteen_solve_options *options,
                             fifteen_result_function on_result, void *user);

#endif
