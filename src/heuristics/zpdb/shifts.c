#include "heuristics/zpdb/shifts.h"

#include "model/grid.h"

static uint32_t shifted(uint32_t arrangement, unsigned tiles, unsigned from, unsigned to)
{
    uint32_t result = 0;
    for (unsigned tile = 0; tile < tiles; tile++) {
        unsigned place = nibble_at(arrangement, tile);
        unsigned among_others = place - (place > from);
        result |= (place == from ? to : among_others + (among_others >= to)) << 4 * tile;
    }
    return result;
}

static void prepare_shuffles(struct shifts *shifts, unsigned tiles)
{
    for (unsigned shuffle = 0; shuffle < SHUFFLES; shuffle++) {
        for (uint32_t rank = 0; rank < order_count(tiles); rank++) {
            uint32_t after = shifted(order_unrank(rank, tiles), tiles, shuffle / WORD_TILES,
                                     shuffle % WORD_TILES);
            uint32_t *of_byte = shifts->shuffled[shuffle][rank / 8];
            unsigned bit = 1U << rank % 8;
            for (unsigned lower = 0; lower < bit; lower++)
                of_byte[bit + lower] = of_byte[lower] | 1U << order_rank(after, tiles);
        }
    }
}

/* The shift as the first tiles see it among themselves, or 0 if it leaves their order alone. */
static unsigned shuffle_of(uint32_t before, uint32_t after, unsigned first_tiles, unsigned from,
                           unsigned to)
{
    bool moved = false;
    unsigned inner_from = 0;
    unsigned inner_to = 0;
    for (unsigned tile = 0; tile < first_tiles; tile++) {
        moved |= nibble_at(before, tile) == from;
        inner_from += nibble_at(before, tile) < from;
        inner_to += nibble_at(after, tile) < to;
    }
    return moved && inner_from != inner_to ? inner_from * WORD_TILES + inner_to : 0;
}

static void prepare_shift(struct shift *shift, unsigned tiles, unsigned from, unsigned to)
{
    unsigned first_tiles = tiles < WORD_TILES ? tiles : WORD_TILES;
    unsigned words = shifts_words(tiles);
    unsigned end = words;
    for (unsigned word = 0; word < words; word++) {
        uint32_t before = order_unrank(word * WORD_ORDERS, tiles);
        uint32_t after = shifted(before, tiles, from, to);
        unsigned shuffle = shuffle_of(before, after, first_tiles, from, to);
        shift->words[shuffle ? --end : shift->plain++] = (struct word_shift){
            .source = (uint16_t)word,
            .target = (uint16_t)(order_rank(after, tiles) / WORD_ORDERS),
            .shuffle = (uint16_t)shuffle,
        };
    }
}

void shifts_prepare(struct shifts *shifts, unsigned tiles, unsigned reach)
{
    shifts->words = shifts_words(tiles);
    prepare_shuffles(shifts, tiles < WORD_TILES ? tiles : WORD_TILES);
    for (unsigned from = 0; from < tiles; from++)
        for (unsigned to = 0; to < tiles; to++)
            if (from != to && gap_between(from, to) < reach)
                prepare_shift(&shifts->between[from][to], tiles, from, to);
}

void shifts_apply(const struct shifts *shifts, unsigned from, unsigned to,
                  const uint32_t *restrict source, uint32_t *restrict target)
{
    unsigned words = shifts->words;
    if (from == to) {
        for (unsigned word = 0; word < words; word++)
            target[word] |= source[word];
        return;
    }
    const struct shift *shift = &shifts->between[from][to];
    const struct word_shift *word = shift->words;
    for (const struct word_shift *end = word + shift->plain; word < end; word++)
        target[word->target] |= source[word->source];
    for (; word < shift->words + words; word++) {
        const uint32_t(*of_byte)[256] = shifts->shuffled[word->shuffle];
        uint32_t bits = source[word->source];
        target[word->target] |=
            of_byte[0][bits & 255] | of_byte[1][bits >> 8 & 255] | of_byte[2][bits >> 16];
    }
}
