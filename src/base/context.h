/* The context: its options, its table cache, and its error message.
 *
 * A context is reference-counted. The caller holds one reference, and so does every block that was
 * allocated through it (memory.h), so objects and their context can be freed in any order. */
#ifndef FIFTEEN_BASE_CONTEXT_H
#define FIFTEEN_BASE_CONTEXT_H

#include "platform/compiler.h"
#include "platform/machine.h"

#include <fifteen/context.h>

#include <stdatomic.h>

enum { MESSAGE_SIZE = 512 };

struct pdb_cache;

struct fifteen_context {
    fifteen_context_options options;
    char *cache_directory; /* Or NULL. */
    enum instruction_set kernel;
    unsigned threads;
    uint64_t default_memory;       /* Or 0 until fifteen_context_memory() has found it. */
    atomic_bool cancel_is_pending; /* No call has seen the request yet; see budget_poll(). */
    atomic_uint cancels_seen;
    /* The pattern databases in memory. src/pdb makes this on first use, and says how to free it. */
    struct pdb_cache *tables;
    void (*free_tables)(struct pdb_cache *tables);
    struct lock table_lock;
    size_t table_holders; /* Guarded by the lock. */
    char error[MESSAGE_SIZE];
    /* Every thread writes this, so the arrays on either side keep it off others' cache lines. */
    atomic_size_t references;
    char padding[64];
};

/* Chooses the default memory limit and, unless the options give it, the number of threads. */
void context_fit_machine(fifteen_context *context, const struct machine_limits *machine);

/* A call that uses the table cache holds it meanwhile, and the caller holds it until it frees the
 * context. The tables are freed with the last hold, so never under a search on another thread. */
void context_hold_tables(fifteen_context *context);
void context_release_tables(fifteen_context *context);

/* Only the calling thread may set the error or give a note; workers just return a status. Messages
 * begin in lower case and have no full stop, so that a caller can put a place in front. */
void context_set_error(fifteen_context *context, const char *format, ...) PRINTF_LIKE(2, 3);
void context_note(fifteen_context *context, const char *format, ...) PRINTF_LIKE(2, 3);

/* Sets the error and gives the status. A macro, so that static analysis sees the result. */
#define FAIL(context, status, ...)                                                                 \
    (context_set_error(context, __VA_ARGS__), (fifteen_status)(status))
#define FAIL_NO_MEMORY(context) FAIL(context, FIFTEEN_NO_MEMORY, "out of memory")

/* Copies a caller's options, which may be NULL or from an older header, and zeroes the rest. A size
 * that was left at 0, or is from a later header, is refused: either would silently drop options. */
fifteen_status options_copy(fifteen_context *context, void *ours, size_t our_size,
                            const void *theirs);

#endif
