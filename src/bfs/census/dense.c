/* The dense census: breadth-first search over an array with a bit for each board, a whole row of
 * the index at a time.
 *
 * Each pass marks the boards that lie one move from any marked board. A row pulls from its
 * neighbours, so no two threads write to the same row, and it sleeps until a neighbour changes. If
 * every move changes a board's parity, rows that are awake together are never neighbours, so the
 * pass can work in place. Otherwise it reads one copy of the array and writes another. */
#include "base/context.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "bfs/census/census.h"
#include "platform/machine.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    BYTE_VALUES = 256,
    ROW_OVERHEAD = 256, /* Finding a row's moves costs about as much as this many of its bytes. */
    RANGE_BYTES = 1 << 18,
    RANGES_PER_REPORT = 256,
};

/* A lane in working form. In a stored row it takes only as many bytes as it needs. */
union lane {
    uint64_t words[2];
    uint8_t bytes[MAX_BITS / 8];
};

/* How a row is stored, and the tables that permute the bits of its lanes. */
struct row_format {
    const struct census_index *index;
    uint32_t count; /* Lanes in a row. */
    uint32_t width; /* Bytes in a stored lane. */
    size_t row_bytes;
    union lane mask;
    /* By an inner tile's old and new place, a byte's position in a lane after the move, and the
     * byte's value: where those bits were before the move. */
    union lane *shuffles;
};

static struct row_format plan_row_format(const struct census_index *index)
{
    struct row_format format = {
        .index = index,
        .count = (uint32_t)index->outer.orders.total,
        .width = (uint32_t)(index->inner.orders.total + 7) / 8,
    };
    format.row_bytes = (size_t)format.count * format.width;
    memset(format.mask.bytes, UINT8_MAX, format.width);
    return format;
}

static size_t shuffle_start(const struct row_format *format, uint32_t from, uint32_t to)
{
    return (size_t)(from * format->index->inner.orders.length + to) * format->width * BYTE_VALUES;
}

static size_t shuffle_bytes(const struct row_format *format)
{
    return shuffle_start(format, format->index->inner.orders.length, 0) * sizeof(union lane);
}

static inline void join(union lane *lane, union lane other)
{
    lane->words[0] |= other.words[0];
    lane->words[1] |= other.words[1];
}

static void fill_shuffle(const struct row_format *format, const uint16_t *shift,
                         union lane *shuffle)
{
    for (uint32_t bit = 0; bit < format->index->inner.orders.total; bit++)
        shuffle[shift[bit] / 8 * BYTE_VALUES + (1 << shift[bit] % 8)].bytes[bit / 8] =
            (uint8_t)(1 << bit % 8);
    for (uint32_t byte = 0; byte < format->width; byte++, shuffle += BYTE_VALUES) {
        for (uint32_t value = 1; value < BYTE_VALUES; value++) {
            shuffle[value] = shuffle[value & -value];
            join(&shuffle[value], shuffle[value & (value - 1)]);
        }
    }
}

/* The index must be prepared. Returns false if memory ran out. */
static bool prepare_shuffles(struct row_format *format)
{
    const struct tile_class *inner = &format->index->inner;
    format->shuffles = memory_allocate(format->index->run->context, shuffle_bytes(format), 1);
    for (uint32_t from = 0; format->shuffles && from < inner->orders.length; from++)
        for (uint32_t to = 0; to < inner->orders.length; to++)
            if (from != to)
                fill_shuffle(format, class_shift(inner, from, to),
                             format->shuffles + shuffle_start(format, from, to));
    return format->shuffles != NULL;
}

static union lane load_short(const uint8_t *bytes, size_t count)
{
    union lane lane = {{0}};
    memcpy(lane.bytes, bytes, count);
    return lane;
}

/* Loads a lane as whole words, which is quickest, so its spare bytes hold the start of the next
 * lane. It never reads the next row, which another thread may be writing. */
static inline union lane load(const uint8_t *row, size_t row_bytes, size_t offset)
{
    if (offset + sizeof(union lane) > row_bytes)
        return load_short(row + offset, row_bytes - offset);
    union lane lane;
    memcpy(&lane, row + offset, sizeof lane);
    return lane;
}

static void pull_shuffled(const struct row_format *format, const union lane *shuffle,
                          const uint8_t *row, union lane *restrict reached)
{
    size_t width = format->width;
    for (uint32_t i = 0; i < format->count; i++) {
        union lane lane = load(row, format->row_bytes, i * width);
        if ((lane.words[0] | lane.words[1]) == 0)
            continue;
        union lane sources = reached[i];
        for (size_t byte = 0; byte < width; byte++)
            join(&sources, shuffle[byte * BYTE_VALUES + row[i * width + byte]]);
        reached[i] = sources;
    }
}

