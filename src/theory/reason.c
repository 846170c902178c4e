/* A tile that is shut in on the wrong side of something. */
#include "theory/reason.h"

#include "base/memory.h"
#include "theory/decomposition.h"
#include "theory/rule.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct trapped_tile {
    uint32_t tile; /* 0 if there is none. */
    uint32_t cell; /* Where it is, in a component or zone that has too many such tiles. */
    uint32_t home; /* Where the goal has one, in a component or zone that has too few. */
};

/* Both arrangements, listed so that each component or zone is a range of slots. */
struct both_lists {
    struct tile_lists start;
    struct tile_lists goal;
};

/* Looks in one range for a stray or, once there is one, for its home. */
static void inspect(const struct decomposition *parts, const struct both_lists *lists,
                    uint32_t first, uint32_t size, struct trapped_tile *trapped)
{
    const uint32_t *tiles = lists->start.tiles + first;
    const uint32_t *goal = lists->goal.tiles + first;
    if (trapped->tile == 0) {
        uint32_t slot = rule_find_surplus(parts, tiles, goal, size);
        if (slot != NOWHERE)
            *trapped =
                (struct trapped_tile){tiles[slot], lists->start.cells[first + slot], NOWHERE};
        return;
    }
    int64_t lack = 0;
    uint32_t home = NOWHERE;
    for (uint32_t slot = 0; slot < size; slot++) {
        lack += (goal[slot] == trapped->tile) - (tiles[slot] == trapped->tile);
        if (goal[slot] == trapped->tile && tiles[slot] != trapped->tile)
            home = lists->goal.cells[first + slot];
    }
    if (lack > 0)
        trapped->home = home;
}

static bool find_among_components(const struct decomposition *parts, struct trapped_tile *trapped)
{
    const struct block_tree *tree = &parts->tree;
    size_t cells = tree->graph->cells;
    uint32_t *tiles = memory_allocate(tree->context, cells, 2 * sizeof *tiles);
    if (!tiles)
        return false;
    struct both_lists lists = {{tiles, tree->order, NULL}, {tiles + cells, tree->order, NULL}};
    for (size_t i = 0; i < cells; i++) {
        lists.start.tiles[i] = parts->problem.tiles[tree->order[i]];
        lists.goal.tiles[i] = parts->problem.goal[tree->order[i]];
    }
    /* Twice round, since the home may come before the stray. */
    for (uint32_t i = 0; i < 2 * tree->component_count; i++) {
        const struct component *component = &tree->components[i % tree->component_count];
        inspect(parts, &lists, component->first, component->size, trapped);
    }
    memory_free(tree->context, tiles);
    return true;
}

/* Prefers one in the wrong component to one in the wrong zone. Takes linear time, and returns false
 * if memory ran out. */
static bool find_trapped_tile(const struct decomposition *parts, struct trapped_tile *trapped)
{
    *trapped = (struct trapped_tile){0};
    if (parts->tree.component_count > 1 && !find_among_components(parts, trapped))
        return false;
    if (trapped->tile != 0)
        return true;
    /* The home must be in the stray's component, so only its zones are searched for one. */
    struct both_lists lists = {parts->start, parts->goal};
    const struct tree_node *nodes = parts->tree.nodes;
    for (uint32_t i = 0; i < 2 * parts->count; i++) {
        const struct puzzle_part *part = &parts->list[i % parts->count];
        if (trapped->tile == 0 ||
            nodes[parts->start.cells[part->first]].component == nodes[trapped->cell].component)
            inspect(parts, &lists, part->first, part->size, trapped);
    }
    return true;
}

void verdict_say(struct verdict *verdict, const char *format, ...)
{
    size_t used = strlen(verdict->reason);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(verdict->reason + used, sizeof verdict->reason - used, format, arguments);
    va_end(arguments);
}

void verdict_set_repair(struct verdict *verdict, uint32_t a, uint32_t b)
{
    verdict->repair[0] = a < b ? a : b;
    verdict->repair[1] = a < b ? b : a;
}

enum { CELLS_NAMED = 7 };

/* Puts a cell into a short sorted list, from which the highest drops out. */
static void keep_lowest(uint32_t lowest[CELLS_NAMED], uint32_t cell)
{
    for (uint32_t i = 0; i < CELLS_NAMED; i++) {
        uint32_t held = lowest[i];
        lowest[i] = cell < held ? cell : held;
        cell = cell < held ? held : cell;
    }
}

