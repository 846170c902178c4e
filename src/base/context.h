/* The context's insides: errors, notes and options. */
#ifndef FIFTEEN_BASE_CONTEXT_H
#define FIFTEEN_BASE_CONTEXT_H

#include "platform/machine.h"

#include <fifteen/context.h>

#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))

enum { MESSAGE_SIZE = 512 };

struct pattern_store;
struct rack;
struct table_store;

struct fifteen_context {
    fifteen_context_options options;
    char *cache_directory; /* Or NULL. */
    enum instruction_set kernel;
    unsigned threads;
    /* Made on first use by the search layer, which also says how to free them. */
    struct table_store *tables;
    void (*free_tables)(struct table_store *tables);
    struct pattern_store *patterns;
    void (*free_patterns)(struct pattern_store *patterns);
    struct rack *racks;
    void (*free_racks)(struct rack *racks);
    char error[MESSAGE_SIZE];
};

/* Only the calling thread may set the error or give a note; workers just return a status. Messages
 * begin in lower case and have no full stop, so that a caller can put a place in front. */
void context_set_error(fifteen_context *context, const char *format, ...) PRINTF_LIKE(2, 3);
void context_note(fifteen_context *context, const char *format, ...) PRINTF_LIKE(2, 3);

/* Sets the error and gives the status. A macro, so that static analysis sees the result. */
#define FAIL(context, status, ...)                                                                 \
    (context_set_error(context, __VA_ARGS__), (fifteen_status)(status))
#define FAIL_NO_MEMORY(context) FAIL(context, FIFTEEN_NO_MEMORY, "out of memory")

/* Copies a caller's options, which may be NULL or from an older header, and zeroes the rest. A size
 * that was left at 0, or is from a later header, is refused: either would drop options unheard. */
fifteen_status options_copy(fifteen_context *context, void *ours, size_t our_size,
                            const void *theirs);

#endif