/* Marks in `reached` the boards that the move takes to a board that is marked in `row`. */
static void pull_row(const struct row_format *format, const struct row_move *move,
                     const uint8_t *row, union lane *restrict reached)
{
    size_t width = format->width;
    size_t row_bytes = format->row_bytes;
    if (move->symbol == ROW_INNER && move->from != move->to) {
        pull_shuffled(format, format->shuffles + shuffle_start(format, move->from, move->to), row,
                      reached);
    } else if (move->symbol == ROW_OUTER && move->from != move->to) {
        const uint16_t *shift = class_shift(&format->index->outer, move->from, move->to);
        for (uint32_t i = 0; i < format->count; i++)
            join(&reached[i], load(row, row_bytes, shift[i] * width));
    } else {
        for (uint32_t i = 0; i < format->count; i++)
            join(&reached[i], load(row, row_bytes, i * width));
    }
}

/* A population count. Without the instruction, __builtin_popcountll() is a call for each word. */
static inline uint64_t count_bits(union lane lane)
{
    uint64_t sums = 0;
    for (int i = 0; i < 2; i++) {
        uint64_t pairs = lane.words[i] - (lane.words[i] >> 1 & 0x5555555555555555U);
        sums += (pairs & 0x3333333333333333U) + (pairs >> 2 & 0x3333333333333333U);
    }
    return ((sums & 0x0f0f0f0f0f0f0f0fU) + (sums >> 4 & 0x0f0f0f0f0f0f0f0fU)) *
               0x0101010101010101U >>
           56;
}

/* Leaves in `reached` only the boards that are not marked in `row`, and counts them. */
static uint64_t keep_new(const struct row_format *format, const uint8_t *row,
                         union lane *restrict reached)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < format->count; i++) {
        union lane old = load(row, format->row_bytes, (size_t)i * format->width);
        reached[i].words[0] &= format->mask.words[0] & ~old.words[0];
        reached[i].words[1] &= format->mask.words[1] & ~old.words[1];
        count += count_bits(reached[i]);
    }
    return count;
}

/* Marks these boards too in a stored row. Their lanes' spare bytes must be zero. */
static void mark_boards(const struct row_format *format, const union lane *boards,
                        uint8_t *restrict row)
{
    size_t width = format->width;
    size_t row_bytes = format->row_bytes;
    /* Each lane is loaded before the one that overlaps it is stored, which would stall the load. */
    union lane next = load(row, row_bytes, 0);
    for (size_t offset = 0; offset < row_bytes; offset += width) {
        union lane lane = next;
        next = load(row, row_bytes, offset + width);
        join(&lane, *boards++);
        if (offset + sizeof lane <= row_bytes)
            memcpy(row + offset, &lane, sizeof lane);
        else
            memcpy(row + offset, &lane, width);
    }
}

/* The boards with the lowest addresses among those that the threads find in one pass. */
struct antipodes {
    struct lock lock;
    _Atomic uint64_t last_row; /* No later row can hold one of them. */
    size_t count;
    struct board_address addresses[2 * MAX_ANTIPODES];
};

static void antipodes_start(struct antipodes *antipodes)
{
    antipodes->lock = (struct lock)LOCK_INITIALIZER;
    antipodes->last_row = UINT64_MAX;
    antipodes->count = 0;
}

static int compare_addresses(const void *a, const void *b)
{
    const struct board_address *first = a;
    const struct board_address *second = b;
    if (first->row != second->row)
        return first->row < second->row ? -1 : 1;
    return (int)(first->lane * MAX_BITS + first->bit) -
           (int)(second->lane * MAX_BITS + second->bit);
}

/* Sorts the addresses, and keeps the first MAX_ANTIPODES. */
static void antipodes_trim(struct antipodes *antipodes)
{
    qsort(antipodes->addresses, antipodes->count, sizeof *antipodes->addresses, compare_addresses);
    if (antipodes->count < MAX_ANTIPODES)
        return;
    antipodes->count = MAX_ANTIPODES;
    antipodes->last_row = antipodes->addresses[MAX_ANTIPODES - 1].row;
}

