#include "theory/puzzle_group.h"

#include "algebra/group_name.h"
#include "base/memory.h"
#include "model/board.h"
#include "theory/reason.h"

static void times_order(struct amount *amount, const struct zones *zones, int32_t power)
{
    for (uint32_t i = 0; i < zones->count; i++) {
        const struct zone *zone = &zones->list[i];
        if (zone->freedom == FREEDOM_ROTATE)
            amount_times(amount, zone->size, power);
        if (zone->freedom == FREEDOM_THETA0)
            amount_times(amount, 120, power);
        if (zone->freedom == FREEDOM_EVEN)
            amount_times(amount, 2, -power);
        if (zone->freedom == FREEDOM_EVEN || zone->freedom == FREEDOM_ANY)
            amount_times_factorial(amount, zone->size, power);
    }
}

struct amount counts_order(const struct zones *zones)
{
    struct amount order = {.context = zones->problem.context};
    times_order(&order, zones, 1);
    return order;
}

/* The blanks can stand anywhere in their components. */
struct amount counts_states(const struct zones *zones)
{
    struct amount states = counts_order(zones);
    for (uint32_t i = 0; i < zones->structure.component_count; i++) {
        const struct component *component = &zones->structure.components[i];
        amount_times_factorial(&states, component->size, 1);
        amount_times_factorial(&states, component->blanks, -1);
        amount_times_factorial(&states, component->size - component->blanks, -1);
    }
    return states;
}

struct amount counts_classes(const struct zones *zones)
{
    uint32_t tiles = 0;
    for (uint32_t i = 0; i < zones->count; i++)
        tiles += zones->list[i].size;
    struct amount classes = {.context = zones->problem.context};
    amount_times_factorial(&classes, tiles, 1);
    times_order(&classes, zones, -1);
    return classes;
}

void text_append_group_name(struct text *text, const struct zones *zones)
{
    static const char *const families[] = {[FREEDOM_ROTATE] = "C",
                                           [FREEDOM_THETA0] = "PGL2(5)",
                                           [FREEDOM_EVEN] = "A",
                                           [FREEDOM_ANY] = "S"};
    struct factors factors = {.context = text->context};
    for (uint32_t i = 0; i < zones->count; i++)
        if (zones->list[i].freedom != FREEDOM_NONE)
            factors_add(&factors, families[zones->list[i].freedom], zones->list[i].size);
    text_append_factors(text, &factors);
}

/* Which cases of the rule make a puzzle's group what it is. */

/* How often each case occurs. */
struct cases {
    uint32_t regimes[REGIME_ROOMS + 1];
    uint32_t blocks[BLOCK_OTHER + 1];
    uint32_t block_count;
    uint32_t rooms;
    uint32_t stuck; /* Tiles. */
};

static const struct {
    const char *is;
    const char *are;
    const char *effect;
} block_words[] = {
    [BLOCK_BRIDGE] = {"is a bridge", "are bridges", "a tile only ever comes back to its place"},
    [BLOCK_CYCLE] = {"is a cycle", "are cycles", "the tiles can only turn round"},
    [BLOCK_THETA0] = {"is theta0", "are theta0",
                      "the exception in Wilson's theorem applies: 6 tiles take only 120 of their "
                      "720 orders"},
    [BLOCK_BIPARTITE] = {"is bipartite", "are bipartite",
                         "every round trip of the blank is an even permutation, and by Wilson's "
                         "theorem all even permutations occur"},
    [BLOCK_OTHER] = {"has a cycle of odd length", "have cycles of odd length",
                     "by Wilson's theorem every permutation occurs"},
};

static struct cases count_cases(const struct zones *zones)
{
    struct cases cases = {0};
    for (uint32_t i = 0; i < zones->structure.component_count; i++)
        cases.regimes[zones->structure.components[i].regime]++;
    for (uint32_t i = 0; i < zones->count; i++) {
        const struct zone *zone = &zones->list[i];
        if (zone->kind == ZONE_BLOCK)
            cases.blocks[zones->structure.blocks[zone->part].kind]++;
        cases.block_count += zone->kind == ZONE_BLOCK;
        cases.rooms += zone->kind == ZONE_ROOM;
        cases.stuck += zone->kind == ZONE_CORRIDOR ? zone->size : 0;
    }
    return cases;
}

