/* The batched kernel's loop, written once over `lanes` and compiled for each instruction set.
 *
 * A recursive search waits for memory at every node. This one keeps its stack as columns, and each
 * round moves three batches on by a stage, so that no entry is read until long after its prefetch:
 *
 *   expand       takes parents off the stack, makes one child of each, asks for its first entry
 *   sift         reads first entries, drops the children past the bound, asks for second entries
 *   push         reads second entries, and puts the survivors on the stack
 *
 * Nothing branches on a node: survivors are packed to the front of each vector. */
#ifndef FIFTEEN_HEURISTICS_GRID16_LOOP_H
#define FIFTEEN_HEURISTICS_GRID16_LOOP_H

#include "heuristics/grid16/node.h"

#define INLINE static inline __attribute__((always_inline))
#define FOR_UNROLLED(header) _Pragma("GCC unroll 16") for (header)

/* What the loop reads, in the form that vectors want. */
struct loop {
    const struct batched_kernel *batched;
    unsigned groups;
    const uint32_t *bits;
    const uint16_t *block_numbers;
    const uint32_t *successors;
    word_table first_bit;
    word_table row_bits;
    word_table tile_nibbles;
    word_table blank_step;
    byte_table second_view_cell;
    byte_table first_direction;
    struct workbench *bench;
    size_t height;
    lanes lowest_tally;
};

struct nodes {
    lanes column[MAX_COLUMNS];
};

INLINE unsigned column_count(const struct loop *loop)
{
    return ARRANGEMENTS + VIEWS * loop->groups;
}

INLINE struct nodes nodes_load(const struct loop *loop, const uint32_t *first, size_t stride)
{
    struct nodes nodes = {0};
    FOR_UNROLLED (unsigned i = 0; i < column_count(loop); i++)
        nodes.column[i] = lanes_load(first + i * stride);
    return nodes;
}

/* Stores the chosen nodes side by side, and returns how many they are. */
INLINE size_t nodes_pack(const struct loop *loop, const struct nodes *nodes, choice chosen,
                         uint32_t *first, size_t stride)
{
    packer packing = packer_for(chosen);
    FOR_UNROLLED (unsigned i = 0; i < column_count(loop); i++)
        lanes_store(first + i * stride, lanes_pack(nodes->column[i], packing));
    return choice_count(chosen);
}

/* Moves the tile on `from` in one view, and returns the slot of its group. */
INLINE lanes slide(const struct loop *loop, struct nodes *nodes, unsigned view, lanes from,
                   lanes to)
{
    lanes sought = lanes_fill_nibbles(from);
    lanes change = lanes_fill_nibbles(from ^ to);
    lanes slot = lanes_all(view * MAX_GROUPS);
    FOR_UNROLLED (unsigned group = 0; group < loop->groups; group++) {
        lanes *arrangement = &nodes->column[ARRANGEMENTS + group * VIEWS + view];
        lanes differing = *arrangement ^ sought;
        lanes hits = ~(((differing & 0x77777777) + 0x77777777) | differing) & 0x88888888;
        *arrangement ^= change & ((hits << 1) - (hits >> 3));
        if (group > 0)
            slot = lanes_select(lanes_nonzero(hits), lanes_all(view * MAX_GROUPS + group), slot);
    }
    return slot;
}

/* Makes each node's first move that has not been made, and leaves a query in its route. */
INLINE void make_children(const struct loop *loop, struct nodes *nodes)
{
    lanes route = nodes->column[ROUTE];
    lanes direction = lanes_pick_byte(loop->first_direction, route & STATE_MOVES);
    lanes to = route >> STATE_BLANK_SHIFT & 15;
    lanes from = (to + lanes_pick(loop->blank_step, direction)) & 15;
    lanes first = slide(loop, nodes, 0, from, to);
    lanes second = slide(loop, nodes, 1, lanes_pick_byte(loop->second_view_cell, from),
                         lanes_pick_byte(loop->second_view_cell, to));

    /* Only a view with no slack can prune, so such a view goes first. */
    choice has_slack = lanes_nonzero(nodes->column[TALLY] & MAX_SLACK << TALLY_SLACK_SHIFT);
    lanes slots = lanes_select(has_slack, second | first << QUERY_SECOND_SHIFT,
                               first | second << QUERY_SECOND_SHIFT);
    lanes edge = (route >> STATE_NUMBER_SHIFT) * DIRECTIONS + direction;
    nodes->column[ROUTE] = slots | from << QUERY_BLANK_SHIFT | edge << QUERY_EDGE_SHIFT;
    nodes->column[TALLY] -= 1U << TALLY_LEFT_SHIFT;
}

INLINE choice in_second_view(lanes slot)
{
    return lanes_below(lanes_all(MAX_GROUPS - 1), slot);
}

