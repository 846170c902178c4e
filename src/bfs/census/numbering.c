#include "bfs/census/numbering.h"

#include "base/memory.h"
#include "theory/rule.h"

#include <string.h>

static const double max_rows = 1e15;

static uint32_t count_of(const struct numbering *numbering, uint32_t kind)
{
    const struct canvass *canvass = numbering->canvass;
    return canvass->kinds[kind].count +
           (kind + 1 == numbering->kinds && numbering->kinds < canvass->kind_count);
}

/* Takes kinds from `first_kind` on while they fit, and returns the first that is left. */
static uint32_t fill_class(const struct numbering *numbering, uint32_t first_kind,
                           uint32_t most_tiles, uint32_t most_orders, struct class *class)
{
    class->first_kind = first_kind;
    for (uint32_t kind = first_kind; kind < numbering->kinds; kind++) {
        struct arrangements larger = class->orders;
        arrangements_add(&larger, count_of(numbering, kind));
        if (larger.length > most_tiles || arrangements_estimate(&larger) > most_orders)
            break;
        class->orders = larger;
    }
    class->orders.total = (uint64_t)arrangements_estimate(&class->orders);
    return first_kind + class->orders.kinds;
}

bool numbering_plan(const struct canvass *canvass, struct numbering *numbering)
{
    bool has_parity = canvass->is_bipartite && canvass->kinds[BLANK].count == 1 &&
                      !canvass->has_colours && canvass->kind_count > 2;
    *numbering = (struct numbering){.canvass = canvass, .kinds = canvass->kind_count - has_parity};
    uint32_t kind = fill_class(numbering, 1, MAX_INNER_TILES, MAX_BITS, &numbering->inner);
    kind = fill_class(numbering, kind, MAX_OUTER_TILES, MAX_LANES, &numbering->outer);
    arrangements_add(&numbering->rows, canvass->kinds[BLANK].count);
    arrangements_add(&numbering->rows, numbering->inner.orders.length);
    arrangements_add(&numbering->rows, numbering->outer.orders.length);
    for (; kind < numbering->kinds && numbering->rows.kinds < MAX_KINDS; kind++)
        arrangements_add(&numbering->rows, count_of(numbering, kind));
    return kind == numbering->kinds && arrangements_estimate(&numbering->rows) < max_rows &&
           arrangements_table_bytes(&numbering->rows) < UINT32_MAX;
}

static size_t shift_count(const struct class *class)
{
    return (size_t)(class->orders.total * class->orders.length * class->orders.length);
}

double numbering_table_bytes(const struct numbering *numbering)
{
    size_t shifts = shift_count(&numbering->inner) + shift_count(&numbering->outer);
    return arrangements_table_bytes(&numbering->rows) + (double)(shifts * sizeof(uint16_t));
}

static uint16_t shifted(const struct arrangements *orders, uint64_t order, uint32_t from,
                        uint32_t to)
{
    uint8_t symbols[MAX_OUTER_TILES];
    arrangements_unrank(orders, order, symbols);
    uint8_t moved = symbols[from];
    if (from < to)
        memmove(symbols + from, symbols + from + 1, to - from);
    else
        memmove(symbols + to + 1, symbols + to, from - to);
    symbols[to] = moved;
    return (uint16_t)arrangements_rank(orders, symbols);
}

static bool prepare_class(const fifteen_context *context, struct class *class)
{
    uint16_t *next = class->shifts = memory_allocate(context, shift_count(class), sizeof *next);
    if (!next || !arrangements_prepare(context, &class->orders))
        return false;
    for (uint32_t from = 0; from < class->orders.length; from++)
        for (uint32_t to = 0; to < class->orders.length; to++)
            for (uint64_t order = 0; order < class->orders.total; order++)
                *next++ = shifted(&class->orders, order, from, to);
    return true;
}

bool numbering_prepare(struct numbering *numbering)
{
    const fifteen_context *context = numbering->canvass->context;
    return prepare_class(context, &numbering->inner) && prepare_class(context, &numbering->outer) &&
           arrangements_prepare(context, &numbering->rows);
}

