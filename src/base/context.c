#include "base/context.h"

#include "base/memory.h"
#include "base/text.h"
#include "platform/threads.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const kernel_names[ISA_COUNT] = {"portable", "avx2", "avx512"};

static void *system_reallocate(void *user, void *block, size_t size)
{
    (void)user;
    if (size > 0)
        return realloc(block, size);
    free(block);
    return NULL;
}

static fifteen_status choose_kernel(const char *name, enum instruction_set *kernel)
{
    for (int set = ISA_COUNT - 1; set >= 0; set--) {
        *kernel = (enum instruction_set)set;
        if (name ? strcmp(name, kernel_names[set]) == 0 : cpu_supports(*kernel))
            return cpu_supports(*kernel) ? FIFTEEN_OK : FIFTEEN_UNSUPPORTED;
    }
    return FIFTEEN_BAD_INPUT;
}

fifteen_status fifteen_context_create(const fifteen_context_options *options,
                                      fifteen_context **context)
{
    *context = NULL;
    fifteen_context draft = {0};
    fifteen_status status = options_copy(&draft, &draft.options, sizeof draft.options, options);
    if (status != FIFTEEN_OK)
        return status;
    if (!draft.options.reallocate)
        draft.options.reallocate = system_reallocate;
    if (draft.options.threads > MAX_THREADS)
        return FIFTEEN_BAD_INPUT;
    draft.threads = draft.options.threads ? draft.options.threads : cpu_count();
    status = choose_kernel(draft.options.kernel, &draft.kernel);
    if (status != FIFTEEN_OK)
        return status;

    const char *cache = draft.options.cache_directory;
    if (cache && !(draft.cache_directory = memory_duplicate(&draft, cache, strlen(cache) + 1)))
        return FIFTEEN_NO_MEMORY;
    *context = memory_duplicate(&draft, &draft, sizeof draft);
    if (*context)
        return FIFTEEN_OK;
    memory_free(&draft, draft.cache_directory);
    return FIFTEEN_NO_MEMORY;
}

void fifteen_context_free(fifteen_context *context)
{
    if (!context)
        return;
    if (context->tables)
        context->free_tables(context->tables);
    if (context->patterns)
        context->free_patterns(context->patterns);
    if (context->racks)
        context->free_racks(context->racks);
    memory_free(context, context->cache_directory);
    memory_free(context, context);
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

void fifteen_text_free(fifteen_context *context, char *text)
{
    memory_free(context, text);
}

const char *fifteen_version(void)
{
    return FIFTEEN_VERSION;
}

void context_set_error(fifteen_context *context, const char *format, ...)
{
    char message[MESSAGE_SIZE]; /* An argument may be the previous error. */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    printable_copy(context->error, sizeof context->error, message);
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
    printable_copy(note, sizeof note, message);
    context->options.on_note(context->options.user, note);
}

fifteen_status options_copy(fifteen_context *context, void *ours, size_t our_size,
                            const void *theirs)
{
    memset(ours, 0, our_size);
    size_t their_size = theirs ? *(const size_t *)theirs : our_size;
    if (their_size < sizeof their_size)
        return FAIL(context, FIFTEEN_BAD_INPUT, "struct_size must be set to the struct's sizeof");
    if (their_size > our_size)
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "a struct_size of %zu is from a later release than " FIFTEEN_VERSION,
                    their_size);
    if (theirs)
        memcpy(ours, theirs, their_size);
    *(size_t *)ours = our_size;
    return FIFTEEN_OK;
}
