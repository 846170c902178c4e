#include "ida/unit_runner.h"

#include "platform/pages.h"

#include <string.h>

void scratch_free(struct scratch *scratch)
{
    pages_free(scratch->pages, scratch->bytes);
    *scratch = (struct scratch){0};
}

bool scratch_reserve(struct scratch *scratch, const struct kernel *kernel, uint64_t threshold)
{
    size_t bytes = kernel->scratch_bytes(kernel, threshold);
    if (bytes > scratch->bytes) {
        scratch_free(scratch);
        scratch->pages = pages_allocate(2 * bytes, PAGES_SPARSE);
        scratch->bytes = scratch->pages ? 2 * bytes : 0;
    }
    return scratch->pages != NULL;
}

static bool tell_nodes(struct unit_runner *runner)
{
    uint64_t nodes = runner->dfs.nodes - runner->nodes_told;
    runner->nodes_told = runner->dfs.nodes;
    return runner->on_nodes(runner, nodes);
}

static bool go_on(struct dfs *dfs)
{
    struct unit_runner *runner = (struct unit_runner *)dfs;
    if (!tell_nodes(runner))
        runner->state = UNIT_WAITING;
    else if (dfs->nodes >= runner->node_limit)
        runner->state = UNIT_TOO_LARGE;
    return runner->state == UNIT_TAKEN;
}

static bool is_repeated(const fifteen_moves *prefixes, size_t length)
{
    const uint8_t *last = prefixes->steps + prefixes->length - length;
    for (const uint8_t *lead = last; lead > prefixes->steps; lead -= length)
        if (memcmp(lead - length, last, length) == 0)
            return true;
    return false;
}

static bool found(struct dfs *dfs, const uint8_t *steps, size_t count)
{
    struct unit_runner *runner = (struct unit_runner *)dfs;
    fifteen_moves *prefixes = &runner->next_prefixes;
    size_t start = prefixes->length;
    size_t length = dfs->path_length + count;
    moves_append(prefixes, dfs->path, dfs->path_length);
    moves_append(prefixes, steps, count);
    runner->next_length = length;
    bool is_whole = length == dfs->threshold;
    if (prefixes->failed ||
        (is_whole &&
         !runner->on_solution(runner, length > 0 ? prefixes->steps + start : NULL, length))) {
        runner->state = UNIT_WAITING;
        return false;
    }
    if (is_whole || is_repeated(prefixes, length))
        prefixes->length = start;
    return runner->all;
}

struct unit_runner unit_runner_for(fifteen_context *context, const struct kernel *kernel, bool all)
{
    return (struct unit_runner){
        .kernel = kernel,
        .all = all,
        .prefixes = {.context = context},
        .next_prefixes = {.context = context},
    };
}

void unit_runner_free(struct unit_runner *runner)
{
    moves_clear(&runner->prefixes);
    moves_clear(&runner->next_prefixes);
}

static void explore_path(struct unit_runner *runner, const uint8_t *path, size_t length)
{
    runner->dfs.path = path;
    runner->dfs.path_length = length;
    if (runner->state == UNIT_TAKEN)
        runner->kernel->explore(runner->kernel, &runner->dfs);
}

static void follow_prefixes(struct unit_runner *runner)
{
    while (runner->next_prefixes.length > 0 && !runner->next_prefixes.failed) {
        fifteen_moves prefixes = runner->next_prefixes;
        size_t length = runner->next_length;
        runner->next_prefixes = runner->prefixes;
        runner->next_prefixes.length = 0;
        runner->prefixes = prefixes;
        for (size_t start = 0; start < prefixes.length; start += length)
            explore_path(runner, prefixes.steps + start, length);
    }
}

bool unit_runner_run(struct unit_runner *runner, const struct assignment *assignment,
                     struct scratch *scratch, struct unit_result *result)
{
    struct dfs *dfs = &runner->dfs;
    *dfs = (struct dfs){.threshold = assignment->threshold,
                        .scratch = scratch->pages,
                        .nearest = UINT32_MAX,
                        .go_on = go_on,
                        .found = found};
    runner->state = UNIT_TAKEN;
    runner->nodes_told = 0;
    runner->node_limit = assignment->node_limit;
    explore_path(runner, assignment->path, assignment->length);
    runner->node_limit = UINT64_MAX;
    follow_prefixes(runner);
    tell_nodes(runner);
    *result = (struct unit_result){
        .index = assignment->index,
        .state = runner->state == UNIT_TAKEN ? UNIT_DONE : runner->state,
        .nearest = (uint32_t)dfs->nearest,
        .nodes = dfs->nodes,
    };
    return !runner->next_prefixes.failed;
}
