#include "bfs/census/lanes.h"

#include "base/memory.h"

#include <string.h>

enum { BYTE_VALUES = 256 };

struct lanes lanes_plan(const struct numbering *numbering)
{
    struct lanes lanes = {
        .numbering = numbering,
        .count = (uint32_t)numbering->outer.orders.total,
        .width = (uint32_t)(numbering->inner.orders.total + 7) / 8,
    };
    lanes.row_bytes = (size_t)lanes.count * lanes.width;
    memset(lanes.mask.bytes, UINT8_MAX, lanes.width);
    return lanes;
}

static size_t shuffle_start(const struct lanes *lanes, uint32_t from, uint32_t to)
{
    return (size_t)(from * lanes->numbering->inner.orders.length + to) * lanes->width * BYTE_VALUES;
}

size_t lanes_table_bytes(const struct lanes *lanes)
{
    return shuffle_start(lanes, lanes->numbering->inner.orders.length, 0) * sizeof(union lane);
}

static inline void join(union lane *lane, union lane other)
{
    lane->words[0] |= other.words[0];
    lane->words[1] |= other.words[1];
}

static void fill_shuffle(const struct lanes *lanes, const uint16_t *shift, union lane *shuffle)
{
    for (uint32_t bit = 0; bit < lanes->numbering->inner.orders.total; bit++)
        shuffle[shift[bit] / 8 * BYTE_VALUES + (1 << shift[bit] % 8)].bytes[bit / 8] =
            (uint8_t)(1 << bit % 8);
    for (uint32_t byte = 0; byte < lanes->width; byte++, shuffle += BYTE_VALUES) {
        for (uint32_t value = 1; value < BYTE_VALUES; value++) {
            shuffle[value] = shuffle[value & -value];
            join(&shuffle[value], shuffle[value & (value - 1)]);
        }
    }
}

bool lanes_prepare(struct lanes *lanes)
{
    const struct class *inner = &lanes->numbering->inner;
    lanes->shuffles =
        memory_allocate(lanes->numbering->canvass->context, lanes_table_bytes(lanes), 1);
    for (uint32_t from = 0; lanes->shuffles && from < inner->orders.length; from++)
        for (uint32_t to = 0; to < inner->orders.length; to++)
            if (from != to)
                fill_shuffle(lanes, class_shift(inner, from, to),
                             lanes->shuffles + shuffle_start(lanes, from, to));
    return lanes->shuffles != NULL;
}

void lanes_free(struct lanes *lanes)
{
    memory_free(lanes->numbering->canvass->context, lanes->shuffles);
}

static union lane load_short(const uint8_t *bytes, size_t count)
{
    union lane lane = {{0}};
    memcpy(lane.bytes, bytes, count);
    return lane;
}

/* Whole words are quickest, so the spare bytes hold what follows. They never come from the next
 * row, which another thread may be writing. */
static inline union lane load(const uint8_t *row, size_t row_bytes, size_t offset)
{
    if (offset + sizeof(union lane) > row_bytes)
        return load_short(row + offset, row_bytes - offset);
    union lane lane;
    memcpy(&lane, row + offset, sizeof lane);
    return lane;
}

static void pull_shuffled(const struct lanes *lanes, const union lane *shuffle, const uint8_t *row,
                          union lane *restrict reached)
{
    size_t width = lanes->width;
    for (uint32_t i = 0; i < lanes->count; i++) {
        union lane lane = load(row, lanes->row_bytes, i * width);
        if ((lane.words[0] | lane.words[1]) == 0)
            continue;
        union lane sources = reached[i];
        for (size_t byte = 0; byte < width; byte++)
            join(&sources, shuffle[byte * BYTE_VALUES + row[i * width + byte]]);
        reached[i] = sources;
    }
}

void lanes_pull(const struct lanes *lanes, struct link link, const uint8_t *row,
                union lane *restrict reached)
{
    size_t width = lanes->width;
    size_t row_bytes = lanes->row_bytes;
    if (link.symbol == ROW_INNER && link.from != link.to) {
        pull_shuffled(lanes, lanes->shuffles + shuffle_start(lanes, link.from, link.to), row,
                      reached);
    } else if (link.symbol == ROW_OUTER && link.from != link.to) {
        const uint16_t *shift = class_shift(&lanes->numbering->outer, link.from, link.to);
        for (uint32_t i = 0; i < lanes->count; i++)
            join(&reached[i], load(row, row_bytes, shift[i] * width));
    } else {
        for (uint32_t i = 0; i < lanes->count; i++)
            join(&reached[i], load(row, row_bytes, i * width));
    }
}

/* Without the instruction, the compiler's own count is a call for each word. */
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

uint64_t lanes_keep_new(const struct lanes *lanes, const uint8_t *row, union lane *restrict reached)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < lanes->count; i++) {
        union lane old = load(row, lanes->row_bytes, (size_t)i * lanes->width);
        reached[i].words[0] &= lanes->mask.words[0] & ~old.words[0];
        reached[i].words[1] &= lanes->mask.words[1] & ~old.words[1];
        count += count_bits(reached[i]);
    }
    return count;
}

void lanes_mark(const struct lanes *lanes, const union lane *boards, uint8_t *restrict row)
{
    size_t width = lanes->width;
    size_t row_bytes = lanes->row_bytes;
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
