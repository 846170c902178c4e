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
    FIFTEEN_CANCELLED,    /* By fifteen_context_cancel() or should_stop. */
    FIFTEEN_NO_MEMORY,    /* An allocation failed. */
    FIFTEEN_IO_ERROR,     /* A read or a write failed. */
} fifteen_status;

/* The constant's name in lower case, without its prefix: "ok", "bad_input" and so on, or else
 * "unknown". Safe on any thread, and valid for ever. */
const char *fifteen_status_name(fifteen_status status);

typedef struct fifteen_context fifteen_context;

typedef struct fifteen_context_options {
    size_t struct_size;
    /* Where tables (pattern databases) are stored; made when first needed. NULL keeps them in
     * memory only. */
    const char *cache_directory;
    /* "portable", "avx2" or "avx512". NULL takes the best that the processor runs. */
    const char *kernel;
    /* How many threads a long call may use, up to 1024. 0 is one for each processor, within a
     * container's CPU quota and the process's memory limits. */
    unsigned threads;
    /* Like realloc, and like free when size is 0. It is called from the context's threads and from
     * any that frees an object, perhaps at once. Tables and stacks, which are mapped in pages, and
     * big numbers' scratch space bypass it. */
    void *(*reallocate)(void *user, void *block, size_t size);
    /* Is told, on the calling thread, what a user would want to know: that a table is being built,
     * was damaged, or could not be stored. */
    void (*on_note)(void *user, const char *note);
    void *user;
} fifteen_context_options;

/* Safe on any thread. It keeps the callbacks and `user`, which must work until the context and all
 * its objects are freed. Gives FIFTEEN_BAD_INPUT for an unknown kernel or too many threads, and
 * FIFTEEN_UNSUPPORTED for a kernel that this processor cannot run. */
fifteen_status fifteen_context_create(const fifteen_context_options *options,
                                      fifteen_context **context);
/* A sentence about why fifteen_context_create() failed with these options. Safe on any thread, and
 * valid for ever. */
const char *fifteen_context_create_error(const fifteen_context_options *options);
/* Frees the tables at once, or as soon as a call that is using them returns. The rest, about a
 * kilobyte, goes with the last of its objects and texts. */
void fifteen_context_free(fifteen_context *context);

/* A sentence about the latest failure, valid until the next call that uses the context. */
const char *fifteen_context_error(const fifteen_context *context);
/* The kernel, the number of threads and the default memory limit, in bytes, that were chosen. The
 * limit is 1 GB, or less to fit the machine, a container or the process's limits. */
const char *fifteen_context_kernel(const fifteen_context *context);
unsigned fifteen_context_threads(const fifteen_context *context);
uint64_t fifteen_context_memory(const fifteen_context *context);

/* Asks the long call that is running on the context to stop, as should_stop would. Safe on any
 * thread, and in a signal handler. A request waits until a call polls for it, so one that comes
 * just before the call is not lost; it ends only that call. Requests that wait count as one. */
void fifteen_context_cancel(fifteen_context *context);
/* Drops a request that still waits, because its call had finished, and says whether there was one.
 * Safe on any thread. */
bool fifteen_context_withdraw_cancel(fifteen_context *context);

/* Frees a text that was stored through a `char **`, by a call on this context or on one of its
 * objects. The context may have been freed already. */
void fifteen_text_free(fifteen_context *context, char *text);

/* Makes any text safe to show on one line of a terminal, as errors and notes are. White space
 * becomes a space. Any other control character, a bidirectional control such as U+202E, a line or
 * paragraph separator, or a byte that is not UTF-8 becomes U+FFFD. It copies as many whole
 * characters as fit in `size` bytes with a NUL, and returns how many bytes of `text` those took.
 * Safe on any thread. */
size_t fifteen_printable_copy(char *copy, size_t size, const char *text);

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
    double fraction;      /* Of the table, or of this iteration; negative if unknown. */
    uint64_t nodes;       /* Generated so far. */
    uint64_t lower_bound; /* No solution is shorter. */
    uint64_t best_length; /* Of the best solution so far, or 0. */
    /* These two are 0 if unknown. The estimate is for this iteration, which may not be the last. */
    double nodes_per_second;
    double seconds_left;
    /* An estimate of the whole time until `best_length` is proved shortest, or 0 if unknown. The
     * search ends sooner if there is a shorter solution. */
    double seconds_to_proof;
} fifteen_progress;

typedef struct fifteen_limits {
    size_t struct_size;
    /* Wall-clock time for each board, table building included. 0 leaves it to the call. */
    double seconds;
    /* The most memory to use, in bytes. 0 is fifteen_context_memory(): at most 1 GB. */
    uint64_t memory;
    /* Called on the calling thread, about ten times a second. */
    void (*on_progress)(void *user, const fifteen_progress *progress);
    /* Polled often, from any of the context's threads. Returning true cancels the call. */
    bool (*should_stop)(void *user);
    void *user;
} fifteen_limits;

/* Receives one part of a text that is being split, and the line, from 1, on which it begins.
 * Returns whether to go on. */
typedef bool (*fifteen_part_function)(void *user, const char *text, size_t length, uint64_t line);

FIFTEEN_END_API

#endif
