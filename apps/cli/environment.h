/* What the command learns from the system: variables, directories, seeds and the time. */
#ifndef FIFTEEN_CLI_ENVIRONMENT_H
#define FIFTEEN_CLI_ENVIRONMENT_H

#include <stdint.h>

/* A variable's value, or NULL if it is unset or empty. */
const char *environment(const char *name);

/* Where pattern databases are stored, for the caller to free; NULL if the environment names no
 * place. */
char *cache_directory(void);
/* The same for saved games. */
char *state_directory(void);

/* A seed from the system. Dies if it has none to give. */
uint64_t random_seed(void);

/* The time on a clock that never goes back. Safe in a signal handler. */
double monotonic_seconds(void);

#endif