/* "cells 1, 2 and 5" or "cells 1, 2, 3, 4 and 96 more", for `extra` and a list. */
static void say_cells(uint32_t extra, const uint32_t *cells, uint32_t count,
                      struct verdict *verdict)
{
    uint32_t lowest[CELLS_NAMED];
    for (uint32_t i = 0; i < CELLS_NAMED; i++)
        lowest[i] = i == 0 ? extra : NOWHERE;
    for (uint32_t i = 0; i < count; i++)
        keep_lowest(lowest, cells[i]);
    uint32_t named = count < CELLS_NAMED ? count : 4;
    for (uint32_t i = 0; i < named; i++)
        verdict_say(verdict, "%s%u", i == 0 ? "cells " : ", ", lowest[i] + 1);
    if (named == count)
        verdict_say(verdict, " and %u", lowest[count] + 1);
    else
        verdict_say(verdict, " and %u more", count + 1 - named);
}

static void say_block(const struct decomposition *parts, uint32_t index, struct verdict *verdict)
{
    static const char *const names[] = {[BLOCK_BRIDGE] = "bridge between",
                                        [BLOCK_CYCLE] = "cycle of",
                                        [BLOCK_THETA0] = "block of",
                                        [BLOCK_BIPARTITE] = "block of",
                                        [BLOCK_OTHER] = "block of"};
    const struct graph_block *block = &parts->tree.blocks[index];
    verdict_say(verdict, "the %s ", names[block->kind]);
    say_cells(block->gate, parts->tree.bodies + block->first, block->size, verdict);
}

static void say_corridor(const struct corridor *corridor, struct verdict *verdict)
{
    verdict_say(verdict, "the corridor between ");
    say_cells(corridor->top, &corridor->bottom, 1, verdict);
}

static bool is_whole_puzzle(const struct decomposition *parts)
{
    return parts->count == 1 && parts->tree.component_count == 1;
}

/* Names a block or a ring. */
static void say_place(const struct decomposition *parts, const struct puzzle_part *part,
                      struct verdict *verdict)
{
    if (is_whole_puzzle(parts)) {
        verdict_say(verdict, "%s", part->group == GROUP_CYCLIC ? "the cycle" : "the puzzle");
    } else if (part->kind == PART_BLOCK) {
        say_block(parts, part->index, verdict);
    } else {
        const struct component *cycle = &parts->tree.components[part->index];
        verdict_say(verdict, "the cycle of ");
        say_cells(cycle->root, parts->tree.order + cycle->first + 1, cycle->size - 1, verdict);
    }
}

static uint32_t blanks_near(const struct decomposition *parts, uint32_t cell)
{
    return block_tree_component(&parts->tree, cell)->blanks;
}

static uint32_t depth_of(const struct decomposition *parts, uint32_t cell)
{
    return parts->tree.nodes[cell].depth;
}

/* The cell by which the way from one block to another leaves the first. */
static uint32_t find_exit(const struct block_tree *tree, uint32_t from, uint32_t to)
{
    uint32_t cell = tree->blocks[to].gate;
    while (cell != NOWHERE && tree->nodes[cell].block != from)
        cell = tree->nodes[cell].parent;
    return cell == NOWHERE ? tree->blocks[from].gate : cell;
}

static void explain_cut_vertex(const struct decomposition *parts, struct trapped_tile trapped,
                               const struct puzzle_part *ours, const struct puzzle_part *theirs,
                               struct verdict *verdict)
{
    verdict_say(
        verdict,
        "Tile %u on cell %u cannot cross the cut vertex at cell %u: with one blank it never "
        "leaves ",
        trapped.tile, trapped.cell + 1, find_exit(&parts->tree, ours->index, theirs->index) + 1);
    say_block(parts, ours->index, verdict);
    verdict_say(verdict, ", and the goal's tile %u on cell %u belongs to ", trapped.tile,
                trapped.home + 1);
    say_block(parts, theirs->index, verdict);
    verdict_say(verdict, ".");
}