/* Works out which entry each node in flight needs, and prefetches it. Here and below, plain loads
 * in a loop of their own overlap far better than gather instructions do. */
INLINE void ask(const struct loop *loop, struct flight *flight, unsigned slot_shift)
{
    size_t count = flight->count;
    uint32_t *blocks = loop->bench->fetched;
    for (size_t i = 0; i < count; i += LANES) {
        struct nodes nodes = nodes_load(loop, &flight->columns[0][i], FLIGHT_STRIDE);
        lanes slot = nodes.column[ROUTE] >> slot_shift & 7;
        lanes arrangement = nodes.column[ARRANGEMENTS];
        FOR_UNROLLED (unsigned j = 1; j < VIEWS * loop->groups; j++) {
            choice is_other = lanes_nonzero(slot ^ (j % VIEWS * MAX_GROUPS + j / VIEWS));
            arrangement = lanes_select(is_other, arrangement, nodes.column[ARRANGEMENTS + j]);
        }
        lanes blank = nodes.column[ROUTE] >> QUERY_BLANK_SHIFT & 15;
        blank = lanes_select(in_second_view(slot), lanes_pick_byte(loop->second_view_cell, blank),
                             blank);
        lanes rank = lanes_rank(arrangement, lanes_pick(loop->tile_nibbles, slot));
        lanes_store(&blocks[i], lanes_occupied(arrangement) * MAX_NARROW_CELLS + blank);
        lanes_store(&flight->entries[i],
                    lanes_pick(loop->first_bit, slot) + rank * lanes_pick(loop->row_bits, slot));
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        flight->entries[i] += loop->block_numbers[blocks[i]];
        __builtin_prefetch(&loop->bits[flight->entries[i] / 32]);
    }
}

INLINE void fetch(const uint32_t *table, const uint32_t *indices, unsigned shift, size_t count,
                  uint32_t *words)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        words[i] = table[indices[i] >> shift];
}

/* Takes fetched entries into the tallies, and chooses the nodes that are still within the bound. */
INLINE choice answer(const struct loop *loop, const struct flight *flight, size_t i,
                     unsigned slot_shift, struct nodes *nodes)
{
    lanes entry = lanes_load(&loop->bench->fetched[i]) >> (lanes_load(&flight->entries[i]) & 31);
    lanes slot = nodes->column[ROUTE] >> slot_shift & 7;
    lanes tally = nodes->column[TALLY];
    lanes residue = tally >> (slot << 1);
    lanes led_away = ~((residue + 1) >> 1 ^ entry) & 1;
    lanes slack_shift =
        lanes_select(in_second_view(slot), lanes_all(TALLY_SLACK_SHIFT + SLACK_BITS),
                     lanes_all(TALLY_SLACK_SHIFT));
    choice past_bound = lanes_below(tally >> slack_shift & MAX_SLACK, led_away);
    tally ^= (((residue ^ entry << 1) & 2) | 1) << (slot << 1);
    nodes->column[TALLY] = tally - (led_away << slack_shift);
    return choice_but(choice_first(flight->count - i), past_bound);
}

INLINE void expand(struct loop *loop, size_t count, struct flight *children)
{
    uint32_t *stack = loop->bench->stack[0];
    size_t first = loop->height - count;
    loop->height = first;
    for (size_t i = 0; i < count; i += LANES) {
        struct nodes nodes = nodes_load(loop, stack + first + i, STACK_HEIGHT);
        struct nodes parents = nodes;
        parents.column[ROUTE] &= parents.column[ROUTE] - 1;
        choice has_more = lanes_nonzero(parents.column[ROUTE] & STATE_MOVES);
        lanes trail = nodes.column[TRAIL];
        lanes has_room = ~trail >> TRAIL_CHOICES;
        parents.column[TRAIL] = trail << has_room | has_room;
        nodes.column[TRAIL] = lanes_select(has_more, trail << has_room, trail);
        loop->height += nodes_pack(loop, &parents, choice_and(choice_first(count - i), has_more),
                                   stack + loop->height, STACK_HEIGHT);
        make_children(loop, &nodes);
        FOR_UNROLLED (unsigned j = 0; j < column_count(loop); j++)
            lanes_store(&children->columns[j][i], nodes.column[j]);
    }
    children->count = count;
    ask(loop, children, 0);
}

INLINE void sift(const struct loop *loop, const struct flight *children, struct flight *survivors)
{
    size_t count = 0;
    fetch(loop->bits, children->entries, 5, children->count, loop->bench->fetched);
    for (size_t i = 0; i < children->count; i += LANES) {
        struct nodes nodes = nodes_load(loop, &children->columns[0][i], FLIGHT_STRIDE);
        choice within = answer(loop, children, i, 0, &nodes);
        count += nodes_pack(loop, &nodes, within, &survivors->columns[0][count], FLIGHT_STRIDE);
    }
    survivors->count = count;
    ask(loop, survivors, QUERY_SECOND_SHIFT);
}

