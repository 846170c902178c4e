#include "text/graph/names.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { FIRST_SLOTS = 64, MAX_DIGITS = 18, NAMES_SHOWN = 8 };

static const char *name_at(const struct names *names, uint32_t index)
{
    return names->pool.bytes + names->starts[index];
}

/* The slot that holds the name, or the empty one where it belongs. */
static uint32_t *slot_of(const struct names *names, const char *name)
{
    size_t at = (size_t)XXH3_64bits(name, strlen(name));
    for (;; at++) {
        uint32_t *slot = &names->slots[at & (names->slot_count - 1)];
        if (*slot == 0 || strcmp(name_at(names, *slot - 1), name) == 0)
            return slot;
    }
}

static bool grow_slots(struct names *names)
{
    size_t count = names->slots ? 2 * names->slot_count : FIRST_SLOTS;
    uint32_t *slots = memory_allocate(names->pool.context, count, sizeof *slots);
    if (!slots)
        return false;
    memory_free(names->pool.context, names->slots);
    names->slots = slots;
    names->slot_count = count;
    for (uint32_t index = 0; index < names->count; index++)
        *slot_of(names, name_at(names, index)) = index + 1;
    return true;
}

static bool add_name(struct names *names, const char *name)
{
    size_t *starts = memory_reserve(names->pool.context, names->starts, &names->capacity,
                                    names->count + 1, sizeof *starts);
    if (!starts)
        return false;
    names->starts = starts;
    starts[names->count++] = names->pool.length;
    text_append(&names->pool, name, strlen(name) + 1);
    return !names->pool.failed;
}

bool names_find(struct names *names, const char *name, uint32_t *index)
{
    if (names->count >= names->slot_count / 2 && !grow_slots(names))
        return false;
    uint32_t *slot = slot_of(names, name);
    if (*slot == 0) {
        if (!add_name(names, name))
            return false;
        *slot = names->count;
    }
    *index = *slot - 1;
    return true;
}

void names_free(struct names *names)
{
    memory_free(names->pool.context, names->pool.bytes);
    memory_free(names->pool.context, names->starts);
    memory_free(names->pool.context, names->slots);
}

struct vertex {
    uint64_t number;
    uint32_t index;
};

static int by_number(const void *first, const void *second)
{
    const struct vertex *a = first;
    const struct vertex *b = second;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* Lists the vertices in the order of their cells. Returns whether their names are 1, 2, 3, ... */
static bool order_vertices(const struct names *names, struct vertex *order)
{
    bool numbered = true;
    for (uint32_t index = 0; index < names->count; index++) {
        const char *name = name_at(names, index);
        size_t digits = strspn(name, "0123456789");
        numbered &= digits > 0 && digits <= MAX_DIGITS && name[digits] == '\0';
        order[index] = (struct vertex){numbered ? strtoull(name, NULL, 10) : 0, index};
    }
    if (numbered)
        qsort(order, names->count, sizeof *order, by_number);
    for (uint32_t cell = 0; cell < names->count; cell++)
        numbered &= order[cell].number == cell + 1;
    return numbered;
}

static void note_order(const struct names *names, const struct vertex *order)
{
    struct text list = {.context = names->pool.context};
    for (uint32_t cell = 0; cell < names->count && cell < NAMES_SHOWN; cell++)
        text_printf(&list, "%s%.24s", cell > 0 ? ", " : "", name_at(names, order[cell].index));
    if (!list.failed)
        context_note(list.context, "the graph's cells, from 1, are its vertices %.*s%s",
                     (int)list.length, list.bytes, names->count > NAMES_SHOWN ? ", ..." : "");
    memory_free(list.context, list.bytes);
}

fifteen_status names_number_cells(const struct names *names, struct graph_file *file)
{
    struct vertex *order = memory_allocate(file->context, names->count, sizeof *order);
    uint32_t *cell_of = memory_allocate(file->context, names->count, sizeof *cell_of);
    fifteen_status status = order && cell_of ? FIFTEEN_OK : FAIL_NO_MEMORY(file->context);
    if (status == FIFTEEN_OK) {
        if (!order_vertices(names, order))
            note_order(names, order);
        for (uint32_t cell = 0; cell < names->count; cell++)
            cell_of[order[cell].index] = cell;
        for (size_t i = 0; i < file->count; i++)
            file->edges[i] = (struct edge){cell_of[file->edges[i].a], cell_of[file->edges[i].b]};
        file->cells = names->count;
    }
    memory_free(file->context, order);
    memory_free(file->context, cell_of);
    return status;
}
