/* Any puzzle: the zones that tiles never leave, and the reorderings that each allows. */
#include "algebra/integers.h"
#include "explain/proof/proof.h"
#include "theory/reason.h"
#include "theory/rule.h"

#include <stdlib.h>
#include <string.h>

enum { ZONES_SHOWN = 6 };

/* Whether every tile can go anywhere, so that there is nothing to compare. */
static bool is_free(const struct zones *zones)
{
    const struct zone *zone = zones->list;
    return zones->count == 1 &&
           (zone->freedom == FREEDOM_ANY ||
            (zone->freedom == FREEDOM_EVEN && rule_find_twin(zones, zone) != 0));
}

/* The zones' tiles are read after the blank has walked up the tree to its home. */
static void write_walk(struct study *study, const struct structure *structure)
{
    struct sheet *sheet = &study->sheet;
    if (study->blank_distance == 0)
        return;
    text_printf(sheet_paragraph(sheet), "A block's tiles are compared once the blank has walked "
                                        "home. Moves can be undone, so the route does not matter.");
    if (study->blank_distance < 0 || !study_is_small(study))
        return;
    fifteen_board *board;
    if (fifteen_board_copy(study->start.board, &board) != FIFTEEN_OK) {
        sheet->failed = true;
        return;
    }
    uint32_t walk[MOST_SHOWN] = {reading_cell(&study->start, study->tiles)};
    uint32_t steps = structure->sites[walk[0]].depth;
    for (uint32_t i = 0; i < steps; i++) {
        walk[i + 1] = structure->sites[walk[i]].parent;
        slide_play((struct slide){walk[i + 1], walk[i]}, board->tiles);
    }
    text_append_cells(sheet_formula(sheet, "The blank's walk, by cell"), walk, steps + 1);
    sheet_board(sheet, "With the blank home", board);
    fifteen_board_free(board);
}

/* What divides the tiles into zones. */
static void write_barriers(struct study *study, const struct zones *zones)
{
    struct sheet *sheet = &study->sheet;
    bool has[ZONE_CORRIDOR + 1] = {false};
    for (uint32_t i = 0; i < zones->count; i++)
        has[zones->list[i].kind] = true;
    if (has[ZONE_BLOCK] && zones->structure.block_count > 1)
        text_printf(sheet_paragraph(sheet),
                    "A cut vertex is a cell whose removal would split the puzzle, and the pieces "
                    "between cut vertices are blocks. With one blank, a tile that enters a cut "
                    "vertex can only go back, so each block keeps its own tiles. A cut vertex "
                    "counts with the block on the side of the blank's home.");
    if (has[ZONE_BLOCK] && !is_free(zones))
        write_walk(study, &zones->structure);
    if ((has[ZONE_ROOM] || has[ZONE_CORRIDOR]) && zones->count > 1)
        text_printf(sheet_paragraph(sheet),
                    "With several blanks, tiles pass each other at junctions and on cycles. Taking "
                    "a tile through a corridor of d edges and out of the way needs d + 2 blanks, "
                    "so longer corridors divide the puzzle into rooms. Each tile belongs to the "
                    "one room in which the blanks let it pass others, wherever it stands now, or "
                    "is stuck in a corridor (Kornhauser, Miller and Spirakis, 1984).");
}

static void write_case(struct study *study, const struct zones *zones)
{
    struct sheet *sheet = &study->sheet;
    const struct graph *graph = zones->problem.graph;
    text_printf(sheet_step(sheet), "The case that applies");
    struct text *text = sheet_paragraph(sheet);
    text_printf(text, "The puzzle has ");
    text_append_count(text, study->cells, "cell");
    text_printf(text, ", ");
    text_append_count(text, graph->first[graph->cells] / 2, "edge");
    text_printf(text, " and ");
    text_append_count(text, study->cells - study->tiles, "blank");
    text_printf(text, ". The sign does not decide here.");
    if (zones->structure.component_count > 1)
        text_printf(text, " It falls into %u components, and nothing passes between them.",
                    zones->structure.component_count);
    write_barriers(study, zones);
    if (zones->count > 1)
        text_printf(sheet_paragraph(sheet),
                    "So the tiles fall into %u zones that they never leave, and each must pass a "
                    "test of its own.%s",
                    zones->count, zones->count > ZONES_SHOWN ? " Only some are shown." : "");
}