/* Offers the boards that were found in a row. Safe on any thread. */
static void antipodes_offer(struct antipodes *antipodes, const struct row_format *format,
                            uint64_t row, const union lane *boards)
{
    if (row > atomic_load_explicit(&antipodes->last_row, memory_order_relaxed))
        return;
    lock_acquire(&antipodes->lock);
    size_t taken = 0;
    for (uint32_t lane = 0; lane < format->count && taken < MAX_ANTIPODES; lane++) {
        for (uint32_t byte = 0; byte < format->width; byte++) {
            for (unsigned bits = boards[lane].bytes[byte]; bits != 0; bits &= bits - 1, taken++) {
                if (antipodes->count == sizeof antipodes->addresses / sizeof *antipodes->addresses)
                    antipodes_trim(antipodes);
                antipodes->addresses[antipodes->count++] =
                    (struct board_address){row, lane, 8 * byte + (uint32_t)__builtin_ctz(bits)};
            }
        }
    }
    lock_release(&antipodes->lock);
}

struct dense_search {
    struct census_index index;
    struct row_format format;
    bool is_multi_tile;
    uint8_t *before; /* The boards that were marked when this pass began. */
    uint8_t *after;  /* Those marked when it ends. It may be the same array. */
    /* By row: bit 0 wakes it for the next even pass, and bit 1 for the next odd pass. */
    atomic_uchar *awake;
    unsigned pass;
    size_t first_row; /* The start of the rows that the threads are sharing. */
    _Atomic uint64_t found;
    struct antipodes antipodes[2]; /* From the latest even pass and the latest odd one. */
};

double census_dense_bytes(const struct census_run *run)
{
    struct census_index index;
    if (!census_index_plan(run, &index))
        return HUGE_VAL;
    struct row_format format = plan_row_format(&index);
    return index.row_count * (census_run_bits_per_board(run) * (double)format.row_bytes + 1) +
           census_index_table_bytes(&index) +
           (double)(shuffle_bytes(&format) + sizeof(struct dense_search));
}

static void wake(struct dense_search *dense, uint64_t row)
{
    unsigned char flag = (unsigned char)(1 << (dense->pass + 1) % 2);
    if (!(atomic_load_explicit(&dense->awake[row], memory_order_relaxed) & flag))
        atomic_fetch_or_explicit(&dense->awake[row], flag, memory_order_relaxed);
}

static void wake_neighbours(struct dense_search *dense, struct row_cursor *cursor)
{
    for (struct row_move move; row_cursor_next(cursor, &move);) {
        uint32_t blank = move.path.from;
        do
            wake(dense, move.row);
        while (dense->is_multi_tile && row_cursor_advance(cursor, &move));
        while (move.path.from != blank)
            row_cursor_retreat(cursor, &move);
    }
}

static void add_boards(struct dense_search *dense, struct row_cursor *cursor,
                       const union lane *boards)
{
    mark_boards(&dense->format, boards, dense->after + cursor->row * dense->format.row_bytes);
    antipodes_offer(&dense->antipodes[dense->pass % 2], &dense->format, cursor->row, boards);
    wake_neighbours(dense, cursor);
    /* The next pass must bring the other copy of this row up to date. */
    if (dense->after != dense->before)
        wake(dense, cursor->row);
}

/* Marks in `reached` the boards from which a move that begins with `move` leads to a marked board.
 *
 * A multi-tile move of k tiles passes through the rows of the shorter ones. So this starts at the
 * far end of the line, and merges in each row on the way back, as Horner's rule does: all k moves
 * together take k pulls. */
static void pull_line(const struct dense_search *dense, struct row_cursor *cursor,
                      struct row_move *move, union lane *reached)
{
    const struct row_format *format = &dense->format;
    uint32_t blank = move->path.from;
    while (dense->is_multi_tile && row_cursor_advance(cursor, move))
        continue;
    const uint8_t *targets = dense->before + move->row * format->row_bytes;
    uint8_t merged[MAX_LANES * sizeof(union lane)];
    while (move->path.from != blank) {
        union lane pulled[MAX_LANES];
        memset(pulled, 0, format->count * sizeof *pulled);
        pull_row(format, move, targets, pulled);
        targets =
            memcpy(merged, dense->before + cursor->row * format->row_bytes, format->row_bytes);
        if (keep_new(format, merged, pulled) > 0)
            mark_boards(format, pulled, merged);
        row_cursor_retreat(cursor, move);
    }
    pull_row(format, move, targets, reached);
}

/* Marks the row's boards that are one move from a marked board, and counts the new ones. */
static uint64_t expand_row(struct dense_search *dense, uint64_t row)
{
    const struct row_format *format = &dense->format;
    union lane reached[MAX_LANES];
    memset(reached, 0, format->count * sizeof *reached);
    struct row_cursor cursor;
    row_cursor_start(&cursor, &dense->index, row);
    for (struct row_move move; row_cursor_next(&cursor, &move);)
        pull_line(dense, &cursor, &move, reached);

    const uint8_t *marked = dense->before + row * format->row_bytes;
    if (dense->after != dense->before)
        memcpy(dense->after + row * format->row_bytes, marked, format->row_bytes);
    uint64_t found = keep_new(format, marked, reached);
    if (found > 0)
        add_boards(dense, &cursor, reached);
    return found;
}

