/* Waiting for input from a file, a pipe or a terminal. */
#ifndef FIFTEEN_CLI_READABLE_H
#define FIFTEEN_CLI_READABLE_H

enum readiness {
    NOT_READY, /* The time passed, or a signal came. */
    READY,
    HUNG_UP, /* The other end has gone, though what it wrote may still be read. */
};

enum readiness await_readable(int descriptor, int milliseconds);

#endif
