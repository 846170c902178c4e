#include "ida/explorer.h"

#include "platform/pages.h"

#include <string.h>

void scratch_free(struct scratch *scratch)
{
    pages_free(scratch->pages, scratch->bytes);
    *scratch = (struct scratch){0};
}

bool scratch_reserve(struct scratch *scratch, const struct kernel *kernel, uint64_t bound)
{
    size_t bytes = kernel->scratch_bytes(kernel, bound);
    if (bytes > scratch->bytes) {
        scratch_free(scratch);
        scratch->pages = pages_allocate(2 * bytes, PAGES_SPARSE);
        scratch->bytes = scratch->pages ? 2 * bytes : 0;
    }
    return scratch->pages != NULL;
}

static bool tell_nodes(struct explorer *explorer)
{
    uint64_t nodes = explorer->exploration.nodes - explorer->nodes_told;
    explorer->nodes_told = explorer->exploration.nodes;
    return explorer->on_nodes(explorer, nodes);
}

static bool go_on(struct exploration *exploration)
{
    struct explorer *explorer = (struct explorer *)exploration;
    if (!tell_nodes(explorer))
        explorer->state = UNIT_WAITING;
    else if (exploration->nodes >= explorer->node_limit)
        explorer->state = UNIT_OVERGROWN;
    return explorer->state == UNIT_TAKEN;
}

static bool is_repeated(const fifteen_moves *leads, size_t length)
{
    const uint8_t *last = leads->steps + leads->length - length;
    for (const uint8_t *lead = last; lead > leads->steps; lead -= length)
        if (memcmp(lead - length, last, length) == 0)
            return true;
    return false;
}

static bool found(struct exploration *exploration, const uint8_t *steps, size_t count)
{
    struct explorer *explorer = (struct explorer *)exploration;
    fifteen_moves *leads = &explorer->next_leads;
    size_t start = leads->length;
    size_t length = exploration->path_length + count;
    moves_append(leads, exploration->path, exploration->path_length);
    moves_append(leads, steps, count);
    explorer->next_length = length;
    bool is_whole = length == exploration->bound;
    if (leads->failed ||
        (is_whole &&
         !explorer->on_solution(explorer, length > 0 ? leads->steps + start : NULL, length))) {
        explorer->state = UNIT_WAITING;
        return false;
    }
    if (is_whole || is_repeated(leads, length))
        leads->length = start;
    return explorer->all;
}

struct explorer explorer_for(fifteen_context *context, const struct kernel *kernel, bool all)
{
    return (struct explorer){
        .kernel = kernel,
        .all = all,
        .leads = {.context = context},
        .next_leads = {.context = context},
    };
}

void explorer_free(struct explorer *explorer)
{
    moves_clear(&explorer->leads);
    moves_clear(&explorer->next_leads);
}

static void explore_path(struct explorer *explorer, const uint8_t *path, size_t length)
{
    explorer->exploration.path = path;
    explorer->exploration.path_length = length;
    if (explorer->state == UNIT_TAKEN)
        explorer->kernel->explore(explorer->kernel, &explorer->exploration);
}

static void follow_leads(struct explorer *explorer)
{
    while (explorer->next_leads.length > 0 && !explorer->next_leads.failed) {
        fifteen_moves leads = explorer->next_leads;
        size_t length = explorer->next_length;
        explorer->next_leads = explorer->leads;
        explorer->next_leads.length = 0;
        explorer->leads = leads;
        for (size_t start = 0; start < leads.length; start += length)
            explore_path(explorer, leads.steps + start, length);
    }
}

bool explorer_run(struct explorer *explorer, const struct errand *errand, struct scratch *scratch,
                  struct outcome *outcome)
{
    struct exploration *exploration = &explorer->exploration;
    *exploration = (struct exploration){.bound = errand->bound,
                                        .scratch = scratch->pages,
                                        .nearest = UINT32_MAX,
                                        .go_on = go_on,
                                        .found = found};
    explorer->state = UNIT_TAKEN;
    explorer->nodes_told = 0;
    explorer->node_limit = errand->node_limit;
    explore_path(explorer, errand->path, errand->length);
    explorer->node_limit = UINT64_MAX;
    follow_leads(explorer);
    tell_nodes(explorer);
    *outcome = (struct outcome){
        .index = errand->index,
        .state = explorer->state == UNIT_TAKEN ? UNIT_DONE : explorer->state,
        .nearest = (uint32_t)exploration->nearest,
        .nodes = exploration->nodes,
    };
    return !explorer->next_leads.failed;
}