static fifteen_status expand_rows(void *shared, size_t first, size_t end)
{
    struct dense_search *dense = shared;
    unsigned char flag = (unsigned char)(1 << dense->pass % 2);
    uint64_t found = 0;
    for (size_t row = dense->first_row + first; row < dense->first_row + end; row++) {
        if (!(atomic_load_explicit(&dense->awake[row], memory_order_relaxed) & flag))
            continue;
        atomic_fetch_and_explicit(&dense->awake[row], (unsigned char)~flag, memory_order_relaxed);
        found += expand_row(dense, row);
    }
    dense->found += found;
    return FIFTEEN_OK;
}

static void mark_goal(struct dense_search *dense, const fifteen_board *goal)
{
    struct board_address address = census_index_find(&dense->index, goal->tiles);
    union lane boards[MAX_LANES] = {{{0}}};
    boards[address.lane].bytes[address.bit / 8] = (uint8_t)(1 << address.bit % 8);
    struct row_cursor cursor;
    row_cursor_start(&cursor, &dense->index, address.row);
    antipodes_start(&dense->antipodes[0]);
    add_boards(dense, &cursor, boards);
}

static fifteen_status make_pass(struct dense_search *dense, struct census_run *run)
{
    uint8_t *spare = dense->before;
    dense->before = dense->after;
    dense->after = spare;
    dense->pass++;
    dense->found = 0;
    antipodes_start(&dense->antipodes[dense->pass % 2]);

    size_t rows = (size_t)dense->index.rows.total;
    size_t range = RANGE_BYTES / (dense->format.row_bytes + ROW_OVERHEAD);
    size_t stretch = range * RANGES_PER_REPORT * run->context->threads;
    fifteen_status status = FIFTEEN_OK;
    for (size_t first = 0; first < rows && status == FIFTEEN_OK; first += stretch) {
        dense->first_row = first;
        status = parallel_for(&run->budget, rows - first < stretch ? rows - first : stretch, range,
                              expand_rows, dense);
        census_run_report(run, dense->found);
    }
    return status;
}

static fifteen_status search(struct dense_search *dense, struct census_run *run)
{
    mark_goal(dense, run->goal);
    for (;;) {
        fifteen_status status = make_pass(dense, run);
        if (status != FIFTEEN_OK)
            return status;
        if (dense->found == 0)
            break;
        if (!census_run_add_depth(run, dense->found))
            return FIFTEEN_NO_MEMORY;
    }
    struct antipodes *farthest = &dense->antipodes[(dense->pass - 1) % 2];
    antipodes_trim(farthest);
    for (size_t i = 0; i < farthest->count; i++) {
        fifteen_board *board = census_run_add_antipode(run);
        if (!board || !census_index_board(&dense->index, farthest->addresses[i], board->tiles))
            return FIFTEEN_NO_MEMORY;
    }
    return FIFTEEN_OK;
}

static fifteen_status search_in_pages(struct dense_search *dense, struct census_run *run)
{
    size_t rows = (size_t)dense->index.rows.total;
    size_t copy = rows * dense->format.row_bytes;
    size_t copies = census_run_bits_per_board(run) * copy;
    uint8_t *pages = pages_allocate(copies + rows, PAGES_DENSE);
    if (!pages)
        return FIFTEEN_NO_MEMORY;
    dense->before = pages;
    dense->after = pages + copies - copy;
    dense->awake = (atomic_uchar *)(pages + copies);
    fifteen_status status = search(dense, run);
    pages_free(pages, copies + rows);
    return status;
}

fifteen_status census_dense_count(struct census_run *run)
{
    struct dense_search *dense = memory_allocate(run->context, 1, sizeof *dense);
    if (!dense)
        return FIFTEEN_NO_MEMORY;
    census_index_plan(run, &dense->index);
    dense->format = plan_row_format(&dense->index);
    dense->is_multi_tile = run->metric == FIFTEEN_METRIC_MTM;
    fifteen_status status = census_index_prepare(&dense->index) && prepare_shuffles(&dense->format)
                                ? search_in_pages(dense, run)
                                : FIFTEEN_NO_MEMORY;
    memory_free(run->context, dense->format.shuffles);
    census_index_free(&dense->index);
    memory_free(run->context, dense);
    return status;
}
