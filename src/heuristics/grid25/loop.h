/* The wide kernel's loop, written once over the probes_*() operations of the file that includes it.
 *
 * A lookup reads memory twice: its block's number, and then its entry. So that neither is waited
 * for, each round does other work between a prefetch and its read:
 *
 *   launch   makes a batch of children from the top of the stack, and asks for their numbers
 *   land     reads the last batch's entries, and stacks the children that are within the bound
 *   relay    reads the new batch's numbers, and asks for its entries */
#ifndef FIFTEEN_HEURISTICS_GRID25_LOOP_H
#define FIFTEEN_HEURISTICS_GRID25_LOOP_H

#include "heuristics/grid25/flight.h"

INLINE void launch(const struct lookups *lookups, const struct wide_node *parent,
                   enum direction direction, struct wide_flight *child)
{
    unsigned to = automaton_blank(parent->state);
    unsigned from = to + lookups->blank_step[direction];
    child->node.state = automaton_edge(parent->state, direction);
    child->node.left = parent->left - 1;
    __builtin_prefetch(&lookups->successors[child->node.state]);
    probes_slide(lookups, parent, from, to, child);
}

/* Returns whether the node is within the bound. */
INLINE bool land(const struct lookups *lookups, const struct wide_flight *child,
                 struct wide_node *node)
{
    node->trail = child->node.trail;
    node->state = lookups->successors[child->node.state];
    node->left = child->node.left;
    return probes_answer(lookups, child, node);
}

static bool follow_path(const struct lookups *lookups, const struct exploration *exploration,
                        struct wide_node *node)
{
    *node = lookups->root;
    node->left = (uint32_t)exploration->bound;
    for (size_t i = 0; i < exploration->path_length; i++) {
        if (node->left == 0 || !(node->state >> exploration->path[i] & 1))
            return false;
        struct wide_flight child = {0};
        launch(lookups, node, exploration->path[i], &child);
        probes_place(lookups, &child);
        probes_ask(lookups, &child);
        probes_relay(lookups, &child);
        if (!land(lookups, &child, node))
            return false;
    }
    return true;
}

static bool report(struct exploration *exploration, uint64_t trail)
{
    uint8_t steps[TRAIL_MOVES];
    size_t count = 0;
    for (; count < TRAIL_MOVES && exploration->path_length + count < exploration->bound;
         trail >>= 2)
        steps[count++] = trail & 3;
    return exploration->found(exploration, steps, count);
}

struct descent {
    struct wide_node *stack;
    size_t height;
    uint32_t first_left; /* At the end of the explored path. */
    uint32_t nearest;
};

/* Makes the top node's next move, and returns the stack's new height. */
INLINE size_t expand(const struct lookups *lookups, struct wide_node *stack, size_t height,
                     uint32_t first_left, struct wide_flight *child)
{
    struct wide_node *parent = &stack[height - 1];
    enum direction direction = cells_first(parent->state);
    uint32_t made = first_left - parent->left;
    uint64_t mark = made < TRAIL_MOVES ? direction : 0;
    child->node.trail = parent->trail | mark << 2 * (made % TRAIL_MOVES);
    launch(lookups, parent, direction, child);
    parent->state &= parent->state - 1;
    return height - !(parent->state & STATE_MOVES);
}

/* Returns how many children there are. */
INLINE size_t launch_batch(const struct lookups *lookups, struct descent *descent, size_t most,
                           struct wide_flight *children)
{
    size_t count = 0;
    size_t height = descent->height;
    for (; count < most && height > 0; count++)
        height = expand(lookups, descent->stack, height, descent->first_left, &children[count]);
    descent->height = height;
    for (size_t i = 0; i < count; i++)
        probes_place(lookups, &children[i]);
    for (size_t i = 0; i < count; i++)
        probes_ask(lookups, &children[i]);
    return count;
}

/* Returns whether to go on. */
INLINE bool land_batch(const struct lookups *lookups, struct descent *descent,
                       const struct wide_flight *children, size_t count,
                       struct exploration *exploration)
{
    for (size_t i = count; i-- > 0;) {
        struct wide_node *node = &descent->stack[descent->height];
        bool is_within = land(lookups, &children[i], node);
        /* Half of the nodes are dropped, so nothing here may branch on that. */
        uint32_t left = node->left | (is_within - 1U);
        descent->nearest = left < descent->nearest ? left : descent->nearest;
        if (left > 0)
            descent->height += is_within & ((node->state & STATE_MOVES) != 0);
        else if (!report(exploration, node->trail))
            return false;
    }
    return true;
}

INLINE void run_rounds(const struct lookups *lookups, struct exploration *exploration)
{
    struct wide_workbench *bench = exploration->scratch;
    uint32_t left = bench->stack[0].left;
    struct descent descent = {
        .stack = bench->stack, .height = 1, .first_left = left, .nearest = left};
    uint64_t next_poll = exploration->nodes + KERNEL_POLL_NODES;
    for (size_t round = 0, waiting = 0; descent.height + waiting > 0; round++) {
        struct wide_flight *newer = bench->flights[round % 2];
        size_t most = descent.height <= WIDE_ROOMY_HEIGHT ? WIDE_BATCH : waiting == 0;
        size_t count = launch_batch(lookups, &descent, most, newer);
        exploration->nodes += count;
        if (!land_batch(lookups, &descent, bench->flights[1 - round % 2], waiting, exploration))
            return;
        for (size_t i = 0; i < count; i++)
            probes_relay(lookups, &newer[i]);
        waiting = count;
        if (exploration->nodes >= next_poll) {
            if (!exploration->go_on(exploration))
                return;
            next_poll += KERNEL_POLL_NODES;
        }
    }
    if (descent.nearest < exploration->nearest)
        exploration->nearest = descent.nearest;
}

INLINE void run_loop(struct exploration *exploration)
{
    struct wide_workbench *bench = exploration->scratch;
    const struct lookups *lookups = &bench->lookups;
    struct wide_node *start = bench->stack;
    if (!follow_path(lookups, exploration, start))
        return;
    if (start->left == 0)
        exploration->found(exploration, NULL, 0);
    else if (start->state & STATE_MOVES)
        run_rounds(lookups, exploration);
}

#endif