/* Of two rooms, the corridor above the deeper lies between them. */
static void explain_long_corridor(const struct decomposition *parts, struct trapped_tile trapped,
                                  const struct puzzle_part *ours, const struct puzzle_part *theirs,
                                  struct verdict *verdict)
{
    const struct rooms *rooms = &parts->rooms;
    uint32_t a = rooms->list[ours->index].top;
    uint32_t b = rooms->list[theirs->index].top;
    const struct corridor *corridor =
        &rooms->corridors[rooms->corridor_of[depth_of(parts, a) > depth_of(parts, b) ? a : b]];
    verdict_say(verdict, "Tile %u on cell %u cannot cross ", trapped.tile, trapped.cell + 1);
    say_corridor(corridor, verdict);
    verdict_say(
        verdict,
        ": that takes %u blanks and there are %u, so it can never take its place on cell %u.",
        corridor->length + 2, blanks_near(parts, trapped.cell), trapped.home + 1);
}

static void explain_stuck_tile(const struct decomposition *parts, struct trapped_tile trapped,
                               const struct puzzle_part *ours, const struct puzzle_part *theirs,
                               struct verdict *verdict)
{
    bool stuck = ours->kind == PART_CORRIDOR;
    if (stuck)
        verdict_say(verdict, "Tile %u on cell %u is stuck in ", trapped.tile, trapped.cell + 1);
    else
        verdict_say(verdict, "Tile %u on cell %u cannot get deep enough into ", trapped.tile,
                    trapped.cell + 1);
    say_corridor(&parts->rooms.corridors[stuck ? ours->index : theirs->index], verdict);
    verdict_say(verdict,
                ": %u blanks are too few to let it pass the tiles %s, so it can never take its "
                "place on cell %u.",
                blanks_near(parts, trapped.cell), stuck ? "beside it" : "there", trapped.home + 1);
}

static void explain_trapped_tile(const struct decomposition *parts, struct trapped_tile trapped,
                                 struct verdict *verdict)
{
    const struct tree_node *nodes = parts->tree.nodes;
    if (nodes[trapped.cell].component != nodes[trapped.home].component) {
        verdict_say(verdict,
                    "Tile %u on cell %u is wanted on cell %u, in another component: no path joins "
                    "the two cells.",
                    trapped.tile, trapped.cell + 1, trapped.home + 1);
        return;
    }
    const struct puzzle_part *ours = &parts->list[parts->start.part_of[trapped.cell]];
    const struct puzzle_part *theirs = &parts->list[parts->goal.part_of[trapped.home]];
    if (ours->kind == PART_BLOCK)
        explain_cut_vertex(parts, trapped, ours, theirs, verdict);
    else if (ours->kind == PART_ROOM && theirs->kind == PART_ROOM)
        explain_long_corridor(parts, trapped, ours, theirs, verdict);
    else
        explain_stuck_tile(parts, trapped, ours, theirs, verdict);
}

static void explain_order(const struct decomposition *parts, const struct puzzle_part *part,
                          struct verdict *verdict)
{
    const uint32_t *cells = parts->start.cells;
    uint32_t wrong = NOWHERE;
    for (uint32_t slot = part->first; slot < part->first + part->size; slot++)
        if (parts->start.tiles[slot] != parts->goal.tiles[slot] &&
            (wrong == NOWHERE || cells[slot] < cells[wrong]))
            wrong = slot;
    uint32_t blanks = blanks_near(parts, cells[wrong]);
    if (part->kind == PART_CORRIDOR) {
        verdict_say(verdict, "With %u blanks the tiles stuck in ", blanks);
        say_corridor(&parts->rooms.corridors[part->index], verdict);
        verdict_say(verdict, " cannot pass each other");
    } else if (blanks > 0) {
        verdict_say(verdict, "Tiles in a single line cannot pass each other");
    } else {
        verdict_say(verdict, "%s",
                    is_whole_puzzle(parts) ? "With no blank nothing can move"
                                           : "Nothing can move in a component with no blank");
    }
    verdict_say(verdict, ", and cell %u holds tile %u where the goal's order has tile %u.",
                cells[wrong] + 1, parts->start.tiles[wrong], parts->goal.tiles[wrong]);
}

