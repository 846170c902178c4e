/* The grid16 loop in plain C, with one lane. The operations here are also the specification of
 * those for AVX2 and AVX-512. */
#include "heuristics/grid16/grid16.h"

enum { LANES = 1 };

typedef uint32_t lanes;             /* A word in each lane. C's operators work on them. */
typedef unsigned lane_mask;         /* A subset of the lanes. */
typedef lane_mask packer;           /* What it takes to move the chosen lanes to the front. */
typedef const uint32_t *word_table; /* 8 words, for lanes_pick(). */
typedef const uint8_t *byte_table;  /* 16 bytes, for lanes_pick_byte(). */

/* clang-format off */
static inline lanes lanes_all(uint32_t word) { return word; }
static inline lanes lanes_load(const uint32_t *words) { return *words; }
static inline void lanes_store(uint32_t *words, lanes value) { *words = value; }
static inline lanes lanes_min(lanes a, lanes b) { return a < b ? a : b; }
static inline lanes lanes_fill_nibbles(lanes nibble) { return nibble * 0x11111111; }

static inline lane_mask lanes_nonzero(lanes value) { return value != 0; }
/* Both must be below 2^31. */
static inline lane_mask lanes_below(lanes a, lanes b) { return a < b; }
/* Without a branch, which would be mispredicted. */
static inline lanes lanes_select(lane_mask chosen, lanes yes, lanes no) { return no ^ ((yes ^ no) & -chosen); }

/* The first `count` lanes, which is at least 1 and may be more than there are. */
static inline lane_mask mask_first(size_t count) { (void)count; return 1; }
static inline lane_mask mask_and(lane_mask a, lane_mask b) { return a & b; }
static inline lane_mask mask_but(lane_mask a, lane_mask b) { return a & ~b; }
static inline unsigned mask_bits(lane_mask chosen) { return chosen; }
static inline size_t mask_count(lane_mask chosen) { return chosen; }

static inline packer packer_for(lane_mask chosen) { return chosen; }
static inline lanes lanes_pack(lanes value, packer packing) { (void)packing; return value; }

static inline word_table word_table_of(const uint32_t words[8]) { return words; }
static inline byte_table byte_table_of(const uint8_t bytes[16]) { return bytes; }
static inline lanes lanes_pick(word_table table, lanes index) { return table[index]; }
static inline lanes lanes_pick_byte(byte_table table, lanes index) { return table[index]; }
/* clang-format on */

/* The set of cells that the tiles occupy. */
static inline lanes lanes_occupied(lanes nibbles)
{
    uint32_t occupied = 0;
#pragma GCC unroll 8
    for (unsigned tile = 0; tile < MAX_PATTERN_TILES; tile++)
        occupied |= 1U << nibble_at(nibbles, tile);
    return occupied;
}

/* nibbles_rank() of the tiles whose nibbles are set in `tile_nibbles`. The others, put on the last
 * cell, have no tile after them and so add nothing. */
static inline lanes lanes_rank(lanes nibbles, lanes tile_nibbles)
{
    return nibbles_rank(nibbles | ~tile_nibbles, MAX_PATTERN_TILES);
}

#include "heuristics/grid16/best_first.h"
#include "heuristics/grid16/loop.h"

void grid16_loop_portable(const struct grid16_kernel *grid16, struct dfs *dfs)
{
    run_loop(grid16, dfs);
}

enum iteration_end grid16_best_first_portable(const struct grid16_kernel *grid16, struct dfs *dfs)
{
    return run_best_first(grid16, dfs);
}