static void explain_blocks(struct text *text, const struct cases *cases, bool is_connected)
{
    bool is_whole = is_connected && cases->block_count == 1;
    if (is_whole)
        text_printf(text, "There is one blank, and no one cell cuts the puzzle in two. ");
    else
        text_printf(text, "With one blank, a tile never leaves its block, a piece that no one cell "
                          "cuts in two, so the group is the product of the blocks' groups. ");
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

static void explain_rooms(struct text *text, const struct cases *cases)
{
    text_printf(text, "With two blanks or more, tiles can pass each other at a junction or round a "
                      "cycle beside one, so neither parity nor theta0 holds them (Kornhauser, "
                      "Miller and Spirakis). ");
    if (cases->rooms == 1)
        text_printf(text, "There is one room, whose tiles take every order. ");
    else
        text_printf(text,
                    "Corridors that are too long to cross divide the tiles among %u rooms, in each "
                    "of which they take every order. ",
                    cases->rooms);
    if (cases->stuck > 0)
        text_printf(text, "Too far down a corridor to reach a room: %u tile%s. ", cases->stuck,
                    plural_s(cases->stuck));
}

void text_append_group_reason(struct text *text, const struct zones *zones)
{
    struct cases cases = count_cases(zones);
    bool is_connected = zones->structure.component_count == 1;
    if (!is_connected)
        text_printf(text,
                    "The puzzle has %u separate parts, and classes are counted among the boards "
                    "with as many blanks in each as the goal has. ",
                    zones->structure.component_count);
    if (zones->count == 0) {
        text_printf(text, "There are no tiles.");
        return;
    }
    if (cases.regimes[REGIME_FROZEN] > 0)
        text_printf(text, "%s no blank, nothing moves. ", is_connected ? "With" : "In a part with");
    if (cases.regimes[REGIME_LINE] > 0)
        text_printf(text, "%s a line, so its tiles keep their order. ",
                    is_connected ? "The puzzle is" : "A part is");
    if (cases.regimes[REGIME_RING] > 0)
        text_printf(
            text,
            "%s a cycle, an exception in Wilson's theorem: its tiles cannot pass each other, "
            "and only turn round. ",
            is_connected ? "The puzzle is" : "A part is");
    if (cases.block_count > 0)
        explain_blocks(text, &cases, is_connected);
    if (cases.rooms > 0)
        explain_rooms(text, &cases);
    /* Each sentence ended with a space. */
    if (!text->failed && text->length > 0)
        text->length--;
}

static bool is_lone_blank(const struct zones *zones, uint32_t cell)
{
    return zones->problem.goal[cell] == BLANK &&
           structure_component(&zones->structure, cell)->blanks == 1;
}

/* A breadth-first search from every lone blank. `places` is by cell, and starts at 0. */
static void find_trips(const struct zones *zones, struct generators *generators, uint32_t *queue,
                       uint32_t *places)
{
    const struct graph *graph = zones->problem.graph;
    uint32_t end = 0;
    for (uint32_t cell = 0; cell < graph->cells; cell++) {
        if (is_lone_blank(zones, cell)) {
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
                generators->trips[generators->trip_count++] = (struct edge){cell, neighbour};
            }
        }
    }
}

static void find_turns(const struct zones *zones, struct generators *generators)
{
    for (uint32_t i = 0; i < zones->count; i++) {
        const struct zone *zone = &zones->list[i];
        uint32_t cell = zones->goal.cells[zone->first];
        if (zone->size < 2 || structure_component(&zones->structure, cell)->blanks < 2)
            continue;
        if (zone->freedom == FREEDOM_ROTATE)
            generators->turns[generators->turn_count++] = (struct turn){zone->first, zone->size};
        for (uint32_t k = 0; zone->freedom == FREEDOM_ANY && k + 1 < zone->size; k++)
            generators->turns[generators->turn_count++] = (struct turn){zone->first + k, 2};
    }
}

bool generators_create(const struct zones *zones, struct generators *generators)
{
    const fifteen_context *context = zones->problem.context;
    uint32_t cells = zones->problem.graph->cells;
    *generators = (struct generators){
        .context = context,
        .parents = memory_allocate(context, cells, sizeof(uint32_t)),
        .trips =
            memory_allocate(context, zones->problem.graph->first[cells] / 2, sizeof(struct edge)),
        .cells = memory_duplicate(context, zones->goal.cells, cells * sizeof(uint32_t)),
        .turns = memory_allocate(context, cells, sizeof(struct turn)),
    };
    uint32_t *scratch = memory_allocate(context, cells, 2 * sizeof *scratch);
    bool done = scratch && generators->parents && generators->trips && generators->cells &&
                generators->turns;
    if (done) {
        find_trips(zones, generators, scratch, scratch + cells);
        find_turns(zones, generators);
    }
    memory_free(context, scratch);
    return done;
}

void generators_free(struct generators *generators)
{
    memory_free(generators->context, generators->parents);
    memory_free(generators->context, generators->trips);
    memory_free(generators->context, generators->cells);
    memory_free(generators->context, generators->turns);
    *generators = (struct generators){0};
}

static void walk_home(const struct generators *generators, uint32_t blank, fifteen_moves *moves)
{
    for (; generators->parents[blank] != blank; blank = generators->parents[blank])
        moves_push_slide(moves, (struct slide){generators->parents[blank], blank});
}

void generators_walk(const struct generators *generators, size_t index, fifteen_moves *moves)
{
    struct edge edge = generators->trips[index];
    size_t first = moves->length;
    walk_home(generators, edge.a, moves);
    if (moves->length > first)
        slide_list_invert(moves->slides + first, moves->length - first);
    moves_push_slide(moves, (struct slide){edge.b, edge.a});
    walk_home(generators, edge.b, moves);
}

bool generators_apply(const struct generators *generators, size_t index, fifteen_board *board)
{
    if (index >= generators->trip_count) {
        struct turn turn = generators->turns[index - generators->trip_count];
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
