/* Builds a zero-aware pattern database by a breadth-first search from the goal, with a bit for each
 * state, that moves all the permutations of a placement class at once.
 *
 * The first part tabulates what a move does to a permutation rank. A move takes the tile on the
 * from-th occupied cell to the to-th, whichever tile that is. The 24 permutations that differ only
 * in the relative order of the first four tiles share a word, a bit each. A move keeps them
 * together: it takes the word to another word, and at most shuffles its bits. */
#include "base/context.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "heuristics/zpdb/zpdb.h"
#include "platform/machine.h"

#include <string.h>

enum {
    WORD_TILES = 4,
    WORD_RANKS = 24,
    MAX_WORDS = 40320 / WORD_RANKS,
    SHUFFLES = WORD_TILES * WORD_TILES,
};

struct word_move {
    uint16_t source;
    uint16_t target;
    uint16_t shuffle;
};

struct rank_move {
    unsigned plain; /* How many words, listed first, keep their bits in place. */
    struct word_move words[MAX_WORDS];
};

struct rank_moves {
    unsigned words;
    uint32_t shuffled[SHUFFLES][WORD_RANKS / 8][256]; /* What becomes of each byte of a word. */
    struct rank_move between[MAX_PATTERN_TILES][MAX_PATTERN_TILES];
};

static inline unsigned rank_moves_words(unsigned tiles)
{
    return (factorial(tiles) + WORD_RANKS - 1) / WORD_RANKS;
}

/* The permutation after the tile in place `from` has been taken out and put back in place `to`. */
static uint32_t after_move(uint32_t nibbles, unsigned tiles, unsigned from, unsigned to)
{
    uint32_t result = 0;
    for (unsigned tile = 0; tile < tiles; tile++) {
        unsigned place = nibble_at(nibbles, tile);
        unsigned among_others = place - (place > from);
        result |= (place == from ? to : among_others + (among_others >= to)) << 4 * tile;
    }
    return result;
}

static void prepare_shuffles(struct rank_moves *rank_moves, unsigned tiles)
{
    for (unsigned shuffle = 0; shuffle < SHUFFLES; shuffle++) {
        for (uint32_t rank = 0; rank < factorial(tiles); rank++) {
            uint32_t after = after_move(nibbles_unrank(rank, tiles), tiles, shuffle / WORD_TILES,
                                        shuffle % WORD_TILES);
            uint32_t *of_byte = rank_moves->shuffled[shuffle][rank / 8];
            unsigned bit = 1U << rank % 8;
            for (unsigned lower = 0; lower < bit; lower++)
                of_byte[bit + lower] = of_byte[lower] | 1U << nibbles_rank(after, tiles);
        }
    }
}

/* The move as the first four tiles see it among themselves, or 0 if it keeps their relative
 * order. */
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

static void prepare_rank_move(struct rank_move *move, unsigned tiles, unsigned from, unsigned to)
{
    unsigned first_tiles = tiles < WORD_TILES ? tiles : WORD_TILES;
    unsigned words = rank_moves_words(tiles);
    unsigned end = words;
    for (unsigned word = 0; word < words; word++) {
        uint32_t before = nibbles_unrank(word * WORD_RANKS, tiles);
        uint32_t after = after_move(before, tiles, from, to);
        unsigned shuffle = shuffle_of(before, after, first_tiles, from, to);
        move->words[shuffle ? --end : move->plain++] = (struct word_move){
            .source = (uint16_t)word,
            .target = (uint16_t)(nibbles_rank(after, tiles) / WORD_RANKS),
            .shuffle = (uint16_t)shuffle,
        };
    }
}

/* `rank_moves` must start as zeros. No move passes more than `reach` - 1 other tiles. */
static void rank_moves_prepare(struct rank_moves *rank_moves, unsigned tiles, unsigned reach)
{
    rank_moves->words = rank_moves_words(tiles);
    prepare_shuffles(rank_moves, tiles < WORD_TILES ? tiles : WORD_TILES);
    for (unsigned from = 0; from < tiles; from++)
        for (unsigned to = 0; to < tiles; to++)
            if (from != to && gap_between(from, to) < reach)
                prepare_rank_move(&rank_moves->between[from][to], tiles, from, to);
}

/* Applies a move to the permutations in `source`, a bit each, and adds the results to `target`. */
static void rank_moves_apply(const struct rank_moves *rank_moves, unsigned from, unsigned to,
                             const uint32_t *restrict source, uint32_t *restrict target)
{
    unsigned words = rank_moves->words;
    if (from == to) {
        for (unsigned word = 0; word < words; word++)
            target[word] |= source[word];
        return;
    }
    const struct rank_move *move = &rank_moves->between[from][to];
    const struct word_move *word = move->words;
    for (const struct word_move *end = word + move->plain; word < end; word++)
        target[word->target] |= source[word->source];
    for (; word < move->words + words; word++) {
        const uint32_t(*of_byte)[256] = rank_moves->shuffled[word->shuffle];
        uint32_t bits = source[word->source];
        target[word->target] |=
            of_byte[0][bits & 255] | of_byte[1][bits >> 8 & 255] | of_byte[2][bits >> 16];
    }
}