void numbering_free(struct numbering *numbering)
{
    const fifteen_context *context = numbering->canvass->context;
    memory_free(context, numbering->inner.shifts);
    memory_free(context, numbering->outer.shifts);
    arrangements_free(context, &numbering->inner.orders);
    arrangements_free(context, &numbering->outer.orders);
    arrangements_free(context, &numbering->rows);
}

static uint32_t first_other_kind(const struct numbering *numbering)
{
    return numbering->outer.first_kind + numbering->outer.orders.kinds;
}

struct address numbering_find(const struct numbering *numbering, const uint32_t *tiles)
{
    struct address address = {0};
    uint32_t row_stock = numbering->rows.full_stock;
    uint32_t inner_stock = numbering->inner.orders.full_stock;
    uint32_t outer_stock = numbering->outer.orders.full_stock;
    for (uint32_t cell = 0; cell < numbering->rows.length; cell++) {
        uint32_t kind = numbering->canvass->kind_of[tiles[cell]];
        kind -= kind == numbering->kinds;
        uint32_t symbol = ROW_BLANK;
        if (kind >= first_other_kind(numbering)) {
            symbol = ROW_OTHERS + kind - first_other_kind(numbering);
        } else if (kind >= numbering->outer.first_kind) {
            symbol = ROW_OUTER;
            address.lane +=
                (uint32_t)arrangements_step(&numbering->outer.orders, &outer_stock,
                                            (uint8_t)(kind - numbering->outer.first_kind));
        } else if (kind >= numbering->inner.first_kind) {
            symbol = ROW_INNER;
            address.bit +=
                (uint32_t)arrangements_step(&numbering->inner.orders, &inner_stock,
                                            (uint8_t)(kind - numbering->inner.first_kind));
        }
        address.row += arrangements_step(&numbering->rows, &row_stock, (uint8_t)symbol);
    }
    return address;
}

/* Of the two ways to tell the last two tiles apart, exactly one can reach the goal. */
static bool separate_twins(const struct canvass *canvass, uint32_t *tiles)
{
    uint32_t twin = canvass->kinds[canvass->kind_count - 2].tile;
    uint32_t last = canvass->kinds[canvass->kind_count - 1].tile;
    uint32_t cells[2] = {0, canvass->graph->cells - 1};
    while (tiles[cells[0]] != twin)
        cells[0]++;
    while (tiles[cells[1]] != twin)
        cells[1]--;
    tiles[cells[1]] = last;
    struct graph_problem problem = {canvass->context, canvass->graph, tiles, canvass->goal->tiles};
    bool reachable;
    if (rule_decide(&problem, &reachable) != FIFTEEN_OK)
        return false;
    tiles[cells[0]] = reachable ? twin : last;
    tiles[cells[1]] = reachable ? last : twin;
    return true;
}

bool numbering_board(const struct numbering *numbering, struct address address, uint32_t *tiles)
{
    uint8_t row[MAX_CENSUS_CELLS];
    uint8_t inner[MAX_INNER_TILES] = {0};
    uint8_t outer[MAX_OUTER_TILES] = {0};
    arrangements_unrank(&numbering->rows, address.row, row);
    arrangements_unrank(&numbering->inner.orders, address.bit, inner);
    arrangements_unrank(&numbering->outer.orders, address.lane, outer);
    const uint8_t *next_inner = inner;
    const uint8_t *next_outer = outer;
    for (uint32_t cell = 0; cell < numbering->rows.length; cell++) {
        uint32_t kind = BLANK;
        if (row[cell] == ROW_INNER)
            kind = numbering->inner.first_kind + *next_inner++;
        else if (row[cell] == ROW_OUTER)
            kind = numbering->outer.first_kind + *next_outer++;
        else if (row[cell] >= ROW_OTHERS)
            kind = first_other_kind(numbering) + row[cell] - ROW_OTHERS;
        tiles[cell] = numbering->canvass->kinds[kind].tile;
    }
    return numbering->kinds == numbering->canvass->kind_count ||
           separate_twins(numbering->canvass, tiles);
}
