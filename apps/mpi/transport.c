#include "transport.h"

#include "output.h"

#include <limits.h>
#include <mpi.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* A search polls after every unit, and most units take less time than asking MPI does. */
static const double seconds_between_probes = 100e-6;

struct pending_send {
    MPI_Request request;
    struct pending_send *next;
    char bytes[];
};

static struct pending_send *pending;
static void *received; /* The bytes of the latest message. */
static double next_probe;

static void free_finished_sends(void)
{
    for (struct pending_send **link = &pending; *link;) {
        struct pending_send *send = *link;
        int has_gone;
        MPI_Test(&send->request, &has_gone, MPI_STATUS_IGNORE);
        if (has_gone) {
            *link = send->next;
            free(send);
        } else {
            link = &send->next;
        }
    }
}

void transport_send(struct transport *transport, struct message message)
{
    (void)transport;
    struct pending_send *send =
        allocated(message.length <= INT_MAX ? malloc(sizeof *send + message.length) : NULL);
    if (message.length > 0)
        memcpy(send->bytes, message.bytes, message.length);
    MPI_Isend(send->bytes, (int)message.length, MPI_BYTE, message.rank, message.tag, MPI_COMM_WORLD,
              &send->request);
    send->next = pending;
    pending = send;
}

static bool probe(MPI_Status *status)
{
    int has_come;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &has_come, status);
    return has_come;
}

bool transport_receive(struct transport *transport, struct message *message)
{
    (void)transport;
    if (MPI_Wtime() < next_probe)
        return false;
    free_finished_sends();
    /* Open MPI fetches what has arrived only after a probe has failed. */
    MPI_Status status;
    bool has_come = probe(&status);
    if (!has_come && !probe(&status)) {
        next_probe = MPI_Wtime() + seconds_between_probes;
        return false;
    }
    int length;
    MPI_Get_count(&status, MPI_BYTE, &length);
    free(received);
    received = allocated(malloc((size_t)length + 1));
    MPI_Recv(received, length, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    *message = (struct message){status.MPI_SOURCE, status.MPI_TAG, received, (size_t)length};
    return true;
}

void transport_flush(void)
{
    for (free_finished_sends(); pending; free_finished_sends())
        nanosleep(&(struct timespec){.tv_nsec = (long)(seconds_between_probes * 1e9)}, NULL);
}

/* Counts the ranks on this host, itself among them, that may run on any of this one's processors.
 */
static int ranks_on_same_processors(MPI_Comm host)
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

struct rank *transport_find_ranks(unsigned processors)
{
    int rank;
    int size;
    MPI_Comm host;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank, MPI_INFO_NULL, &host);
    unsigned threads = processors / (unsigned)ranks_on_same_processors(host);
    int mine[2] = {rank, threads > 0 ? (int)threads : 1};
    MPI_Bcast(&mine[0], 1, MPI_INT, 0, host);
    MPI_Comm_free(&host);

    int(*all)[2] = allocated(calloc((size_t)size, sizeof mine));
    MPI_Gather(mine, 2, MPI_INT, all, 2, MPI_INT, 0, MPI_COMM_WORLD);
    struct rank *ranks = rank == 0 ? allocated(calloc((size_t)size, sizeof *ranks)) : NULL;
    for (int i = 0; ranks && i < size; i++)
        ranks[i] = (struct rank){.host = all[i][0], .threads = (unsigned)all[i][1]};
    free(all);
    return ranks;
}