static bool is_frozen(const struct zones *zones, const struct zone *zone)
{
    return zone->kind == ZONE_COMPONENT &&
           zones->structure.components[zone->part].regime == REGIME_FROZEN;
}

struct law {
    const char *name;
    const char *text;
};

static struct law law_of(const struct zones *zones, const struct zone *zone)
{
    if (zone->kind == ZONE_ROOM)
        return (struct law){"A room", "Two blanks at a junction let two tiles change places, so "
                                      "every order of a room's tiles can be reached."};
    if (zone->kind == ZONE_CORRIDOR)
        return (struct law){"A corridor", "Tiles that are stuck in it keep their order."};
    switch (zone->freedom) {
    case FREEDOM_ROTATE:
        return (struct law){
            "A cycle",
            "Tiles go round it but never pass each other, so their order can only be rotated."};
    case FREEDOM_THETA0:
        return (struct law){
            "The exception θ0",
            "This is the one exception to Wilson's theorem other than the cycles. Round trips of "
            "the blank make only 120 of the 720 orders of its six tiles, the group PGL2(5)."};
    case FREEDOM_EVEN:
        return (struct law){
            "A bipartite block",
            "It has no cycle of odd length, so a round trip of the blank is an even number of "
            "swaps. By Wilson's theorem every even order can be reached."};
    case FREEDOM_ANY:
        return (struct law){
            "A block with an odd cycle",
            "Once round a cycle of odd length, the blank has made an odd number of swaps, so "
            "parity is no obstacle. By Wilson's theorem every order can be reached."};
    default:
        break;
    }
    if (zone->kind == ZONE_BLOCK)
        return (struct law){"A bridge", "This edge is on no cycle, so its tile never changes."};
    if (is_frozen(zones, zone))
        return (struct law){"No blank", "Nothing can move."};
    return (struct law){
        "A line", "Tiles slide along it but never pass each other, so they keep their order."};
}

static void write_sorted(struct sheet *sheet, const char *heading, const uint32_t *tiles,
                         uint32_t count)
{
    uint32_t sorted[MOST_SHOWN];
    memcpy(sorted, tiles, count * sizeof *tiles);
    qsort(sorted, count, sizeof *sorted, compare_points);
    write_row(sheet, heading, sorted, count);
}

static void write_tiles(struct sheet *sheet, const struct zones *zones, const struct zone *zone)
{
    const uint32_t *tiles = zones->start.tiles + zone->first;
    const uint32_t *goal = zones->goal.tiles + zone->first;
    sheet_table(sheet, zone->size + 1);
    if (zone->freedom == FREEDOM_ANY) {
        write_sorted(sheet, "The board's tiles", tiles, zone->size);
        write_sorted(sheet, "The goal's tiles", goal, zone->size);
        return;
    }
    bool by_cell = zone->kind == ZONE_BLOCK || is_frozen(zones, zone);
    sheet_word(sheet, by_cell ? "Cell" : "In order");
    const uint32_t *cells = zones->goal.cells + zone->first;
    for (uint32_t i = 0; i < zone->size; i++)
        sheet_number(sheet, 1 + (by_cell ? cells[i] : i));
    write_row(sheet, "Board", tiles, zone->size);
    write_row(sheet, "Goal", goal, zone->size);
}

