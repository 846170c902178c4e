/* The group's counts and name, then its explanation in words, then its generators. */
#include "theory/group.h"

#include "algebra/generated_group.h"
#include "base/memory.h"
#include "model/board.h"
#include "theory/reason.h"
#include "theory/rule.h"

static void times_order(struct factored *number, const struct decomposition *parts, int32_t power)
{
    for (uint32_t i = 0; i < parts->count; i++) {
        const struct puzzle_part *part = &parts->list[i];
        if (part->group == GROUP_CYCLIC)
            factored_times(number, part->size, power);
        if (part->group == GROUP_THETA0)
            factored_times(number, THETA0_ORDER, power);
        if (part->group == GROUP_ALTERNATING)
            factored_times(number, 2, -power);
        if (part->group == GROUP_ALTERNATING || part->group == GROUP_SYMMETRIC)
            factored_times_factorial(number, part->size, power);
    }
}

struct factored puzzle_group_order(const struct decomposition *parts)
{
    struct factored order = {.context = parts->problem.context};
    times_order(&order, parts, 1);
    return order;
}

/* The blanks can stand anywhere in their components. */
struct factored puzzle_group_states(const struct decomposition *parts)
{
    struct factored states = puzzle_group_order(parts);
    for (uint32_t i = 0; i < parts->tree.component_count; i++) {
        const struct component *component = &parts->tree.components[i];
        factored_times_factorial(&states, component->size, 1);
        factored_times_factorial(&states, component->blanks, -1);
        factored_times_factorial(&states, component->size - component->blanks, -1);
    }
    return states;
}

struct factored puzzle_group_classes(const struct decomposition *parts)
{
    uint32_t tiles = 0;
    for (uint32_t i = 0; i < parts->count; i++)
        tiles += parts->list[i].size;
    struct factored classes = {.context = parts->problem.context};
    factored_times_factorial(&classes, tiles, 1);
    times_order(&classes, parts, -1);
    return classes;
}

void text_append_group_name(struct text *text, const struct decomposition *parts)
{
    static const char *const families[] = {[GROUP_CYCLIC] = "C",
                                           [GROUP_THETA0] = "PGL2(5)",
                                           [GROUP_ALTERNATING] = "A",
                                           [GROUP_SYMMETRIC] = "S"};
    struct direct_product factors = {.context = text->context};
    for (uint32_t i = 0; i < parts->count; i++)
        if (parts->list[i].group != GROUP_TRIVIAL)
            direct_product_add(&factors, families[parts->list[i].group], parts->list[i].size);
    text_append_direct_product(text, &factors);
}

/* How often each case of the rule occurs in a puzzle. */
struct case_counts {
    uint32_t components[COMPONENT_ROOMS + 1];
    uint32_t blocks[BLOCK_OTHER + 1];
    uint32_t block_count;
    uint32_t rooms;
    uint32_t stuck; /* The tiles that are stuck in corridors. */
};

static const struct {
    const char *is;
    const char *are;
    const char *effect;
} block_words[] = {
    [BLOCK_BRIDGE] = {"is a single edge", "are single edges", "no tiles change places there"},
    [BLOCK_CYCLE] = {"is a cycle", "are cycles", "the tiles there can only rotate"},
    [BLOCK_THETA0] =
        {"is theta0", "are theta0",
         "the exception in Wilson's theorem applies: 6 tiles take only 120 of their 720 orders"},
    [BLOCK_BIPARTITE] = {"is bipartite (it can be coloured like a chessboard)",
                         "are bipartite (they can be coloured like a chessboard)",
                         "every round trip of the blank is an even permutation, and by Wilson's "
                         "theorem all even permutations occur"},
    [BLOCK_OTHER] = {"has a cycle of odd length", "have cycles of odd length",
                     "by Wilson's theorem every permutation occurs"},
};

static struct case_counts count_cases(const struct decomposition *parts)
{
    struct case_counts cases = {0};
    for (uint32_t i = 0; i < parts->tree.component_count; i++)
        cases.components[parts->tree.components[i].kind]++;
    for (uint32_t i = 0; i < parts->count; i++) {
        const struct puzzle_part *part = &parts->list[i];
        if (part->kind == PART_BLOCK)
            cases.blocks[parts->tree.blocks[part->index].kind]++;
        cases.block_count += part->kind == PART_BLOCK;
        cases.rooms += part->kind == PART_ROOM;
        cases.stuck += part->kind == PART_CORRIDOR ? part->size : 0;
    }
    return cases;
}

