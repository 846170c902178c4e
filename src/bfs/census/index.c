#include "bfs/census/census.h"

#include "base/memory.h"
#include "theory/rule.h"

#include <string.h>

static const double max_rows = 1e15;

/* Adds the next symbol, `count` times over. */
static void arrangements_add(struct arrangements *arrangements, uint32_t count)
{
    arrangements->counts[arrangements->kinds++] = count;
    arrangements->length += count;
}

/* Counts the arrangements without a table. It is exact below 2^40, and may be infinite. */
static double arrangements_estimate(const struct arrangements *arrangements)
{
    double total = 1;
    uint32_t placed = 0;
    for (uint32_t kind = 0; kind < arrangements->kinds; kind++)
        for (uint32_t copy = 1; copy <= arrangements->counts[kind]; copy++)
            total = total * ++placed / copy;
    return total;
}

static double arrangements_table_bytes(const struct arrangements *arrangements)
{
    double remainders = 1;
    for (uint32_t kind = 0; kind < arrangements->kinds; kind++)
        remainders *= arrangements->counts[kind] + 1;
    return remainders * (arrangements->kinds + 1) * sizeof(uint64_t);
}

/* Makes the table and the total. Returns false if memory ran out. */
static bool arrangements_prepare(const fifteen_context *context, struct arrangements *arrangements)
{
    uint32_t kinds = arrangements->kinds;
    uint32_t remainders = 1;
    for (uint32_t kind = 0; kind < kinds; kind++) {
        arrangements->weights[kind] = remainders;
        remainders *= arrangements->counts[kind] + 1;
    }
    arrangements->whole = remainders - 1;
    arrangements->skips = memory_allocate(context, remainders, (kinds + 1) * sizeof(uint64_t));
    if (!arrangements->skips)
        return false;
    uint64_t *totals = arrangements->skips + (size_t)remainders * kinds;
    totals[0] = 1;
    for (uint32_t remaining = 1; remaining < remainders; remaining++) {
        for (uint32_t kind = 0; kind < kinds; kind++) {
            arrangements->skips[(size_t)remaining * kinds + kind] = totals[remaining];
            if (remaining / arrangements->weights[kind] % (arrangements->counts[kind] + 1) > 0)
                totals[remaining] += totals[remaining - arrangements->weights[kind]];
        }
    }
    arrangements->total = totals[remainders - 1];
    return true;
}

static void arrangements_free(const fifteen_context *context, struct arrangements *arrangements)
{
    memory_free(context, arrangements->skips);
    arrangements->skips = NULL;
}

/* Returns what the next symbol adds to a rank, and takes it from those that remain. */
static inline uint64_t arrangements_step(const struct arrangements *arrangements,
                                         uint32_t *remaining, uint8_t symbol)
{
    uint64_t skip = arrangements->skips[(size_t)*remaining * arrangements->kinds + symbol];
    *remaining -= arrangements->weights[symbol];
    return skip;
}

static uint64_t arrangements_rank(const struct arrangements *arrangements, const uint8_t *symbols)
{
    uint64_t rank = 0;
    uint32_t remaining = arrangements->whole;
    for (uint32_t i = 0; i < arrangements->length; i++)
        rank += arrangements_step(arrangements, &remaining, symbols[i]);
    return rank;
}

static void arrangements_unrank(const struct arrangements *arrangements, uint64_t rank,
                                uint8_t *symbols)
{
    uint32_t remaining = arrangements->whole;
    for (uint32_t i = 0; i < arrangements->length; i++) {
        const uint64_t *skips = arrangements->skips + (size_t)remaining * arrangements->kinds;
        uint32_t symbol = 0;
        for (uint32_t kind = 1; kind < arrangements->kinds; kind++)
            symbol += skips[kind] <= rank;
        symbols[i] = (uint8_t)symbol;
        rank -= arrangements_step(arrangements, &remaining, symbols[i]);
    }
}

/* How many tiles the index counts as this kind: the last takes in the tile that parity fixes. */
static uint32_t count_of(const struct census_index *index, uint32_t kind)
{
    const struct census_run *run = index->run;
    return run->kinds[kind].count + (kind + 1 == index->kinds && index->kinds < run->kind_count);
}

/* Puts kinds in the class, from `first_kind` on, while they fit. Returns the first that is left. */
static uint32_t fill_class(const struct census_index *index, uint32_t first_kind,
                           uint32_t most_tiles, uint32_t most_orders, struct tile_class *class)
{
    class->first_kind = first_kind;
    for (uint32_t kind = first_kind; kind < index->kinds; kind++) {
        struct arrangements larger = class->orders;
        arrangements_add(&larger, count_of(index, kind));
        if (larger.length > most_tiles || arrangements_estimate(&larger) > most_orders)
            break;
        class->orders = larger;
    }
    class->orders.total = (uint64_t)arrangements_estimate(&class->orders);
    return first_kind + class->orders.kinds;
}

