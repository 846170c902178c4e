/* fifteen-mpi: rank 0 runs the command, and when that solves, the other ranks work for it. */
#include "app.h"
#include "dispatch.h"
#include "interrupt.h"
#include "transport.h"

#include <fcntl.h>
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void abort_job(struct transport *transport, const char *why)
{
    (void)transport;
    output_before_dying(NULL);
    die(EXIT_SYSTEM, "%s", why);
}

static bool is_interrupted(struct transport *transport)
{
    (void)transport;
    return app_stopping();
}

static void interrupt(struct transport *transport)
{
    (void)transport;
    interrupt_request();
}

/* A worker prints nothing, so its notes are muted. */
static fifteen_context *create_context(struct transport *transport, unsigned threads)
{
    static struct app muted = {.muted = true};
    (void)transport;
    return app_create_context(&muted, threads);
}

static struct transport transport = {transport_send, transport_receive, abort_job,
                                     is_interrupted, interrupt,         create_context};
static struct cluster cluster = {.transport = &transport};

static fifteen_status solve_batch(struct app *app, const fifteen_task *tasks, size_t count,
                                  const fifteen_solve_options *options,
                                  fifteen_result_function on_result, void *user)
{
    unsigned threads = options_threads(app->arguments, 0);
    for (size_t rank = 0; threads > 0 && rank < cluster.size; rank++)
        cluster.ranks[rank].threads = threads;
    return cluster_solve_batch(&cluster, tasks, count, options, &app->limits, on_result, user);
}

static void finish(void)
{
    output_before_dying(NULL);
    if (cluster.ranks)
        cluster_close(&cluster);
    transport_flush();
    free(cluster.ranks);
    MPI_Finalize();
}

static unsigned count_processors(void)
{
    fifteen_context *context;
    unsigned threads = 1;
    if (fifteen_context_create(NULL, &context) == FIFTEEN_OK)
        threads = fifteen_context_threads(context);
    fifteen_context_free(context);
    return threads;
}

/* mpirun gives a rank a terminal for its output and a pipe for its errors, whatever it has itself.
 * So whether to colour and to show progress is judged by mpirun's own, where they can be seen. */
static int mpirun_stream(int descriptor)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%ld/fd/%d", (long)getppid(), descriptor);
    struct stat facts;
    bool is_device = stat(path, &facts) == 0 && S_ISCHR(facts.st_mode);
    return is_device ? open(path, O_WRONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC) : -1;
}

/* Ranks have threads, though only the main one calls MPI. If any rank's library does not allow
 * that, all give up together, and rank 0 says why. */
static bool start_mpi(int *argc, char ***argv)
{
    int level;
    int rank;
    MPI_Init_thread(argc, argv, MPI_THREAD_FUNNELED, &level);
    MPI_Allreduce(MPI_IN_PLACE, &level, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    if (level >= MPI_THREAD_FUNNELED)
        return true;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0)
        complain("this MPI library does not let a rank have threads (MPI_THREAD_FUNNELED); use one "
                 "that was built with thread support, or plain fifteen");
    MPI_Finalize();
    return false;
}

int main(int argc, char **argv)
{
    bool is_launched = getenv("OMPI_COMM_WORLD_SIZE") != NULL;
    output_start();
    if (is_launched)
        output_judge_by(mpirun_stream(STDOUT_FILENO), mpirun_stream(STDERR_FILENO));
    if (!start_mpi(&argc, &argv))
        return EXIT_SYSTEM;
    int size;
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    cluster.ranks = transport_find_ranks(count_processors());
    cluster.size = (size_t)size;
    /* mpirun passes Ctrl-C on as SIGTERM, and sends that too when a rank is lost. */
    interrupt_on_signal(SIGINT);
    interrupt_on_signal(SIGTERM);
    if (!cluster.ranks) {
        cluster_serve(&transport);
        finish();
        return EXIT_DONE;
    }
    app_set_launcher((struct launcher){cluster.ranks->threads, solve_batch});
    output_before_dying(finish);
    enum exit_code code = dispatch(argc, argv);
    finish();
    return interrupt_finish(code);
}