static void explain_blocks(struct text *text, const struct case_counts *cases, bool is_connected)
{
    bool is_whole = is_connected && cases->block_count == 1;
    if (is_whole)
        text_printf(text, "There is one blank, and no single cell cuts the puzzle in two. ");
    else
        text_printf(text, "A block is a largest piece of the puzzle that no single cell cuts in "
                          "two. With one blank a tile never leaves its block, so the group is the "
                          "product of the blocks' groups. ");
    for (unsigned kind = 0; kind <= BLOCK_OTHER; kind++) {
        uint32_t count = cases->blocks[kind];
        if (count == 0)
            continue;
        if (is_whole)
            text_printf(text, "Its graph ");
        else
            text_printf(text, "%u block%s ", count, plural_s(count));
        text_printf(text, "%s, so %s. ", count == 1 ? block_words[kind].is : block_words[kind].are,
                    block_words[kind].effect);
    }
}

static void explain_rooms(struct text *text, const struct case_counts *cases)
{
    text_printf(
        text,
        "With two blanks or more, tiles can change places at a junction, so parity is no obstacle "
        "(Kornhauser, Miller and Spirakis). An area in which they can do so is a room. ");
    if (cases->rooms == 1)
        text_printf(text, "There is one room, and its tiles can take any order. ");
    else
        text_printf(text,
                    "Corridors that are too long to cross divide the tiles among %u rooms, in each "
                    "of which they can take any order. ",
                    cases->rooms);
    if (cases->stuck > 0)
        text_printf(text, "%u %s too far down a corridor to reach a room. ", cases->stuck,
                    cases->stuck == 1 ? "tile is" : "tiles are");
}

void text_append_group_reason(struct text *text, const struct decomposition *parts)
{
    struct case_counts cases = count_cases(parts);
    bool is_connected = parts->tree.component_count == 1;
    if (!is_connected)
        text_printf(text,
                    "The puzzle has %u separate components, and classes are counted among the "
                    "boards with as many blanks in each as the goal has. ",
                    parts->tree.component_count);
    if (parts->count == 0) {
        text_printf(text, "There are no tiles.");
        return;
    }
    if (cases.components[COMPONENT_NO_BLANK] > 0)
        text_printf(text, "%s no blank, nothing moves. ",
                    is_connected ? "With" : "In a component with");
    if (cases.components[COMPONENT_PATH] > 0)
        text_printf(text, "%s its tiles keep their order. ",
                    is_connected ? "The puzzle is a line, so" : "Where a component is a line,");
    if (cases.components[COMPONENT_CYCLE] > 0)
        text_printf(text, "%s its tiles cannot pass each other, and can only rotate. ",
                    is_connected ? "The puzzle is a cycle, so" : "Where a component is a cycle,");
    if (cases.block_count > 0)
        explain_blocks(text, &cases, is_connected);
    if (cases.rooms > 0)
        explain_rooms(text, &cases);
    /* Each sentence ended with a space. */
    if (!text->failed && text->length > 0)
        text->length--;
}

static bool is_lone_blank(const struct decomposition *parts, uint32_t cell)
{
    return parts->problem.goal[cell] == BLANK &&
           block_tree_component(&parts->tree, cell)->blanks == 1;
}

/* Searches breadth first from every lone blank. `places` starts zeroed, and gets each cell's place
 * in the queue, from 1. */
