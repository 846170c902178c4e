/* Counting a batch's outcomes, for the line that ends its table. */
#ifndef FIFTEEN_CLI_TALLY_H
#define FIFTEEN_CLI_TALLY_H

#include <fifteen/context.h>

struct tally {
    uint64_t total;
    uint64_t done;
    uint64_t unsolvable;
    uint64_t unfinished;
    uint64_t failed;
};

void tally_add(struct tally *tally, fifteen_status status);

/* "5 boards: 3 solved, 2 unsolvable", with no newline, where `done` is the word "solved". */
void tally_print(const struct tally *tally, const char *done);

#endif