bool census_index_plan(const struct census_run *run, struct census_index *index)
{
    bool has_parity = run->is_bipartite && run->kinds[BLANK].count == 1 &&
                      !run->has_identical_tiles && run->kind_count > 2;
    *index = (struct census_index){.run = run, .kinds = run->kind_count - has_parity};
    uint32_t kind = fill_class(index, 1, MAX_INNER_TILES, MAX_BITS, &index->inner);
    kind = fill_class(index, kind, MAX_OUTER_TILES, MAX_LANES, &index->outer);
    arrangements_add(&index->rows, run->kinds[BLANK].count);
    arrangements_add(&index->rows, index->inner.orders.length);
    arrangements_add(&index->rows, index->outer.orders.length);
    for (; kind < index->kinds && index->rows.kinds < MAX_KINDS; kind++)
        arrangements_add(&index->rows, count_of(index, kind));
    index->row_count = arrangements_estimate(&index->rows);
    return kind == index->kinds && index->row_count < max_rows &&
           arrangements_table_bytes(&index->rows) < UINT32_MAX;
}

static size_t shift_count(const struct tile_class *class)
{
    return (size_t)(class->orders.total * class->orders.length * class->orders.length);
}

double census_index_table_bytes(const struct census_index *index)
{
    size_t shifts = shift_count(&index->inner) + shift_count(&index->outer);
    return arrangements_table_bytes(&index->rows) + (double)(shifts * sizeof(uint16_t));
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

static bool prepare_class(const fifteen_context *context, struct tile_class *class)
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

bool census_index_prepare(struct census_index *index)
{
    const fifteen_context *context = index->run->context;
    return prepare_class(context, &index->inner) && prepare_class(context, &index->outer) &&
           arrangements_prepare(context, &index->rows);
}

void census_index_free(struct census_index *index)
{
    const fifteen_context *context = index->run->context;
    memory_free(context, index->inner.shifts);
    memory_free(context, index->outer.shifts);
    arrangements_free(context, &index->inner.orders);
    arrangements_free(context, &index->outer.orders);
    arrangements_free(context, &index->rows);
}

static uint32_t first_other_kind(const struct census_index *index)
{
    return index->outer.first_kind + index->outer.orders.kinds;
}

struct board_address census_index_find(const struct census_index *index, const uint32_t *tiles)
{
    struct board_address address = {0};
    uint32_t row_remaining = index->rows.whole;
    uint32_t inner_remaining = index->inner.orders.whole;
    uint32_t outer_remaining = index->outer.orders.whole;
    for (uint32_t cell = 0; cell < index->rows.length; cell++) {
        uint32_t kind = index->run->kind_of[tiles[cell]];
        kind -= kind == index->kinds;
        uint32_t symbol = ROW_BLANK;
        if (kind >= first_other_kind(index)) {
            symbol = ROW_OTHERS + kind - first_other_kind(index);
        } else if (kind >= index->outer.first_kind) {
            symbol = ROW_OUTER;
            address.lane += (uint32_t)arrangements_step(&index->outer.orders, &outer_remaining,
                                                        (uint8_t)(kind - index->outer.first_kind));
        } else if (kind >= index->inner.first_kind) {
            symbol = ROW_INNER;
            address.bit += (uint32_t)arrangements_step(&index->inner.orders, &inner_remaining,
                                                       (uint8_t)(kind - index->inner.first_kind));
        }
        address.row += arrangements_step(&index->rows, &row_remaining, (uint8_t)symbol);
    }
    return address;
}

/* Tells apart the two tiles that were indexed as identical: exactly one way can reach the goal. */
static bool separate_twins(const struct census_run *run, uint32_t *tiles)
{
    uint32_t twin = run->kinds[run->kind_count - 2].tile;
    uint32_t last = run->kinds[run->kind_count - 1].tile;
    uint32_t cells[2] = {0, run->graph->cells - 1};
    while (tiles[cells[0]] != twin)
        cells[0]++;
    while (tiles[cells[1]] != twin)
        cells[1]--;
    tiles[cells[1]] = last;
    struct graph_problem problem = {run->context, run->graph, tiles, run->goal->tiles};
    bool reachable;
    if (rule_decide(&problem, &reachable) != FIFTEEN_OK)
        return false;
    tiles[cells[0]] = reachable ? twin : last;
    tiles[cells[1]] = reachable ? last : twin;
    return true;
}

bool census_index_board(const struct census_index *index, struct board_address address,
                        uint32_t *tiles)
{
    uint8_t row[MAX_CENSUS_CELLS];
    uint8_t inner[MAX_INNER_TILES] = {0};
    uint8_t outer[MAX_OUTER_TILES] = {0};
    arrangements_unrank(&index->rows, address.row, row);
    arrangements_unrank(&index->inner.orders, address.bit, inner);
    arrangements_unrank(&index->outer.orders, address.lane, outer);
    const uint8_t *next_inner = inner;
    const uint8_t *next_outer = outer;
    for (uint32_t cell = 0; cell < index->rows.length; cell++) {
        uint32_t kind = BLANK;
        if (row[cell] == ROW_INNER)
            kind = index->inner.first_kind + *next_inner++;
        else if (row[cell] == ROW_OUTER)
            kind = index->outer.first_kind + *next_outer++;
        else if (row[cell] >= ROW_OTHERS)
            kind = first_other_kind(index) + row[cell] - ROW_OTHERS;
        tiles[cell] = index->run->kinds[kind].tile;
    }
    return index->kinds == index->run->kind_count || separate_twins(index->run, tiles);
}

static void scan_symbols(struct row_cursor *cursor)
{
    const struct arrangements *rows = &cursor->index->rows;
    uint16_t counts[MAX_KINDS] = {0};
    uint32_t remaining = rows->whole;
    for (uint32_t cell = 0; cell < rows->length; cell++) {
        cursor->remainders[cell] = remaining;
        cursor->places[cell] = counts[cursor->symbols[cell]]++;
        remaining -= rows->weights[cursor->symbols[cell]];
    }
}

void row_cursor_start(struct row_cursor *cursor, const struct census_index *index, uint64_t row)
{
    cursor->index = index;
    cursor->row = row;
    cursor->cell = 0;
    cursor->edge = 0;
    arrangements_unrank(&index->rows, row, cursor->symbols);
    scan_symbols(cursor);
}

/* Only the cells from one end of the move to the other count differently in the new row's rank. */
static inline struct row_move follow(const struct row_cursor *cursor, struct blank_move path)
{
    uint32_t from = path.to; /* The tile goes the opposite way to the blank. */
    uint32_t to = path.from;
    const struct arrangements *rows = &cursor->index->rows;
    const uint8_t *symbols = cursor->symbols;
    uint32_t low = from < to ? from : to;
    uint32_t high = from < to ? to : from;
    uint32_t old_remaining = cursor->remainders[low];
    uint32_t new_remaining = old_remaining;
    uint64_t row = cursor->row - arrangements_step(rows, &old_remaining, symbols[low]) +
                   arrangements_step(rows, &new_remaining, symbols[high]);
    uint32_t passed = 0;
    for (uint32_t cell = low + 1; cell < high; cell++) {
        row += arrangements_step(rows, &new_remaining, symbols[cell]) -
               arrangements_step(rows, &old_remaining, symbols[cell]);
        passed += symbols[cell] == symbols[from];
    }
    row += arrangements_step(rows, &new_remaining, symbols[low]) -
           arrangements_step(rows, &old_remaining, symbols[high]);
    uint32_t place = cursor->places[from];
    return (struct row_move){path, row, symbols[from], place,
                             from < to ? place + passed : place - passed};
}

bool row_cursor_next(struct row_cursor *cursor, struct row_move *move)
{
    const struct graph *graph = cursor->index->run->graph;
    /* Looking round the blanks, or round the tiles if they are fewer, finds every move. */
    bool from_blanks = 2 * cursor->index->rows.counts[ROW_BLANK] <= graph->cells;
    for (uint32_t cell = cursor->cell, edge = cursor->edge; cell < graph->cells; cell++, edge = 0) {
        if ((cursor->symbols[cell] == ROW_BLANK) != from_blanks)
            continue;
        while (edge < graph_degree(graph, cell)) {
            uint32_t other = graph_neighbours(graph, cell)[edge++];
            if ((cursor->symbols[other] == ROW_BLANK) == from_blanks)
                continue;
            cursor->cell = cell;
            cursor->edge = edge;
            *move = follow(cursor, from_blanks ? blank_move_between(cell, other)
                                               : blank_move_between(other, cell));
            return true;
        }
    }
    cursor->cell = 0;
    cursor->edge = 0;
    return false;
}

static void play(struct row_cursor *cursor, struct row_move move)
{
    cursor->row = move.row;
    cursor->symbols[move.path.from] = move.symbol;
    cursor->symbols[move.path.to] = ROW_BLANK;
    scan_symbols(cursor);
}

bool row_cursor_advance(struct row_cursor *cursor, struct row_move *move)
{
    struct blank_move longer = move->path;
    if (!blank_move_extend(cursor->index->run->graph, &longer) ||
        cursor->symbols[longer.to] == ROW_BLANK)
        return false;
    play(cursor, *move);
    *move = follow(cursor, blank_move_between(move->path.to, longer.to));
    return true;
}

void row_cursor_retreat(struct row_cursor *cursor, struct row_move *move)
{
    struct blank_move back = blank_move_between(move->path.from, move->path.from - move->path.step);
    play(cursor, follow(cursor, back));
    *move = follow(cursor, blank_move_reversed(back));
}
