/* The names in a DOT file: a hash table with linear probing, and their order as cells. */
#include "text/graph/names.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { FIRST_SLOTS = 64, NAMES_SHOWN = 8 };

static const char *name_at(const struct name_table *names, uint32_t index)
{
    return names->pool.bytes + names->entries[index].start;
}

/* The slot that holds the name, or the empty one where it belongs. */
static uint32_t *slot_of(const struct name_table *names, const char *name)
{
    size_t at = (size_t)XXH3_64bits(name, strlen(name));
    for (;; at++) {
        uint32_t *slot = &names->slots[at & (names->slot_count - 1)];
        if (*slot == 0 || strcmp(name_at(names, *slot - 1), name) == 0)
            return slot;
    }
}

static bool grow_slots(struct name_table *names)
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

static bool add_name(struct name_table *names, const char *name)
{
    struct name_entry *entries = memory_reserve(
        names->pool.context, names->entries, &names->capacity, names->count + 1, sizeof *entries);
    if (!entries)
        return false;
    names->entries = entries;
    entries[names->count++] = (struct name_entry){names->pool.length, 0};
    text_append(&names->pool, name, strlen(name) + 1);
    return !names->pool.failed;
}

bool names_find(struct name_table *names, const char *name, uint32_t *index)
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

void names_free(struct name_table *names)
{
    memory_free(names->pool.context, names->pool.bytes);
    memory_free(names->pool.context, names->entries);
    memory_free(names->pool.context, names->slots);
}

static size_t count_digits(const char *text)
{
    return strspn(text, "0123456789");
}

bool name_is_numeral(const char *name)
{
    name += *name == '-';
    size_t whole = count_digits(name);
    const char *fraction = name + whole + (name[whole] == '.');
    return fraction[count_digits(fraction)] == '\0' && (whole > 0 || *fraction);
}

/* Compares numerals that have no signs, digit by digit, so that none is too long. */
static int compare_magnitudes(const char *a, const char *b)
{
    a += strspn(a, "0");
    b += strspn(b, "0");
    if (count_digits(a) != count_digits(b))
        return count_digits(a) < count_digits(b) ? -1 : 1;
    for (; *a || *b; a += *a != '\0', b += *b != '\0') {
        int difference = (*a > '0' ? *a : '0') - (*b > '0' ? *b : '0');
        if (difference != 0)
            return difference;
    }
    return 0;
}

struct named_vertex {
    const char *name;
    uint32_t index;
};

static int by_number(const void *first, const void *second)
{
    const struct named_vertex *a = first;
    const struct named_vertex *b = second;
    bool is_negative = *a->name == '-';
    if (is_negative != (*b->name == '-'))
        return is_negative ? -1 : 1;
    int order = is_negative ? compare_magnitudes(b->name + 1, a->name + 1)
                            : compare_magnitudes(a->name, b->name);
    return order != 0 ? order : (a->index > b->index) - (a->index < b->index);
}

/* Lists the vertices in the order of their cells. Returns whether their names are 1, 2, 3, ... */
static bool order_vertices(const struct name_table *names, struct named_vertex *order)
{
    bool numbered = true;
    for (uint32_t index = 0; index < names->count; index++) {
        order[index] = (struct named_vertex){name_at(names, index), index};
        numbered &= name_is_numeral(order[index].name);
    }
    if (numbered)
        qsort(order, names->count, sizeof *order, by_number);
    for (uint32_t cell = 0; numbered && cell < names->count; cell++) {
        char *end;
        numbered = strtoull(order[cell].name, &end, 10) == cell + 1 && *end == '\0';
    }
    return numbered;
}

static void note_order(const struct name_table *names, const struct named_vertex *order)
{
    struct text list = {.context = names->pool.context};
    for (uint32_t cell = 0; cell < names->count && cell < NAMES_SHOWN; cell++)
        text_printf(&list, "%s%.24s", cell > 0 ? ", " : "", order[cell].name);
    if (!list.failed)
        context_note(list.context, "the cells, in order, are the graph's vertices %.*s%s",
                     (int)list.length, list.bytes, names->count > NAMES_SHOWN ? ", ..." : "");
    memory_free(list.context, list.bytes);
}

fifteen_status names_number_cells(const struct name_table *names, struct graph_file *file)
{
    struct named_vertex *order = memory_allocate(file->context, names->count, sizeof *order);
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
