/* The context, and the allocation of memory through it. */
#include "base/context.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The count is no part of a context's value, so it may change through a const pointer. */
static atomic_size_t *references(const fifteen_context *context)
{
    return (atomic_size_t *)&context->references;
}

static void *resize(const fifteen_context *context, void *block, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        return NULL;
    bool is_new = !block;
    void *resized = context->options.reallocate(context->options.user, block, bytes ? bytes : 1);
    if (resized && is_new)
        atomic_fetch_add_explicit(references(context), 1, memory_order_relaxed);
    return resized;
}

void *memory_allocate(const fifteen_context *context, size_t count, size_t size)
{
    void *block = resize(context, NULL, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void *memory_duplicate(const fifteen_context *context, const void *block, size_t bytes)
{
    void *copy = resize(context, NULL, bytes, 1);
    return copy && bytes ? memcpy(copy, block, bytes) : copy;
}

/* Drops one reference to the context, and frees the context with the last. */
static void memory_release_context(const fifteen_context *context)
{
    if (atomic_fetch_sub_explicit(references(context), 1, memory_order_acq_rel) == 1)
        context->options.reallocate(context->options.user, (void *)context, 0);
}

void memory_free(const fifteen_context *context, void *block)
{
    if (!block)
        return;
    context->options.reallocate(context->options.user, block, 0);
    memory_release_context(context);
}

void *memory_reserve(const fifteen_context *context, void *array, size_t *capacity, size_t needed,
                     size_t size)
{
    if (array && needed <= *capacity)
        return array;
    size_t roomy = *capacity + *capacity / 2 + 16;
    size_t count = needed > roomy ? needed : roomy;
    void *grown = resize(context, array, count, size);
    if (grown)
        *capacity = count;
    return grown;
}

/* Making a context to fit the machine, freeing it, and its messages. */

static const char *const kernel_names[ISA_COUNT] = {"portable", "avx2", "avx512"};
static const char unset_size[] = "struct_size must be set to the struct's sizeof";

static void *system_reallocate(void *user, void *block, size_t size)
{
    (void)user;
    if (size > 0)
        return realloc(block, size);
    free(block);
    return NULL;
}

/* Why a context cannot be made. */
struct context_refusal {
    fifteen_status status;
    const char *message;
};

static struct context_refusal choose_kernel(const char *name, enum instruction_set *kernel)
{
    for (int set = ISA_COUNT - 1; set >= 0; set--) {
        *kernel = (enum instruction_set)set;
        if (name ? strcmp(name, kernel_names[set]) != 0 : !cpu_supports(*kernel))
            continue;
        if (!cpu_supports(*kernel))
            return (struct context_refusal){FIFTEEN_UNSUPPORTED,
                                            "this processor cannot run the kernel asked for"};
        return (struct context_refusal){FIFTEEN_OK, NULL};
    }
    return (struct context_refusal){FIFTEEN_BAD_INPUT,
                                    "the kernel must be portable, avx2 or avx512"};
}

static struct context_refusal take_options(fifteen_context *draft,
                                           const fifteen_context_options *options)
{
    fifteen_status status = options_copy(draft, &draft->options, sizeof draft->options, options);
    if (status != FIFTEEN_OK)
        return (struct context_refusal){status, status == FIFTEEN_BAD_INPUT
                                                    ? unset_size
                                                    : "the struct_size is from a later release "
                                                      "than " FIFTEEN_VERSION};
    if (draft->options.threads > MAX_THREADS)
        return (struct context_refusal){FIFTEEN_BAD_INPUT, "there may be at most 1,024 threads"};
    if (!draft->options.reallocate)
        draft->options.reallocate = system_reallocate;
    return choose_kernel(draft->options.kernel, &draft->kernel);
}

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* The most threads whose stacks and arenas take no more than half of what a limit leaves. */
static uint64_t threads_within(struct process_limit limit)
{
    return limit.per_thread > 0 ? 1 + limit.left / 2 / limit.per_thread : MAX_THREADS;
}

/* Three quarters of what the threads leave; the rest is for the boards, the solutions and whatever
 * else the program does. A caller may ask for more threads than fit, so their share is capped. */
static uint64_t memory_within(struct process_limit limit, unsigned threads)
{
    uint64_t taken = smaller((threads - 1) * limit.per_thread, limit.left / 4 * 3);
    return (limit.left - taken) / 4 * 3;
}

void context_fit_machine(fifteen_context *context, const struct machine_limits *machine)
{
    enum { MEGABYTE = 1000 * 1000, USUAL_MEMORY = 1000 * MEGABYTE };
    uint64_t threads = smaller(machine->processors, MAX_THREADS);
    threads = smaller(threads, threads_within(machine->address_space));
    threads = smaller(threads, threads_within(machine->data));
    context->threads = context->options.threads ? context->options.threads : (unsigned)threads;

    uint64_t memory = smaller(USUAL_MEMORY, machine->memory / 2);
    memory = smaller(memory, memory_within(machine->address_space, context->threads));
    memory = smaller(memory, memory_within(machine->data, context->threads));
    context->default_memory = memory < MEGABYTE ? MEGABYTE : memory - memory % MEGABYTE;
}

/* Reading the limits takes longer than many a short program, so it waits until they are needed. */
static void fit_this_machine(fifteen_context *context)
{
    struct machine_limits machine = machine_limits();
    context_fit_machine(context, &machine);
}

fifteen_status fifteen_context_create(const fifteen_context_options *options,
                                      fifteen_context **context)
{
    *context = NULL;
    fifteen_context draft = {.table_lock = LOCK_INITIALIZER, .table_holders = 1, .references = 1};
    fifteen_status status = take_options(&draft, options).status;
    if (status != FIFTEEN_OK)
        return status;
    draft.threads = draft.options.threads;
    if (draft.threads == 0)
        fit_this_machine(&draft);

    /* The directory's name follows the context in the same block. */
    const char *cache = draft.options.cache_directory;
    size_t cache_bytes = cache ? strlen(cache) + 1 : 0;
    *context = draft.options.reallocate(draft.options.user, NULL, sizeof draft + cache_bytes);
    if (!*context)
        return FIFTEEN_NO_MEMORY;
    draft.cache_directory = cache ? memcpy(*context + 1, cache, cache_bytes) : NULL;
    memcpy(*context, &draft, sizeof draft);
    return FIFTEEN_OK;
}

const char *fifteen_context_create_error(const fifteen_context_options *options)
{
    fifteen_context draft = {0};
    const char *message = take_options(&draft, options).message;
    return message ? message : "out of memory";
}

void context_hold_tables(fifteen_context *context)
{
    lock_acquire(&context->table_lock);
    context->table_holders++;
    lock_release(&context->table_lock);
}

static void free_tables(fifteen_context *context)
{
    if (context->tables)
        context->free_tables(context->tables);
    context->tables = NULL;
}

void context_release_tables(fifteen_context *context)
{
    lock_acquire(&context->table_lock);
    if (--context->table_holders == 0)
        free_tables(context);
    lock_release(&context->table_lock);
}

void fifteen_context_free(fifteen_context *context)
{
    if (!context)
        return;
    context_release_tables(context);
    memory_release_context(context);
}

_Static_assert(ATOMIC_BOOL_LOCK_FREE == 2, "a signal handler may touch only lock-free atomics");

void fifteen_context_cancel(fifteen_context *context)
{
    context->cancel_is_pending = true;
}

bool fifteen_context_withdraw_cancel(fifteen_context *context)
{
    return atomic_exchange(&context->cancel_is_pending, false);
}

const char *fifteen_context_error(const fifteen_context *context)
{
    return context->error;
}

const char *fifteen_context_kernel(const fifteen_context *context)
{
    return kernel_names[context->kernel];
}

unsigned fifteen_context_threads(const fifteen_context *context)
{
    return context->threads;
}

uint64_t fifteen_context_memory(const fifteen_context *context)
{
    if (context->default_memory == 0)
        fit_this_machine((fifteen_context *)context);
    return context->default_memory;
}

void fifteen_text_free(fifteen_context *context, char *text)
{
    memory_free(context, text);
}

const char *fifteen_version(void)
{
    return FIFTEEN_VERSION;
}

const char *fifteen_status_name(fifteen_status status)
{
    static const char *const names[] = {
        [FIFTEEN_OK] = "ok",
        [FIFTEEN_END] = "end",
        [FIFTEEN_UNSOLVABLE] = "unsolvable",
        [FIFTEEN_BAD_INPUT] = "bad_input",
        [FIFTEEN_UNSUPPORTED] = "unsupported",
        [FIFTEEN_TIME_LIMIT] = "time_limit",
        [FIFTEEN_MEMORY_LIMIT] = "memory_limit",
        [FIFTEEN_CANCELLED] = "cancelled",
        [FIFTEEN_NO_MEMORY] = "no_memory",
        [FIFTEEN_IO_ERROR] = "io_error",
    };
    return (size_t)status < sizeof names / sizeof *names ? names[status] : "unknown";
}

void context_set_error(fifteen_context *context, const char *format, ...)
{
    char message[MESSAGE_SIZE]; /* An argument may be the previous error. */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fifteen_printable_copy(context->error, sizeof context->error, message);
}

void context_note(fifteen_context *context, const char *format, ...)
{
    if (!context->options.on_note)
        return;
    char message[MESSAGE_SIZE];
    char note[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fifteen_printable_copy(note, sizeof note, message);
    context->options.on_note(context->options.user, note);
}

fifteen_status options_copy(fifteen_context *context, void *ours, size_t our_size,
                            const void *theirs)
{
    memset(ours, 0, our_size);
    size_t their_size = theirs ? *(const size_t *)theirs : our_size;
    if (their_size < sizeof their_size)
        return FAIL(context, FIFTEEN_BAD_INPUT, "%s", unset_size);
    if (their_size > our_size)
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "a struct_size of %zu is from a later release than " FIFTEEN_VERSION,
                    their_size);
    if (theirs)
        memcpy(ours, theirs, their_size);
    *(size_t *)ours = our_size;
    return FIFTEEN_OK;
}
