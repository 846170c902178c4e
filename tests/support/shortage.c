#include "support/shortage.h"

#include "base/context.h"
#include "platform/machine.h"
#include "support/solving.h"
#include "support/system.h"

#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { NEVER = -1 };

static struct {
    fifteen_context *context; /* NULL while it is being made. */
    long first_refused;
    bool lasts; /* The requests after that one are refused too, until the call returns. */
    bool is_armed;
    bool is_over;
    atomic_long requests;
    atomic_long refusals;
    atomic_long blocks;
    atomic_size_t page_bytes;
    uint64_t observed;
} run;

static bool is_refused(void)
{
    if (!run.is_armed || run.is_over || run.first_refused == NEVER)
        return false;
    long request = run.requests++;
    if (request < run.first_refused || (request > run.first_refused && !run.lasts))
        return false;
    run.refusals++;
    errno = ENOMEM;
    return true;
}

static void *counted(void *block)
{
    run.blocks += block != NULL;
    return block;
}

/* The linker chooses these names. */
#define WRAP(type, name, ...)                                                                      \
    type __real_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)

WRAP(void *, malloc, size_t size)
{
    return is_refused() ? NULL : counted(__real_malloc(size));
}

WRAP(void *, calloc, size_t count, size_t size)
{
    return is_refused() ? NULL : counted(__real_calloc(count, size));
}

WRAP(void *, realloc, void *block, size_t size)
{
    if (is_refused())
        return NULL;
    return block ? __real_realloc(block, size) : counted(__real_realloc(NULL, size));
}

WRAP(void, free, void *block)
{
    run.blocks -= block != NULL;
    __real_free(block);
}

WRAP(void *, pages_allocate, size_t bytes, enum page_use use)
{
    if (is_refused())
        return NULL;
    run.page_bytes += bytes;
    return __real_pages_allocate(bytes, use);
}

WRAP(void, pages_free, void *pages, size_t bytes)
{
    run.page_bytes -= pages ? bytes : 0;
    __real_pages_free(pages, bytes);
}

#ifndef _WIN32
WRAP(int, pthread_create, pthread_t *thread, const pthread_attr_t *attributes,
     void *(*start)(void *), void *argument)
{
    return is_refused() ? EAGAIN : __real_pthread_create(thread, attributes, start, argument);
}

WRAP(int, scandir64, const char *path, struct dirent ***entries, int (*keep)(const struct dirent *),
     int (*compare)(const struct dirent **, const struct dirent **))
{
    int count = is_refused() ? -1 : __real_scandir64(path, entries, keep, compare);
    run.blocks += count + 1;
    return count;
}
#endif

void shortage_begin(void)
{
    if (run.context)
        context_set_error(run.context, "no error was set");
    run.is_armed = true;
}

bool shortage_end(fifteen_status expected, fifteen_status status, const char *call)
{
    bool was_refused = run.refusals > 0 && !run.is_over;
    run.is_armed = false;
    run.is_over = run.refusals > 0;
    if (status == expected)
        return false;
    const char *error = run.context ? fifteen_context_error(run.context) : "out of memory";
    if (!was_refused || status != FIFTEEN_NO_MEMORY || !strstr(error, "out of memory"))
        fail_msg("refusing request %ld: %s gave %d, \"%s\"", run.first_refused, call, status,
                 error);
    return true;
}

void observe_number(uint64_t number)
{
    run.observed = random_mix(run.observed + 1) ^ number;
}

void observe(const char *text)
{
    while (text && *text)
        observe_number((unsigned char)*text++);
    observe_number(text != NULL);
}

static void ignore_table(void *user, const fifteen_table_info *table)
{
    (void)user;
    (void)table;
}

static uint64_t play(struct scenario scenario, long first_refused, bool lasts)
{
    memset(&run, 0, sizeof run);
    run.first_refused = first_refused;
    run.lasts = lasts;
    struct scratch_directory cache =
        scenario.has_cache ? scratch_create() : (struct scratch_directory){""};
    fifteen_context_options options = {.struct_size = sizeof options,
                                       .threads = scenario.threads ? scenario.threads : 1,
                                       .cache_directory = scenario.has_cache ? cache.path : NULL};
    RETRY(fifteen_context_create(&options, &run.context));
    scenario.play(run.context, scenario.text);
    if (scenario.has_cache) {
        assert_ok(fifteen_tables_remove(run.context, NULL, ignore_table, NULL));
        assert_int_equal(rmdir(cache.path), 0);
    }
    fifteen_context_free(run.context);
    if (run.blocks != 0 || run.page_bytes != 0)
        fail_msg("refusing request %ld on \"%s\" leaked %ld blocks and %zu bytes of pages",
                 first_refused, scenario.text, (long)run.blocks, (size_t)run.page_bytes);
    return run.observed;
}

void assert_survives_shortages(struct scenario scenario)
{
    uint64_t expected = play(scenario, NEVER, false);
    bool is_thorough = getenv("FIFTEEN_THOROUGH") != NULL;
    long stride = is_sanitized() && !is_thorough ? 5 : 1;
    for (int lasts = 0; lasts <= is_thorough; lasts++) {
        long request = 0;
        do {
            if (play(scenario, request, lasts) != expected)
                fail_msg("refusing request %ld on \"%s\" changed a result", request, scenario.text);
            request += stride;
        } while (run.refusals > 0);
    }
}

void play_each(play_function play, unsigned threads, const char *const *texts)
{
    for (; *texts; texts++)
        assert_survives_shortages((struct scenario){play, *texts, threads});
}

void observe_and_free(fifteen_context *context, char *text)
{
    observe(text);
    fifteen_text_free(context, text);
}

void observe_board(const fifteen_board *board)
{
    for (size_t cell = 0; cell < fifteen_puzzle_cells(fifteen_board_puzzle(board)); cell++)
        observe_number(fifteen_board_tiles(board)[cell]);
}

void observe_moves(const fifteen_moves *moves)
{
    observe_number(moves ? fifteen_moves_length(moves, FIFTEEN_METRIC_STM) : 0);
}

struct pair read_pair(fifteen_context *context, const char *text)
{
    struct pair pair;
    assert_ok(fifteen_board_parse(context, text, NULL, &pair.board, &pair.goal));
    return pair;
}

void free_pair(struct pair pair)
{
    fifteen_board_free(pair.board);
    fifteen_board_free(pair.goal);
}