/* The group is sharply 3-transitive, which gives the reader one order to compare, not 120. */
static void say_theta0_order(struct text *text, const struct zones *zones, const struct zone *zone)
{
    const struct graph_block *block = &zones->structure.blocks[zone->part];
    uint32_t order[THETA0_TILES];
    memcpy(order, zones->start.tiles + zone->first, sizeof order);
    /* Swapping neighbours at two places in turn goes through every order of the last three. */
    for (uint32_t i = 0;
         !theta0_reaches(&zones->structure, block, order, zones->goal.tiles + zone->first); i++) {
        uint32_t *pair = order + 3 + i % 2;
        uint32_t first = pair[0];
        pair[0] = pair[1];
        pair[1] = first;
    }
    text_printf(text,
                "In that group any three tiles settle the rest: of the orders that reach the goal, "
                "the one that begins %u %u %u ends %u %u %u. ",
                order[0], order[1], order[2], order[3], order[4], order[5]);
}

static void say_test(struct text *text, const struct zones *zones, const struct zone *zone)
{
    const uint32_t *tiles = zones->start.tiles + zone->first;
    uint32_t surplus = rule_find_surplus(zones, tiles, zones->goal.tiles + zone->first, zone->size);
    uint32_t twin = rule_find_twin(zones, zone);
    bool passes = rule_passes(zones, zone);
    if (surplus != NOWHERE) {
        text_printf(text, "The board has a tile %u here that the goal has elsewhere.",
                    tiles[surplus]);
    } else if (zone->freedom == FREEDOM_ANY) {
        text_printf(text, "The board has the same tiles here as the goal.");
    } else if (zone->freedom == FREEDOM_NONE) {
        text_printf(text, "The board %s the goal here.", passes ? "agrees with" : "differs from");
    } else if (zone->freedom == FREEDOM_ROTATE) {
        text_printf(text, "%s rotation of the board's order is the goal's.", passes ? "A" : "No");
    } else if (zone->freedom == FREEDOM_THETA0) {
        if (twin == 0)
            say_theta0_order(text, zones, zone);
        text_printf(text, "The board's order is %s of the 120.", passes ? "one" : "not one");
    } else if (twin != 0) {
        text_printf(text,
                    "Two tiles are numbered %u. Swapping them changes the parity and nothing that "
                    "can be seen, so every order counts as even.",
                    twin);
    } else {
        uint32_t swaps = rule_count_swaps(zones, zone);
        text_printf(text, "The board's order is ");
        text_append_count(text, swaps, "swap");
        text_printf(text, " from the goal's, which is %s.", odd_or_even(swaps));
    }
    text_printf(text, " The test %s.", passes ? "passes" : "fails");
}

static void write_zone(struct sheet *sheet, const struct zones *zones, uint32_t index)
{
    const struct zone *zone = &zones->list[index];
    struct law law = law_of(zones, zone);
    struct text *title = sheet_step(sheet);
    text_printf(title, "%s", law.name);
    if (zones->count > 1 && zone->kind == ZONE_ROOM)
        text_printf(title, " round cell %u", zones->rooms.list[zone->part].top + 1);
    if (zone->kind == ZONE_CORRIDOR)
        text_printf(title, " from cell %u to cell %u", zones->rooms.corridors[zone->part].top + 1,
                    zones->rooms.corridors[zone->part].bottom + 1);
    if (zones->count > 1)
        text_printf(title, " (zone %u of %u)", index + 1, zones->count);
    text_printf(sheet_paragraph(sheet), "%s", law.text);
    if (zone->size <= MOST_SHOWN && !is_free(zones))
        write_tiles(sheet, zones, zone);
    if (zone->freedom != FREEDOM_ANY || !is_free(zones))
        say_test(sheet_paragraph(sheet), zones, zone);
}

