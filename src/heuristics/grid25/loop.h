/* The grid25 kernel's loop, written once over the lookups_*() operations of the file that includes
 * it.
 *
 * A lookup reads memory twice: for the number of its placement class, and then for its entry. To
 * hide both waits, each pass does other work between a prefetch and its read:
 *
 *   start_batch        makes children from the top of the stack
 *   prefetch_batches   prefetches the new batch's class numbers; reads those of the previous batch,
 *                      and prefetches its entries
 *   finish_batch       reads those entries, and stacks the children that are within the threshold
 *
 * loop_portable.c defines what the operations must do. */
#ifndef FIFTEEN_HEURISTICS_GRID25_LOOP_H
#define FIFTEEN_HEURISTICS_GRID25_LOOP_H

#include "heuristics/grid25/grid25.h"

INLINE void start_child(const struct lookup_plan *plan, const struct grid25_node *parent,
                        enum direction direction, struct pending_node *child)
{
    static const int steps[] = {[UP] = -ROW_STEP, [LEFT] = -1, [RIGHT] = 1, [DOWN] = ROW_STEP};
    unsigned to = plan->cells[automaton_blank(parent->automaton_state)];
    unsigned from = to + (unsigned)steps[direction];
    child->node.automaton_state = automaton_edge(parent->automaton_state, direction);
    child->node.left = parent->left - 1;
    __builtin_prefetch(&plan->successors[child->node.automaton_state]);
    lookups_make_move(plan, parent, from, to, child);
}

/* Prefetches the numbers of the placement classes. */
INLINE void prefetch_classes(const struct class_numbering *numbering, struct pending_node *child)
{
#pragma GCC unroll 8
    for (unsigned i = 0; i < GRID25_LOOKUPS; i++) {
        child->numbering_indices[i] +=
            numbering->high[child->high_indices[i]] + numbering->low[child->low_indices[i]];
        __builtin_prefetch(&numbering->words[child->numbering_indices[i]]);
    }
}

/* Returns whether the node is within the threshold. */
INLINE bool finish_child(const struct lookup_plan *plan, const struct pending_node *child,
                         struct grid25_node *node)
{
    node->path_bits = child->node.path_bits;
    node->automaton_state = plan->successors[child->node.automaton_state];
    node->left = child->node.left;
    return lookups_apply(plan, child, node);
}

static bool report(struct dfs *dfs, uint64_t path_bits)
{
    uint8_t steps[PATH_MOVES];
    size_t count = 0;
    for (; count < PATH_MOVES && count < dfs->threshold; path_bits >>= 2)
        steps[count++] = path_bits & 3;
    return dfs->found(dfs, steps, count);
}

struct node_stack {
    struct grid25_node *nodes;
    size_t height;
    uint32_t first_left; /* The moves left at the root. */
    uint32_t nearest;
};

/* Makes the top node's next move, and returns the stack's new height. */
INLINE size_t expand(const struct lookup_plan *plan, struct grid25_node *stack, size_t height,
                     uint32_t first_left, struct pending_node *child)
{
    struct grid25_node *parent = &stack[height - 1];
    enum direction direction = cells_first(parent->automaton_state);
    uint32_t made = first_left - parent->left;
    uint64_t mark = made < PATH_MOVES ? direction : 0;
    child->node.path_bits = parent->path_bits | mark << 2 * (made % PATH_MOVES);
    start_child(plan, parent, direction, child);
    parent->automaton_state &= parent->automaton_state - 1;
    return height - !(parent->automaton_state & STATE_MOVES);
}

/* Returns how many children there are. */
INLINE size_t start_batch(const struct lookup_plan *plan, struct node_stack *stack, size_t most,
                          struct pending_node *children)
{
    size_t count = 0;
    size_t height = stack->height;
    for (; count < most && height > 0; count++)
        height = expand(plan, stack->nodes, height, stack->first_left, &children[count]);
    stack->height = height;
    return count;
}

/* The stages take turns, so that ranking goes on while the prefetches wait for room. Each node's
 * class numbers are prefetched a turn late, when their indices have been stored. */
INLINE void prefetch_batches(const struct lookup_plan *plan, struct pending_node *newer,
                             size_t newer_count, struct pending_node *older, size_t older_count)
{
    for (size_t i = 0; i <= newer_count || i < older_count; i++) {
        if (i < older_count)
            lookups_prefetch_entries(plan, &older[older_count - 1 - i]);
        if (i < newer_count)
            lookups_rank(plan, &newer[i]);
        if (i > 0 && i <= newer_count)
            prefetch_classes(plan->numbering, &newer[i - 1]);
    }
}

/* Returns whether to go on. */
INLINE bool finish_batch(const struct lookup_plan *plan, struct node_stack *stack,
                         const struct pending_node *children, size_t count, struct dfs *dfs)
{
    for (size_t i = count; i-- > 0;) {
        struct grid25_node *node = &stack->nodes[stack->height];
        bool is_within = finish_child(plan, &children[i], node);
        /* Half of the nodes are dropped, so nothing here may branch on that. */
        uint32_t left = node->left | (is_within - 1U);
        stack->nearest = left < stack->nearest ? left : stack->nearest;
        if (left > 0)
            stack->height += is_within & ((node->automaton_state & STATE_MOVES) != 0);
        else if (!report(dfs, node->path_bits))
            return false;
    }
    return true;
}

INLINE void run_loop(struct dfs *dfs, uint64_t poll_nodes)
{
    struct grid25_scratch *scratch = dfs->scratch;
    const struct lookup_plan *plan = &scratch->plan;
    uint32_t left = (uint32_t)dfs->threshold;
    scratch->stack[0] = plan->root;
    scratch->stack[0].left = left;
    struct node_stack stack = {
        .nodes = scratch->stack, .height = 1, .first_left = left, .nearest = left};
    uint64_t next_poll = dfs->nodes + poll_nodes;
    for (size_t pass = 0, waiting = 0; stack.height + waiting > 0; pass++) {
        struct pending_node *newer = scratch->pending[pass % 2];
        size_t most = stack.height <= GRID25_BATCHING_HEIGHT ? GRID25_BATCH : waiting == 0;
        size_t count = start_batch(plan, &stack, most, newer);
        dfs->nodes += count;
        struct pending_node *older = scratch->pending[1 - pass % 2];
        prefetch_batches(plan, newer, count, older, waiting);
        if (!finish_batch(plan, &stack, older, waiting, dfs))
            return;
        waiting = count;
        if (dfs->nodes >= next_poll) {
            if (!dfs->go_on(dfs))
                return;
            next_poll += poll_nodes;
        }
    }
    if (stack.nearest < dfs->nearest)
        dfs->nearest = stack.nearest;
}

#endif
