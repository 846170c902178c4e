/* The sign of the board's permutation against the blank's distance from home. */
#include "explain/working/methods.h"
#include "explain/working/phrases.h"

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
