/* fifteen-mpi: rank 0 runs the command, and when that solves, the other ranks work for it. */
#include "dispatch.h"
#include "foreman.h"
#include "worker.h"

#include <fcntl.h>
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static struct cluster cluster;

static fifteen_status solve_batch(struct app *app, const fifteen_task *tasks, size_t count,
                                  const fifteen_solve_options *options,
                                  fifteen_result_function on_result, void *user)
{
    return foreman_solve(&cluster, app, tasks, count, options, on_result, user);
}

static void finish(void)
{
    output_before_dying(NULL);
    cluster_close(&cluster);
    MPI_Finalize();
}

/* mpirun gives a rank a terminal for its output and a pipe for its errors, whatever it has itself.
 * So whether to colour and to show progress is judged by mpirun's own, where they can be seen. */
static int launchers_stream(int descriptor)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%ld/fd/%d", (long)getppid(), descriptor);
    struct stat facts;
    bool is_device = stat(path, &facts) == 0 && S_ISCHR(facts.st_mode);
    return is_device ? open(path, O_WRONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC) : -1;
}

int main(int argc, char **argv)
{
    bool is_launched = getenv("OMPI_COMM_WORLD_SIZE") != NULL;
    output_start();
    if (is_launched)
        output_judge_by(launchers_stream(STDOUT_FILENO), launchers_stream(STDERR_FILENO));
    int threading;
    int rank;
    int size;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    struct seat *seats = ranks_survey();
    /* mpirun passes Ctrl-C on as SIGTERM, and sends that too when a rank is lost. */
    app_stop_on_signal(SIGINT);
    app_stop_on_signal(SIGTERM);
    if (rank > 0) {
        worker_serve();
        MPI_Finalize();
        return EXIT_DONE;
    }
    app_set_launcher((struct launcher){(unsigned)seats->threads, solve_batch});
    cluster_open(&cluster, seats, (size_t)size);
    output_before_dying(finish);
    enum exit_code code = dispatch(argc, argv);
    finish();
    return (int)code;
}
