#include "search/units.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Units are split down to a share of the whole, but not so far that starting one costs much. */
enum { SHARES = 512, SMALLEST_SPLIT = 4096 };

static bool append(struct units *units, const fifteen_context *context, struct unit unit)
{
    struct unit *grown =
        memory_reserve(context, units->list, &units->capacity, units->count + 1, sizeof *grown);
    if (!grown)
        return false;
    units->list = grown;
    grown[units->count++] = unit;
    return true;
}

bool units_start(struct units *units, const fifteen_context *context)
{
    units->count = 0;
    return append(units, context, (struct unit){0});
}

/* Replaces a unit by its children, which go to the end of the list. */
static bool split(struct units *units, size_t index, const struct splitter *splitter)
{
    struct unit parent = units->list[index];
    units->list[index] = units->list[--units->count];
    const struct kernel *kernel = splitter->kernel;
    uint8_t steps[KERNEL_MAX_STEPS];
    size_t count = kernel->next_steps(kernel, splitter->scratch, parent.path, parent.length, steps);
    for (size_t i = 0; i < count; i++) {
        struct unit child = parent;
        child.path[child.length++] = steps[i];
        child.nodes /= count > 4 ? count - 1 : 2; /* A generous share, as subtrees are uneven. */
        if (!append(units, splitter->context, child))
            return false;
    }
    return true;
}

static int by_promise(const void *first, const void *second)
{
    const struct unit *a = first;
    const struct unit *b = second;
    if (a->nearest != b->nearest)
        return a->nearest < b->nearest ? -1 : 1;
    return memcmp(a->path, b->path, sizeof a->path);
}

bool units_renew(struct units *units, const struct splitter *splitter)
{
    uint64_t total = 0;
    for (size_t i = 0; i < units->count; i++) {
        total += units->list[i].nodes;
        units->list[i].done = false;
    }
    uint64_t largest = total / SHARES > SMALLEST_SPLIT ? total / SHARES : SMALLEST_SPLIT;
    uint64_t longest = splitter->bound < MAX_UNIT_MOVES ? splitter->bound : MAX_UNIT_MOVES;
    for (size_t i = 0; i < units->count;) {
        if (units->list[i].nodes <= largest || units->list[i].length >= longest)
            i++;
        else if (!split(units, i, splitter))
            return false;
    }
    qsort(units->list, units->count, sizeof *units->list, by_promise);
    return true;
}

void units_free(struct units *units, const fifteen_context *context)
{
    memory_free(context, units->list);
    *units = (struct units){0};
}