/* Returns whether to go on. */
INLINE bool push(struct loop *loop, const struct flight *survivors, struct exploration *exploration)
{
    uint32_t *states = loop->bench->states;
    fetch(loop->bits, survivors->entries, 5, survivors->count, loop->bench->fetched);
    fetch(loop->successors, survivors->columns[ROUTE], QUERY_EDGE_SHIFT, survivors->count, states);
    for (size_t i = 0; i < survivors->count; i += LANES) {
        struct nodes nodes = nodes_load(loop, &survivors->columns[0][i], FLIGHT_STRIDE);
        choice within = answer(loop, survivors, i, QUERY_SECOND_SHIFT, &nodes);
        lanes tally = lanes_select(within, nodes.column[TALLY], lanes_all(UINT32_MAX));
        loop->lowest_tally = lanes_min(loop->lowest_tally, tally);

        choice on_the_way = lanes_nonzero(tally >> TALLY_LEFT_SHIFT);
        for (unsigned home = choice_bits(choice_but(within, on_the_way)); home; home &= home - 1)
            if (!batched_report(loop->batched, exploration,
                                survivors->columns[TRAIL][i + cells_first(home)]))
                return false;

        nodes.column[ROUTE] = lanes_load(&states[i]);
        choice can_move = lanes_nonzero(nodes.column[ROUTE] & STATE_MOVES);
        loop->height +=
            nodes_pack(loop, &nodes, choice_and(choice_and(within, on_the_way), can_move),
                       loop->bench->stack[0] + loop->height, STACK_HEIGHT);
    }
    return true;
}

INLINE struct loop loop_for(const struct batched_kernel *batched, struct workbench *bench,
                            unsigned groups)
{
    static const uint8_t first_direction[16] = {0, 0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0};
    const struct table_set *set = batched->set;
    return (struct loop){
        .batched = batched,
        .groups = groups,
        .bits = set->bits,
        .block_numbers = set->block_table,
        .successors = batched->automaton->words + AUTOMATON_STARTS,
        .first_bit = word_table_of(batched->first_bit),
        .row_bits = word_table_of(batched->row_bits),
        .tile_nibbles = word_table_of(batched->tile_nibbles),
        .blank_step = word_table_of(batched->blank_step),
        .second_view_cell = byte_table_of(batched->view_cells[1]),
        .first_direction = byte_table_of(first_direction),
        .bench = bench,
        .height = 1,
        .lowest_tally = lanes_all(UINT32_MAX),
    };
}

INLINE void run_rounds(struct loop *loop, struct exploration *exploration)
{
    struct flight *older = &loop->bench->first_lookups[0];
    struct flight *newer = &loop->bench->first_lookups[1];
    struct flight *survivors = &loop->bench->second_lookups;
    older->count = survivors->count = 0;
    uint64_t next_poll = exploration->nodes + KERNEL_POLL_NODES;
    for (size_t in_flight = 0; loop->height + in_flight > 0;) {
        size_t count = loop->height < BATCH ? loop->height : BATCH;
        if (loop->height > ROOMY_HEIGHT)
            count = in_flight == 0;
        expand(loop, count, newer);
        exploration->nodes += count;
        if (!push(loop, survivors, exploration))
            return;
        sift(loop, older, survivors);

        struct flight *emptied = older;
        older = newer;
        newer = emptied;
        in_flight = older->count + survivors->count;
        if (exploration->nodes >= next_poll) {
            if (!exploration->go_on(exploration))
                return;
            next_poll += KERNEL_POLL_NODES;
        }
    }
}

INLINE void run_with_groups(const struct batched_kernel *batched, struct exploration *exploration,
                            unsigned groups)
{
    struct loop loop = loop_for(batched, exploration->scratch, groups);
    run_rounds(&loop, exploration);
    uint32_t tallies[LANES];
    lanes_store(tallies, loop.lowest_tally);
    for (unsigned lane = 0; lane < LANES; lane++)
        if (tallies[lane] >> TALLY_LEFT_SHIFT < exploration->nearest)
            exploration->nearest = tallies[lane] >> TALLY_LEFT_SHIFT;
}

/* A constant number of groups lets the compiler keep a node's columns in registers. */
INLINE void run_loop(const struct batched_kernel *batched, struct exploration *exploration)
{
    if (batched->groups == 2)
        run_with_groups(batched, exploration, 2);
    else
        run_with_groups(batched, exploration, MAX_GROUPS);
}

#endif
