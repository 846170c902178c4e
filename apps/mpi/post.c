#include "post.h"

#include "output.h"

#include <limits.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

/* A message on its way. */
struct letter {
    MPI_Request request;
    struct letter *next;
    char bytes[];
};

static struct letter *letters;

/* A search polls after every unit, and most units take less time than asking MPI does. */
static const double seconds_between_looks = 100e-6;
static double next_look;

bool post_is_sent(void)
{
    for (struct letter **link = &letters; *link;) {
        struct letter *letter = *link;
        int has_gone;
        MPI_Test(&letter->request, &has_gone, MPI_STATUS_IGNORE);
        if (has_gone) {
            *link = letter->next;
            free(letter);
        } else {
            link = &letter->next;
        }
    }
    return !letters;
}

void post_send(int rank, enum subject subject, struct text *body)
{
    size_t length = body ? body->length : 0;
    bool fits = !body || (!body->failed && length <= INT_MAX);
    struct letter *letter = allocated(fits ? malloc(sizeof *letter + length) : NULL);
    if (length > 0) {
        memcpy(letter->bytes, body->bytes, length);
        memory_free(body->context, body->bytes);
        *body = (struct text){.context = body->context};
    }
    MPI_Isend(letter->bytes, (int)length, MPI_BYTE, rank, (int)subject, MPI_COMM_WORLD,
              &letter->request);
    letter->next = letters;
    letters = letter;
}

static bool probe(MPI_Status *status)
{
    int has_come;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &has_come, status);
    return has_come;
}

struct message *post_receive(void)
{
    MPI_Status status;
    if (clock_seconds() < next_look)
        return NULL;
    post_is_sent();
    /* Open MPI fetches what has arrived only after a probe has failed. */
    bool has_come = probe(&status);
    if (!has_come && !probe(&status)) {
        next_look = clock_seconds() + seconds_between_looks;
        return NULL;
    }
    int length;
    MPI_Get_count(&status, MPI_BYTE, &length);
    struct message *message = allocated(malloc(sizeof *message + (size_t)length));
    *message = (struct message){.rank = status.MPI_SOURCE,
                                .subject = (enum subject)status.MPI_TAG,
                                .body = {message + 1, (size_t)length}};
    MPI_Recv(message + 1, length, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    return message;
}

bool post_is_mine(void)
{
    int is_main;
    MPI_Is_thread_main(&is_main);
    return is_main;
}

double post_nap(double waited)
{
    return waited + threads_nap(seconds_between_looks, waited);
}

void post_check(const struct varint_reader *unpacker)
{
    if (!varint_reader_is_done(unpacker))
        die(EXIT_SYSTEM, "a message between the ranks makes no sense; are they all one version?");
}
