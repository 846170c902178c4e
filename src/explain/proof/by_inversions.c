/* The count of inversions, with the rules for odd and even widths. */
#include "base/memory.h"
#include "explain/proof/proof.h"

static void write_tally(struct study *study, const fifteen_board *board)
{
    uint32_t tiles[MOST_SHOWN];
    uint32_t smaller[MOST_SHOWN] = {0};
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < study->cells; cell++) {
        if (board->tiles[cell] == BLANK)
            continue;
        for (uint32_t i = 0; i < count; i++)
            smaller[i] += board->tiles[cell] < tiles[i];
        tiles[count++] = board->tiles[cell];
    }
    sheet_table(&study->sheet, count + 1);
    write_row(&study->sheet, "Tile", tiles, count);
    write_row(&study->sheet, "Smaller after it", smaller, count);
}

static void write_count(struct study *study, const struct reading *reading, const char *whose)
{
    struct sheet *sheet = &study->sheet;
    text_printf(sheet_step(sheet), "The %s's inversions", whose);
    text_printf(sheet_paragraph(sheet),
                "For each tile of the %s, count the smaller tiles that come after it.", whose);
    if (study_is_small(study))
        write_tally(study, reading->board);
    text_append_count(sheet_formula(sheet, "Total"), reading->inversions, "inversion");
}

/* On a line the count is against the goal's order, and its parity is not enough. */
static fifteen_status argue_on_line(struct study *study)
{
    uint32_t *homes = memory_allocate(study->context, study->cells, sizeof *homes);
    for (uint32_t cell = 0; homes && cell < study->cells; cell++) {
        uint32_t number = study->start.cell_to_tile->images[cell];
        homes[cell] = number < study->tiles ? reading_cell(&study->goal, number) : study->cells;
    }
    uint64_t crossed;
    bool done =
        homes && count_inversions(study->context, homes, study->cells, study->cells, &crossed);
    memory_free(study->context, homes);
    if (!done)
        return FAIL_NO_MEMORY(study->context);

    text_printf(sheet_step(&study->sheet), "The rule for a single line");
    text_printf(sheet_paragraph(&study->sheet),
                "No tile can pass another, so a move makes and removes no inversion. The right "
                "parity is not enough: the board must have the very same inversions as the goal.");
    struct text *text = write_conclusion(study, crossed == 0);
    text_printf(text, "The board and the goal disagree on the order of ");
    text_append_count(text, crossed, "pair");
    text_printf(text, " of tiles%s.",
                crossed == 0 ? ", so sliding the blank home solves it" : ", and always will");
    return FIFTEEN_OK;
}

static void write_rule(struct study *study, uint32_t width)
{
    struct sheet *sheet = &study->sheet;
    text_printf(sheet_step(sheet), "The rule for an %s width", odd_or_even(width));
    struct text *text = sheet_paragraph(sheet);
    text_printf(
        text,
        "A move left or right keeps the tiles' order. A move up or down carries one tile past ");
    text_append_count(text, width - 1, "other");
    text_printf(text, ", and each pass makes or removes one inversion. ");
    if (width % 2)
        text_printf(text, "That is an even number of changes, so the count stays odd or stays "
                          "even, wherever the blank goes.");
    else
        text_printf(text,
                    "That is an odd number of changes, and the blank's row changes by 1 too. So "
                    "the count plus the blank's row (from 1 at the top) stays odd or stays even.");
}

/* The number whose parity no move changes. */
static uint64_t write_invariant(struct study *study, const struct reading *reading,
                                const char *name)
{
    uint32_t width = study->puzzle->grid.width;
    uint64_t sum = reading->inversions;
    struct text *text = sheet_formula(&study->sheet, name);
    text_append_count(text, sum, "inversion");
    if (width % 2 == 0) {
        uint32_t row = reading_cell(reading, study->tiles) / width + 1;
        sum += row;
        text_printf(text, " + row %u = %" PRIu64, row, sum);
    }
    text_printf(text, ", %s", odd_or_even(sum));
    return sum;
}

fifteen_status argue_by_inversions(struct study *study)
{
    text_printf(write_opening(study), "List the tiles in that order, leaving out the blank. An "
                                      "inversion is a pair of tiles whose larger comes first.");
    write_count(study, &study->start, "board");
    if (study->goal.inversions > 0)
        write_count(study, &study->goal, "goal");
    if (study_is_row_or_column(study))
        return argue_on_line(study);

    write_rule(study, study->puzzle->grid.width);
    uint64_t ours = write_invariant(study, &study->start, "Board");
    uint64_t theirs = write_invariant(study, &study->goal, "Goal");
    struct text *text = write_conclusion(study, ours % 2 == theirs % 2);
    if (study->solvable)
        text_printf(text, "The board's number and the goal's are both %s.", odd_or_even(ours));
    else
        text_printf(text,
                    "The board's number is %s and the goal's is %s, and no move changes that.",
                    odd_or_even(ours), odd_or_even(theirs));
    write_parity_moral(study);
    return FIFTEEN_OK;
}