/* Its later steps, where parity alone does not decide. */
static fifteen_status argue_by_zones(struct study *study, const struct zones *zones)
{
    write_case(study, zones);
    struct ruling ruling = {.solvable = !zones->unbalanced};
    for (uint32_t i = 0; i < zones->count; i++) {
        bool passes = rule_passes(zones, &zones->list[i]);
        if (i < ZONES_SHOWN || (ruling.solvable && !passes))
            write_zone(&study->sheet, zones, i);
        ruling.solvable &= passes;
    }

    if (fifteen_board_equal(study->start.board, study->goal.board))
        ruling_say(&ruling, "The board is already at the goal.");
    else if (!reason_write(zones, &ruling))
        return FAIL_NO_MEMORY(study->context);
    text_printf(write_conclusion(study, ruling.solvable), "%s", ruling.reason);
    return FIFTEEN_OK;
}

/* The sign of the board's permutation against the blank's distance from home. */

static size_t count_swaps(const struct reading *reading)
{
    const struct cycles *cycles = &reading->tile_to_cell->cycles;
    return cycles->length - cycles->count;
}

static bool is_renumbered(const struct study *study)
{
    return study->has_twins ||
           (study->tiles > 0 && reading_tile(&study->goal, study->tiles - 1) != study->tiles);
}

static void write_convention(struct study *study)
{
    struct text *text = write_opening(study);
    if (is_renumbered(study))
        text_printf(text, "In a permutation the tiles are renumbered from 1, smallest first%s. ",
                    study->has_twins ? " and alike ones in reading order" : "");
    if (study->tiles + 1 == study->cells)
        text_printf(text, "The blank counts as tile %u. ", study->cells);
    else if (study->tiles < study->cells)
        text_printf(text, "The blanks count as tiles %u to %u, in reading order. ",
                    study->tiles + 1, study->cells);
    text_printf(text,
                "A permutation sends each tile to its cell: (a b c) says that tile a is on cell b, "
                "tile b on cell c, and tile c on cell a. Products are read from right to left.");
}

static void write_two_lines(struct study *study, const struct reading *reading)
{
    struct sheet *sheet = &study->sheet;
    text_printf(sheet_paragraph(sheet), "In two-line form, each tile stands over its cell:");
    sheet_table(sheet, study->cells + 1);
    sheet_word(sheet, "Tile");
    for (uint32_t number = 0; number < study->cells; number++)
        sheet_number(sheet, number + 1);
    sheet_word(sheet, "Cell");
    for (uint32_t number = 0; number < study->cells; number++)
        sheet_number(sheet, reading_cell(reading, number) + 1);
}

static void write_sign(struct sheet *sheet, const struct reading *reading)
{
    size_t swaps = count_swaps(reading);
    struct text *text = sheet_formula(sheet, "Sign");
    text_append_count(text, swaps, "transposition");
    text_printf(text, ", so %s (%s)", swaps % 2 ? "-1" : "+1", odd_or_even(swaps));
}

static void write_board_permutation(struct study *study)
{
    struct sheet *sheet = &study->sheet;
    const struct cycles *cycles = &study->start.tile_to_cell->cycles;
    text_printf(sheet_step(sheet), "The board as a permutation");
    if (study_is_small(study))
        write_two_lines(study, &study->start);
    text_printf(sheet_paragraph(sheet),
                "Go from a tile to its cell, and on from the tile of that number, until a cycle "
                "closes. (Books that send each cell to its tile get the inverse, which has the "
                "same sign.) A cycle of r numbers is a product of r - 1 transpositions, or swaps, "
                "and the sign says whether they number odd or even in all.");
    text_append_some_cycles(sheet_formula(sheet, "Tile to cell"), cycles);
    text_append_some_cycles(sheet_formula(sheet, "Cell to tile"),
                            &study->start.cell_to_tile->cycles);
    if (cycles->length <= MOST_SHOWN) {
        struct cycles swaps = cycles_transpositions(cycles, FIFTEEN_PRODUCT_RIGHT_TO_LEFT);
        text_append_cycles(sheet_formula(sheet, "Transpositions"), &swaps);
        cycles_clear(&swaps);
    } else {
        struct text *text = sheet_formula(sheet, "Transpositions");
        text_printf(text, "%zu numbers in ", cycles->length);
        text_append_count(text, cycles->count, "cycle");
        text_printf(text, " make %zu - %zu", cycles->length, cycles->count);
    }
    write_sign(sheet, &study->start);
}

