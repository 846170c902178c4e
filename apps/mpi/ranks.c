#include "ranks.h"

#include "output.h"
#include "solve/spreading.h"

#include <mpi.h>
#include <sched.h>
#include <stdlib.h>

/* The ranks on this host, itself among them, that may run on any of this one's processors. */
static int count_rivals(MPI_Comm host)
{
    int count;
    MPI_Comm_size(host, &count);
#ifdef __linux__
    cpu_set_t mine;
    CPU_ZERO(&mine);
    bool is_known = sched_getaffinity(0, sizeof mine, &mine) == 0;
    cpu_set_t *all = allocated(calloc((size_t)count, sizeof mine));
    MPI_Allgather(&mine, sizeof mine, MPI_BYTE, all, sizeof mine, MPI_BYTE, host);
    for (int i = count; is_known && i-- > 0;) {
        CPU_AND(&all[i], &all[i], &mine);
        count -= CPU_COUNT(&all[i]) == 0;
    }
    free(all);
#endif
    return count;
}

struct seat *ranks_survey(void)
{
    int rank;
    int size;
    MPI_Comm host;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank, MPI_INFO_NULL, &host);
    int threads = (int)cpu_count() / count_rivals(host);
    struct seat seat = {rank, threads > 0 ? threads : 1};
    MPI_Bcast(&seat.host, 1, MPI_INT, 0, host);
    MPI_Comm_free(&host);

    struct seat *seats = rank == 0 ? allocated(calloc((size_t)size, sizeof seat)) : NULL;
    MPI_Gather(&seat, 2, MPI_INT, seats, 2, MPI_INT, 0, MPI_COMM_WORLD);
    return seats;
}