/* The search goes a class at a time, and keeps three planes of a bit for each state: the frontier,
 * the states seen, and the entries. A move always changes a class's parity. So at each distance
 * half of the classes are only read, and each of the others writes only to itself: the threads need
 * no locks. */

enum { MAX_INCOMING = 28, PLANES = 3, CLASSES_AT_ONCE = 256, WORDS_AT_ONCE = 16 };

/* A move into a class from the class `source`. */
struct incoming_move {
    uint32_t source : 24;
    uint32_t from : 4;
    uint32_t to : 4;
};

struct class_progress {
    uint32_t unseen; /* How many of its permutations have not been reached. */
    bool on_frontier;
    uint8_t parity;
    uint8_t incoming_count;
    struct incoming_move incoming[MAX_INCOMING];
};

/* All of the working memory but for the planes. */
struct zpdb_workspace {
    struct rank_moves rank_moves;
    struct class_progress classes[];
};

struct zpdb_builder {
    const struct zpdb *zpdb;
    struct budget *budget;
    struct zpdb_workspace *space;
    uint32_t class_count;
    size_t words; /* For each class, in each plane. */
    uint32_t *frontier;
    uint32_t *seen;
    uint32_t *entries;
    unsigned distance;
    _Atomic uint64_t reached;
};

static size_t plane_bytes(const struct zpdb *zpdb)
{
    return sizeof(uint32_t) * rank_moves_words(zpdb->tiles) * zpdb->row_bits;
}

static size_t workspace_bytes(const struct zpdb *zpdb)
{
    return sizeof(struct zpdb_workspace) + sizeof(struct class_progress) * zpdb->row_bits;
}

size_t zpdb_build_bytes(const struct zpdb *zpdb)
{
    return PLANES * plane_bytes(zpdb) + sizeof(struct class_progress) * zpdb->row_bits;
}

static void find_incoming(const struct zpdb *zpdb, struct placement_class placement,
                          struct class_progress *progress)
{
    for (uint32_t region = placement.region; region; region &= region - 1) {
        uint32_t beside =
            cells_beside(&zpdb->classes->masks, region & -region) & placement.occupied;
        for (; beside; beside &= beside - 1) {
            uint32_t before = placement.occupied ^ (beside & -beside) ^ (region & -region);
            progress->incoming[progress->incoming_count++] = (struct incoming_move){
                .source = zpdb_class(zpdb, before, cells_first(beside)) & 0xffffff,
                .from = cells_before(before, cells_first(region)) & 15,
                .to = cells_before(placement.occupied, cells_first(beside)) & 15,
            };
        }
    }
}

static void start_from_goal(struct zpdb_builder *builder, struct placement_class *list)
{
    const struct zpdb *zpdb = builder->zpdb;
    const struct class_index *classes = zpdb->classes;
    struct zpdb_workspace *space = builder->space;
    rank_moves_prepare(&space->rank_moves, zpdb->tiles, zpdb->pattern.grid.width);
    class_index_list(&classes->masks, zpdb->tiles, list);
    for (uint32_t number = 0; number < builder->class_count; number++) {
        uint32_t displaced = list[number].occupied ^ zpdb->pattern.homes;
        space->classes[number].unseen = factorial(zpdb->tiles);
        space->classes[number].parity = (uint8_t)cells_parity(&classes->masks, displaced);
        find_incoming(zpdb, list[number], &space->classes[number]);
    }

    uint32_t home = zpdb_class(zpdb, zpdb->pattern.homes, cells_first(zpdb->pattern.region));
    builder->frontier[home * builder->words] = builder->seen[home * builder->words] = 1;
    space->classes[home].on_frontier = true;
    space->classes[home].unseen--;
}

/* A population count. It is written out because baseline x86-64 has no instruction for it, and
 * because compilers vectorize this form. */
static uint32_t count_bits(uint32_t bits)
{
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    bits = (bits + (bits >> 4)) & 0x0f0f0f0f;
    return (bits + (bits >> 8) + (bits >> 16)) & 31;
}

/* Makes the newly reached permutations the class's frontier, and returns how many there are. */
static uint32_t keep_new(const struct zpdb_builder *builder, uint32_t number,
                         const uint32_t *restrict reached)
{
    size_t words = builder->words;
    uint32_t *restrict frontier = builder->frontier + number * words;
    uint32_t *restrict seen = builder->seen + number * words;
    uint32_t *restrict entries = builder->entries + number * words;
    uint32_t count = 0;
    for (size_t word = 0; word < words; word++) {
        frontier[word] = reached[word] & ~seen[word];
        seen[word] |= reached[word];
        count += count_bits(frontier[word]);
    }
    if (builder->distance & 2)
        for (size_t word = 0; word < words; word++)
            entries[word] |= frontier[word];
    return count;
}

