/* Guessing what a mistyped word was meant to be. */
#ifndef FIFTEEN_CLI_SUGGEST_H
#define FIFTEEN_CLI_SUGGEST_H

#include <stddef.h>

/* Start one as `struct suggestion suggestion = {.typed = word}`, and offer it each candidate. */
struct suggestion {
    const char *typed;
    const char *best; /* NULL until a candidate is near enough. */
    size_t distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *candidate);

#endif
