/* Catches the signals that stop a command, and ends the process by SIGINT after Ctrl-C. */
#include "interrupt.h"

#include "environment.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

/* A second signal this soon does not count, because timeout(1) sends its signal twice. */
enum { SAME_REQUEST_MS = 500 };

/* When the command was first asked to stop, on the monotonic clock in milliseconds, or 0. */
static atomic_llong requested_at;
static atomic_bool caught_sigint;

static long long now(void)
{
    return (long long)(monotonic_seconds() * 1000) + 1;
}

void interrupt_request(void)
{
    if (requested_at == 0)
        requested_at = now();
}

bool interrupt_requested(void)
{
    return requested_at != 0;
}

int interrupt_finish(enum exit_code code)
{
    if (!caught_sigint)
        return (int)code;
    signal(SIGINT, SIG_DFL);
    raise(SIGINT);
    /* The first process of a container cannot be ended by a signal of its own. */
    return EXIT_INTERRUPTED;
}

static void on_signal(int number)
{
    if (number == SIGINT)
        caught_sigint = true;
    interrupt_request();
    if (now() - requested_at > SAME_REQUEST_MS)
        _exit(interrupt_finish(EXIT_INTERRUPTED));
}

void interrupt_on_signal(int number)
{
    /* SA_NODEFER lets the handler end the process by the signal that it is handling. */
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART | SA_NODEFER};
    struct sigaction inherited;
    if (sigaction(number, NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
        sigaction(number, &action, NULL);
}