/* With distinct tiles, some tile has the wrong one after it. */
static void explain_cycle(const struct decomposition *parts, const struct puzzle_part *part,
                          struct verdict *verdict)
{
    verdict_say(verdict, "Tiles cannot pass each other on ");
    say_place(parts, part, verdict);
    if (rule_find_identical(parts, part) != 0) {
        verdict_say(verdict, ", and no turn of their order round it gives the goal's.");
        return;
    }
    const uint32_t *tiles = parts->start.tiles + part->first;
    const uint32_t *goal = parts->goal.tiles + part->first;
    uint32_t size = part->size;
    uint32_t turn = 0;
    while (goal[turn] != tiles[0])
        turn++;
    uint32_t slot = 1;
    while (tiles[slot] == goal[(slot + turn) % size])
        slot++;
    verdict_say(verdict,
                ", and going round it tile %u is followed by tile %u where the goal's order has "
                "tile %u.",
                tiles[slot - 1], tiles[slot], goal[(slot + turn) % size]);
}

static void say_parity(const struct decomposition *parts, const struct puzzle_part *part,
                       struct verdict *verdict)
{
    uint32_t swaps = rule_count_swaps(parts, part);
    verdict_say(verdict, "With the blank walked home, ");
    say_place(parts, part, verdict);
    verdict_say(verdict, " is %u swap%s from the goal. It is bipartite, so %s.", swaps,
                plural_s(swaps),
                swaps % 2 ? "every round trip of the blank makes an even number of swaps, and the "
                            "parity stays odd"
                          : "the parity must be even, which is all that a solution needs");
}

static void say_theta0(const struct decomposition *parts, const struct puzzle_part *part,
                       struct verdict *verdict)
{
    verdict_say(verdict, "With one blank, ");
    say_place(parts, part, verdict);
    verdict_say(verdict,
                " is the exception θ0, whose moves make only 120 of the 720 orders of its six "
                "tiles, and the goal's is %s of them.",
                verdict->solvable ? "one" : "not one");
}

static void explain_failing_part(const struct decomposition *parts, struct verdict *verdict)
{
    const struct puzzle_part *part = parts->list;
    while (rule_passes(parts, part))
        part++;
    if (part->group == GROUP_TRIVIAL)
        explain_order(parts, part, verdict);
    else if (part->group == GROUP_CYCLIC)
        explain_cycle(parts, part, verdict);
    else if (part->group == GROUP_THETA0)
        say_theta0(parts, part, verdict);
    else
        say_parity(parts, part, verdict);
}

static void explain_only_part(const struct decomposition *parts, struct verdict *verdict)
{
    const struct puzzle_part *part = parts->list;
    uint32_t identical = rule_find_identical(parts, part);
    if (part->group == GROUP_TRIVIAL)
        verdict_say(verdict, "The tiles are already in the goal's order.");
    else if (part->group == GROUP_CYCLIC)
        verdict_say(verdict, "The tiles are already in the goal's order round the cycle.");
    else if (part->group == GROUP_THETA0)
        say_theta0(parts, part, verdict);
    else if (part->kind == PART_ROOM)
        verdict_say(verdict, REASON_BLANKS, parts->tree.components->blanks);
    else if (part->group == GROUP_SYMMETRIC)
        verdict_say(verdict, "The puzzle has an odd cycle and no cut vertex, so every arrangement "
                             "can be reached.");
    else if (identical != 0)
        verdict_say(verdict, REASON_TWINS, identical);
    else
        say_parity(parts, part, verdict);
}

static void explain_solvable(const struct decomposition *parts, struct verdict *verdict)
{
    const struct block_tree *tree = &parts->tree;
    if (is_whole_puzzle(parts))
        explain_only_part(parts, verdict);
    else if (tree->component_count > 1)
        verdict_say(verdict,
                    "Each of the %u components holds the goal's tiles, in an order that its blanks "
                    "can turn into the goal's.",
                    tree->component_count);
    else if (tree->components->kind == COMPONENT_BLOCKS)
        verdict_say(verdict,
                    "With one blank no tile crosses a cut vertex, but each of the %u blocks holds "
                    "the goal's tiles, in an order that the blank can turn into the goal's.",
                    tree->block_count);
    else
        verdict_say(verdict,
                    "With %u blanks some corridors cannot be crossed, but no tile needs to cross "
                    "one, or to pass a tile that is stuck in one.",
                    tree->components->blanks);
}

bool reason_write(const struct decomposition *parts, struct verdict *verdict)
{
    struct trapped_tile trapped;
    if (verdict->solvable)
        explain_solvable(parts, verdict);
    else if (!find_trapped_tile(parts, &trapped))
        return false;
    else if (trapped.tile != 0)
        explain_trapped_tile(parts, trapped, verdict);
    else
        explain_failing_part(parts, verdict);
    return true;
}
