/* The two ways to take a census. Each says how many bytes it needs, which may be infinite, and
 * fails with a bare status. */
#ifndef FIFTEEN_BFS_CENSUS_METHODS_H
#define FIFTEEN_BFS_CENSUS_METHODS_H

#include "bfs/census/canvass.h"

/* On all threads, with a bit for each board, or two unless the graph is bipartite. */
double census_dense_bytes(const struct canvass *canvass);
fifteen_status census_dense_count(struct canvass *canvass);

/* On one, with a list of the boards: for cycles, trees and others on which few can be reached. */
double census_sparse_bytes(const struct canvass *canvass);
fifteen_status census_sparse_count(struct canvass *canvass);

#endif