static void write_goal_permutation(struct study *study)
{
    struct sheet *sheet = &study->sheet;
    text_printf(sheet_step(sheet), "The goal as a permutation");
    text_printf(sheet_paragraph(sheet),
                "This goal is not the identity, so it has a sign of its own, found the same way.");
    text_append_some_cycles(sheet_formula(sheet, "Tile to cell"),
                            &study->goal.tile_to_cell->cycles);
    write_sign(sheet, &study->goal);
}

static void write_distance(struct study *study)
{
    struct sheet *sheet = &study->sheet;
    uint64_t distance = (uint64_t)study->blank_distance;
    text_printf(sheet_step(sheet), "The blank's distance from home");
    struct text *text = sheet_paragraph(sheet);
    text_printf(text, "The blank is on cell %u and its home is cell %u, ",
                reading_cell(&study->start, study->tiles) + 1,
                reading_cell(&study->goal, study->tiles) + 1);
    text_append_count(text, distance, "step");
    text_printf(text,
                " away. %s, and each move takes the blank to the other colour. So whatever its "
                "route, the blank ends at home only after an %s number of moves.",
                study->puzzle->kind == PUZZLE_GRAPH
                    ? "The puzzle is bipartite: its cells can be given two colours so that "
                      "neighbours differ"
                    : "Colour the cells like a chessboard: neighbours differ",
                odd_or_even(distance));
}

static void argue_by_parity(struct study *study)
{
    if (count_swaps(&study->goal) > 0)
        write_goal_permutation(study);
    if (!puzzle_is_grid(study->puzzle)) {
        text_printf(sheet_step(&study->sheet), "The case that applies");
        text_printf(sheet_paragraph(&study->sheet),
                    "There is one blank. The puzzle has no cell whose removal would cut it in two, "
                    "no cycle of odd length, and is not a single cycle. In this case Wilson's "
                    "theorem says that parity alone decides.");
    }
    write_distance(study);

    size_t ours = count_swaps(&study->start);
    size_t theirs = count_swaps(&study->goal);
    bool agree = (ours + theirs) % 2 == (uint64_t)study->blank_distance % 2;
    text_printf(
        write_conclusion(study, agree),
        "Each move swaps the blank with a tile, and so flips the sign. The board is %s and the "
        "goal is %s, so a solution has an %s number of moves. The blank needs an %s number. %s",
        odd_or_even(ours), odd_or_even(theirs), odd_or_even(ours + theirs),
        odd_or_even((uint64_t)study->blank_distance),
        agree ? "The two agree." : "No number is both, so there is no solution.");
    write_parity_moral(study);
}

static bool is_one_bipartite_block(const struct zones *zones)
{
    return zones->structure.component_count == 1 && zones->count == 1 &&
           zones->list->freedom == FREEDOM_EVEN;
}

fifteen_status argue_by_permutation(struct study *study)
{
    write_convention(study);
    write_board_permutation(study);
    if (study_is_classic(study) && puzzle_is_grid(study->puzzle) &&
        !study_is_row_or_column(study)) {
        argue_by_parity(study);
        return FIFTEEN_OK;
    }

    struct graph_problem problem;
    fifteen_status status = graph_problem_of(study->start.board, study->goal.board, &problem);
    if (status != FIFTEEN_OK)
        return status;
    struct zones zones;
    if (!zones_create(&problem, &zones))
        status = FAIL_NO_MEMORY(study->context);
    else if (study_is_classic(study) && is_one_bipartite_block(&zones))
        argue_by_parity(study);
    else
        status = argue_by_zones(study, &zones);
    zones_free(&zones);
    return status;
}
