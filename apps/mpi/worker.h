/* The life of every rank but 0. It reads no input, and prints nothing. */
#ifndef FIFTEEN_MPI_WORKER_H
#define FIFTEEN_MPI_WORKER_H

/* Does as rank 0 asks, until that quits. */
void worker_serve(void);

#endif