static uint32_t advance_class(const struct zpdb_builder *builder, uint32_t number)
{
    const struct class_progress *classes = builder->space->classes;
    uint32_t reached[MAX_WORDS];
    bool entered = false;
    for (unsigned i = 0; i < classes[number].incoming_count; i++) {
        struct incoming_move move = classes[number].incoming[i];
        if (!classes[move.source].on_frontier)
            continue;
        if (!entered)
            memset(reached, 0, builder->words * sizeof *reached);
        entered = true;
        rank_moves_apply(&builder->space->rank_moves, move.from, move.to,
                         builder->frontier + move.source * builder->words, reached);
    }
    return entered ? keep_new(builder, number, reached) : 0;
}

static fifteen_status advance_classes(void *shared, size_t first, size_t end)
{
    struct zpdb_builder *builder = shared;
    uint64_t reached = 0;
    for (size_t number = first; number < end; number++) {
        struct class_progress *progress = &builder->space->classes[number];
        if (progress->parity != builder->distance % 2)
            continue;
        uint32_t count = progress->unseen > 0 ? advance_class(builder, (uint32_t)number) : 0;
        progress->on_frontier = count > 0;
        progress->unseen -= count;
        reached += count;
    }
    builder->reached += reached;
    return FIFTEEN_OK;
}

static void transpose_bits(uint32_t rows[32])
{
    uint32_t mask = 0xffff;
#pragma GCC unroll 5
    for (unsigned half = 16; half > 0; half /= 2, mask ^= mask << half) {
        for (unsigned base = 0; base < 32; base += 2 * half) {
            for (unsigned row = base; row < base + half; row++) {
                uint32_t swapped = (rows[row] >> half ^ rows[row + half]) & mask;
                rows[row + half] ^= swapped;
                rows[row] ^= swapped << half;
            }
        }
    }
}

/* Transposes the plane of entries into the database. IDA* looks up many classes with one
 * permutation rank, so the database has a row for each rank. */
static fifteen_status write_rows(void *shared, size_t first, size_t end)
{
    const struct zpdb_builder *builder = shared;
    const struct zpdb *zpdb = builder->zpdb;
    size_t ranks = factorial(zpdb->tiles);
    for (size_t number = 0; number < builder->class_count; number += 32) {
        for (size_t word = first; word < end; word++) {
            uint32_t square[32];
            for (size_t i = 0; i < 32; i++)
                square[i] = builder->entries[(number + i) * builder->words + word];
            transpose_bits(square);
            for (size_t i = 0; i < WORD_RANKS && i < ranks; i++) {
                size_t row = (word * WORD_RANKS + i) * (zpdb->row_bits / 8);
                memcpy(zpdb->bits + row + number / 8, &square[i], sizeof square[i]);
            }
        }
    }
    return FIFTEEN_OK;
}

static fifteen_status search_outwards(struct zpdb_builder *builder)
{
    double states = (double)builder->class_count * factorial(builder->zpdb->tiles);
    const fifteen_context *context = builder->budget->context;
    struct placement_class *list = memory_allocate(context, builder->class_count, sizeof *list);
    if (!list)
        return FIFTEEN_NO_MEMORY;
    start_from_goal(builder, list);
    memory_free(context, list);

    fifteen_status status = FIFTEEN_OK;
    for (uint64_t before = UINT64_MAX; status == FIFTEEN_OK && builder->reached != before;) {
        before = builder->reached;
        builder->distance++;
        budget_report(builder->budget,
                      (fifteen_progress){.activity = FIFTEEN_ACTIVITY_BUILDING_TABLES,
                                         .fraction = (double)before / states});
        status = parallel_for(builder->budget, builder->class_count, CLASSES_AT_ONCE,
                              advance_classes, builder);
    }
    return status;
}

fifteen_status zpdb_build(const struct zpdb *zpdb, struct budget *budget)
{
    size_t bytes = plane_bytes(zpdb);
    struct zpdb_builder builder = {
        .zpdb = zpdb,
        .budget = budget,
        .space = pages_allocate(workspace_bytes(zpdb), PAGES_SPARSE),
        .class_count = zpdb->classes->count[zpdb->tiles],
        .words = rank_moves_words(zpdb->tiles),
        .frontier = pages_allocate(bytes, PAGES_DENSE),
        .seen = pages_allocate(bytes, PAGES_DENSE),
        .entries = pages_allocate(bytes, PAGES_DENSE),
    };
    bool allocated = builder.space && builder.frontier && builder.seen && builder.entries;
    fifteen_status status = allocated ? search_outwards(&builder) : FIFTEEN_NO_MEMORY;
    pages_free(builder.space, workspace_bytes(zpdb));
    pages_free(builder.frontier, bytes);
    pages_free(builder.seen, bytes);
    if (status == FIFTEEN_OK)
        status = parallel_for(budget, builder.words, WORDS_AT_ONCE, write_rows, &builder);
    pages_free(builder.entries, bytes);
    return status;
}
