/* A rank's part in a search of rank 0's. */
#ifndef FIFTEEN_MPI_STINT_H
#define FIFTEEN_MPI_STINT_H

#include "inbox.h"

/* Joins the search of the batch's one board, whose tables are open, and runs errands on all threads
 * until a message about something else comes. Returns a bare status. */
fifteen_status stint_serve(struct batch *batch, struct inbox *inbox);

#endif
