/* The wide kernel's loop, written once over the four operations of a probes_*.h.
 *
 * A lookup reads memory twice: its block's number, and then its entry. So that neither is waited
 * for, each turn moves three nodes on by a stage:
 *
 *   launch   makes a child of the top node, and asks for its blocks' numbers
 *   relay    reads those numbers, and asks for the entries
 *   land     reads the entries, and stacks the child if it is within the bound */
#ifndef FIFTEEN_SEARCH_WIDE_LOOP_H
#define FIFTEEN_SEARCH_WIDE_LOOP_H

#include "search/wide/flight.h"

INLINE void launch(const struct wide_kernel *wide, const struct wide_node *parent,
                   enum direction direction, struct wide_flight *child)
{
    unsigned to = automaton_blank(parent->state);
    unsigned from = to + wide->blank_step[direction];
    child->node.state = automaton_edge(parent->state, direction);
    child->node.left = parent->left - 1;
    __builtin_prefetch(&wide->automaton->words[child->node.state]);
    probes_slide(wide, parent, from, to, child);
}

/* Returns whether the node is within the bound. */
INLINE bool land(const struct wide_kernel *wide, const struct wide_flight *child,
                 struct wide_node *node)
{
    node->trail = child->node.trail;
    node->state = wide->automaton->words[child->node.state];
    node->left = child->node.left;
    return probes_answer(wide, child, node);
}

static bool follow_path(const struct wide_kernel *wide, const struct exploration *exploration,
                        struct wide_node *node)
{
    *node = wide->root;
    node->left = (uint32_t)exploration->bound;
    for (size_t i = 0; i < exploration->path_length; i++) {
        if (node->left == 0 || !(node->state >> exploration->path[i] & 1))
            return false;
        struct wide_flight child = {0};
        launch(wide, node, exploration->path[i], &child);
        probes_relay(wide, &child);
        if (!land(wide, &child, node))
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

/* Makes the top node's next move, and returns the stack's new height. */
INLINE size_t expand(const struct wide_kernel *wide, struct wide_node *stack, size_t height,
                     uint32_t first_left, struct wide_flight *child)
{
    struct wide_node *parent = &stack[height - 1];
    enum direction direction = cells_first(parent->state);
    uint32_t made = first_left - parent->left;
    uint64_t mark = made < TRAIL_MOVES ? direction : 0;
    child->node.trail = parent->trail | mark << 2 * (made % TRAIL_MOVES);
    launch(wide, parent, direction, child);
    parent->state &= parent->state - 1;
    return height - !(parent->state & STATE_MOVES);
}

INLINE void run_turns(const struct wide_kernel *wide, struct exploration *exploration)
{
    struct wide_workbench *bench = exploration->scratch;
    for (size_t i = 0; i < FLIGHTS; i++)
        bench->flights[i].probes = NULL;
    const uint32_t first_left = bench->stack[0].left;
    uint32_t nearest = first_left;
    size_t height = 1;
    size_t in_flight = 0;
    for (size_t turn = 0; height + in_flight > 0; turn++) {
        struct wide_flight *newest = &bench->flights[turn % FLIGHTS];
        newest->probes = NULL;
        if (height > 0 && (height <= WIDE_ROOMY_HEIGHT || in_flight == 0)) {
            height = expand(wide, bench->stack, height, first_left, newest);
            in_flight++;
            if (++exploration->nodes % KERNEL_POLL_NODES == 0 && !exploration->go_on(exploration))
                return;
        }

        struct wide_flight *halfway = &bench->flights[(turn - STAGE_TURNS) % FLIGHTS];
        if (halfway->probes)
            probes_relay(wide, halfway);

        const struct wide_flight *oldest =
            &bench->flights[(turn - 2 * (size_t)STAGE_TURNS) % FLIGHTS];
        if (!oldest->probes)
            continue;
        in_flight--;
        struct wide_node *node = &bench->stack[height];
        bool is_within = land(wide, oldest, node);
        /* Half of the nodes are dropped, so nothing here may branch on that. */
        uint32_t left = node->left | (is_within - 1U);
        nearest = left < nearest ? left : nearest;
        if (left > 0)
            height += is_within & ((node->state & STATE_MOVES) != 0);
        else if (!report(exploration, node->trail))
            return;
    }
    if (nearest < exploration->nearest)
        exploration->nearest = nearest;
}

INLINE void run_loop(const struct wide_kernel *wide, struct exploration *exploration)
{
    struct wide_node *start = ((struct wide_workbench *)exploration->scratch)->stack;
    if (!follow_path(wide, exploration, start))
        return;
    if (start->left == 0)
        exploration->found(exploration, NULL, 0);
    else if (start->state & STATE_MOVES)
        run_turns(wide, exploration);
}

#endif
