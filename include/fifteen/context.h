/* The context that everything else belongs to, statuses, and the limits of a long call. fifteen.h
 * has the rules of ownership and threads. */
#ifndef FIFTEEN_CONTEXT_H
#define FIFTEEN_CONTEXT_H

#include <fifteen/api.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

FIFTEEN_BEGIN_API

/* Treat a value that you do not know as a failure. */
typedef enum fifteen_status {
    FIFTEEN_OK,
    FIFTEEN_END,          /* There is nothing more to give. This sets no error. */
    FIFTEEN_UNSOLVABLE,   /* No moves lead to the goal; fifteen_check() says why. */
    FIFTEEN_BAD_INPUT,    /* Malformed input or options, or an illegal move. */
    FIFTEEN_UNSUPPORTED,  /* Well-formed, but past a stated limit. */
    FIFTEEN_TIME_LIMIT,   /* The time or effort allowed ran out. */
    FIFTEEN_MEMORY_LIMIT, /* The memory allowed is not enough. */
    FIFTEEN_CANCELLED,    /* should_stop returned true. */
    FIFTEEN_NO_MEMORY,    /* An allocation failed. */
    FIFTEEN_IO_ERROR,     /* A read or a write failed. */
} fifteen_status;

typedef struct fifteen_context fifteen_context;

typedef struct fifteen_context_options {
    size_t struct_size;
    /* Where tables are stored; made when first needed. NULL keeps them in memory only. */
    const char *cache_directory;
    /* "portable", "avx2" or "avx512". NULL takes the best that the processor runs. */
    const char *kernel;
    /* How many threads a long call may use, up to 1024. 0 is one for each processor. */
    unsigned threads;
    /* Like realloc, and like free when size is 0. Any of the context's threads may call it. It is
     * bypassed by tables and stacks, which are mapped in pages, and by big numbers' scratch. */
    void *(*reallocate)(void *user, void *block, size_t size);
    /* Hears, on the calling thread, what a user would want to know: that a table is being built,
     * was damaged, or could not be stored. */
    void (*on_note)(void *user, const char *note);
    void *user;
} fifteen_context_options;

/* Safe on any thread. It keeps the callbacks and `user`. Gives FIFTEEN_BAD_INPUT for an unknown
 * kernel or too many threads, and FIFTEEN_UNSUPPORTED for a kernel that this processor cannot run;
 * there is then no context to say why. */
fifteen_status fifteen_context_create(const fifteen_context_options *options,
                                      fifteen_context **context);
void fifteen_context_free(fifteen_context *context);

/* A sentence about the latest failure, valid until the next call that uses the context. */
const char *fifteen_context_error(const fifteen_context *context);
/* The kernel and the number of threads that were chosen. */
const char *fifteen_context_kernel(const fifteen_context *context);
unsigned fifteen_context_threads(const fifteen_context *context);

/* Frees a text that was stored through a `char **`, by a call on this context or on one of its
 * objects. */
void fifteen_text_free(fifteen_context *context, char *text);

/* The release, as "major.minor.patch". Safe on any thread, and valid for ever. */
const char *fifteen_version(void);

typedef enum fifteen_activity {
    FIFTEEN_ACTIVITY_BUILDING_TABLES,
    FIFTEEN_ACTIVITY_VERIFYING_TABLES,
    FIFTEEN_ACTIVITY_SEARCHING,
    FIFTEEN_ACTIVITY_COUNTING,   /* A census: `nodes` boards, to the distance `lower_bound`. */
    FIFTEEN_ACTIVITY_GENERATING, /* A group. */
} fifteen_activity;

/* The library owns this struct. */
typedef struct fifteen_progress {
    fifteen_activity activity;
    double seconds;       /* Spent so far. */
    double fraction;      /* Of the table, or of the search at this bound; negative if unknown. */
    uint64_t nodes;       /* Generated so far. */
    uint64_t lower_bound; /* No solution is shorter. */
    uint64_t best_length; /* Of the best solution so far, or 0. */
    /* These two are 0 if unknown. The estimate is for this bound, which may not be the last. */
    double nodes_per_second;
    double seconds_left;
} fifteen_progress;

typedef struct fifteen_limits {
    size_t struct_size;
    /* Wall-clock time for each board, table building included. 0 leaves it to the call. */
    double seconds;
    /* The most memory to use, in bytes. 0 is 1 GB. */
    uint64_t memory;
    /* Called on the calling thread, about ten times a second. */
    void (*on_progress)(void *user, const fifteen_progress *progress);
    /* Polled often, from any of the context's threads. Returning true cancels the call. */
    bool (*should_stop)(void *user);
    void *user;
} fifteen_limits;

FIFTEEN_END_API

#endif