static void find_chords(const struct decomposition *parts, struct puzzle_generators *generators,
                        uint32_t *queue, uint32_t *places)
{
    const struct graph *graph = parts->problem.graph;
    uint32_t end = 0;
    for (uint32_t cell = 0; cell < graph->cells; cell++) {
        if (is_lone_blank(parts, cell)) {
            generators->parents[cell] = queue[end] = cell;
            places[cell] = ++end;
        }
    }
    for (uint32_t next = 0; next < end; next++) {
        uint32_t cell = queue[next];
        for (uint32_t i = 0; i < graph_degree(graph, cell); i++) {
            uint32_t neighbour = graph_neighbours(graph, cell)[i];
            if (places[neighbour] == 0) {
                generators->parents[neighbour] = cell;
                queue[end] = neighbour;
                places[neighbour] = ++end;
            } else if (places[neighbour] < places[cell] && neighbour != generators->parents[cell]) {
                generators->chords[generators->chord_count++] = (struct edge){cell, neighbour};
            }
        }
    }
}

static void find_rotations(const struct decomposition *parts, struct puzzle_generators *generators)
{
    for (uint32_t i = 0; i < parts->count; i++) {
        const struct puzzle_part *part = &parts->list[i];
        uint32_t cell = parts->goal.cells[part->first];
        if (part->size < 2 || block_tree_component(&parts->tree, cell)->blanks < 2)
            continue;
        if (part->group == GROUP_CYCLIC)
            generators->rotations[generators->rotation_count++] =
                (struct cell_rotation){part->first, part->size};
        for (uint32_t k = 0; part->group == GROUP_SYMMETRIC && k + 1 < part->size; k++)
            generators->rotations[generators->rotation_count++] =
                (struct cell_rotation){part->first + k, 2};
    }
}

bool generators_create(const struct decomposition *parts, struct puzzle_generators *generators)
{
    const fifteen_context *context = parts->problem.context;
    uint32_t cells = parts->problem.graph->cells;
    *generators = (struct puzzle_generators){
        .context = context,
        .parents = memory_allocate(context, cells, sizeof(uint32_t)),
        .chords =
            memory_allocate(context, parts->problem.graph->first[cells] / 2, sizeof(struct edge)),
        .cells = memory_duplicate(context, parts->goal.cells, cells * sizeof(uint32_t)),
        .rotations = memory_allocate(context, cells, sizeof(struct cell_rotation)),
    };
    uint32_t *scratch = memory_allocate(context, cells, 2 * sizeof *scratch);
    bool done = scratch && generators->parents && generators->chords && generators->cells &&
                generators->rotations;
    if (done) {
        find_chords(parts, generators, scratch, scratch + cells);
        find_rotations(parts, generators);
    }
    memory_free(context, scratch);
    return done;
}

void generators_free(struct puzzle_generators *generators)
{
    memory_free(generators->context, generators->parents);
    memory_free(generators->context, generators->chords);
    memory_free(generators->context, generators->cells);
    memory_free(generators->context, generators->rotations);
    *generators = (struct puzzle_generators){0};
}

static void walk_home(const struct puzzle_generators *generators, uint32_t blank,
                      fifteen_moves *moves)
{
    for (; generators->parents[blank] != blank; blank = generators->parents[blank])
        moves_push_slide(moves, (struct slide){generators->parents[blank], blank});
}

void generators_walk(const struct puzzle_generators *generators, size_t index, fifteen_moves *moves)
{
    struct edge edge = generators->chords[index];
    size_t first = moves->length;
    walk_home(generators, edge.a, moves);
    if (moves->length > first)
        slide_list_invert(moves->slides + first, moves->length - first);
    moves_push_slide(moves, (struct slide){edge.b, edge.a});
    walk_home(generators, edge.b, moves);
}

bool generators_apply(const struct puzzle_generators *generators, size_t index,
                      fifteen_board *board)
{
    if (index >= generators->chord_count) {
        struct cell_rotation turn = generators->rotations[index - generators->chord_count];
        const uint32_t *cells = generators->cells + turn.first;
        uint32_t last = board->tiles[cells[turn.length - 1]];
        for (uint32_t i = turn.length - 1; i > 0; i--)
            board->tiles[cells[i]] = board->tiles[cells[i - 1]];
        board->tiles[cells[0]] = last;
        return true;
    }
    fifteen_moves moves = {.context = board_context(board)};
    generators_walk(generators, index, &moves);
    bool done = !moves.failed;
    for (size_t i = 0; done && i < moves.length; i++)
        slide_play(moves.slides[i], board->tiles);
    moves_clear(&moves);
    return done;
}
