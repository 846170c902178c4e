/* The proof by counting inversions, with the rules for odd and even widths. */
#include "base/memory.h"
#include "explain/proof/proof.h"

static void write_inversion_table(struct proof *proof, const fifteen_board *board)
{
    uint32_t tiles[MOST_SHOWN];
    uint32_t smaller[MOST_SHOWN] = {0};
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < proof->cells; cell++) {
        if (board->tiles[cell] == BLANK)
            continue;
        for (uint32_t i = 0; i < count; i++)
            smaller[i] += board->tiles[cell] < tiles[i];
        tiles[count++] = board->tiles[cell];
    }
    writer_table(&proof->writer, count + 1);
    write_row(&proof->writer, "Tile", tiles, count);
    write_row(&proof->writer, "Smaller after it", smaller, count);
}

static void write_count(struct proof *proof, const struct numbered_board *numbered,
                        const char *whose)
{
    struct proof_writer *writer = &proof->writer;
    text_printf(writer_step(writer), "The %s's inversions", whose);
    text_printf(writer_paragraph(writer),
                "For each tile of the %s, count the smaller tiles that come after it.", whose);
    if (proof_is_small(proof))
        write_inversion_table(proof, numbered->board);
    text_append_count(writer_formula(writer, "Total"), numbered->inversions, "inversion");
}

/* In a single row or column, inversions are counted against the goal's order, and there must be
 * none. */
static fifteen_status prove_on_line(struct proof *proof)
{
    uint32_t *homes = memory_allocate(proof->context, proof->cells, sizeof *homes);
    for (uint32_t cell = 0; homes && cell < proof->cells; cell++) {
        uint32_t number = proof->start.cell_to_tile->images[cell];
        homes[cell] = number < proof->tiles ? numbered_cell(&proof->goal, number) : proof->cells;
    }
    uint64_t crossed;
    bool done =
        homes && count_inversions(proof->context, homes, proof->cells, proof->cells, &crossed);
    memory_free(proof->context, homes);
    if (!done)
        return FAIL_NO_MEMORY(proof->context);

    text_printf(writer_step(&proof->writer), "The rule for a single line");
    text_printf(writer_paragraph(&proof->writer),
                "No tile can pass another, so a move makes and removes no inversion. The right "
                "parity is not enough: the board must have the very same inversions as the goal.");
    struct text *text = write_conclusion(proof, crossed == 0);
    text_printf(text, "The board and the goal disagree on the order of ");
    text_append_count(text, crossed, "pair");
    text_printf(text, " of tiles%s.",
                crossed == 0 ? ", so sliding the blank home solves it" : ", and always will");
    return FIFTEEN_OK;
}

static void write_rule(struct proof *proof, uint32_t width)
{
    struct proof_writer *writer = &proof->writer;
    text_printf(writer_step(writer), "The rule for an %s width", odd_or_even(width));
    struct text *text = writer_paragraph(writer);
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

/* Writes and returns the number whose parity no move changes. */
static uint64_t write_invariant(struct proof *proof, const struct numbered_board *numbered,
                                const char *name)
{
    uint32_t width = proof->puzzle->grid.width;
    uint64_t sum = numbered->inversions;
    struct text *text = writer_formula(&proof->writer, name);
    text_append_count(text, sum, "inversion");
    if (width % 2 == 0) {
        uint32_t row = numbered_cell(numbered, proof->tiles) / width + 1;
        sum += row;
        text_printf(text, " + row %u = %" PRIu64, row, sum);
    }
    text_printf(text, ", %s", odd_or_even(sum));
    return sum;
}

fifteen_status prove_by_inversions(struct proof *proof)
{
    text_printf(write_opening(proof),
                "List the tiles in that order, leaving out the blank. An "
                "inversion is a pair of tiles in which the larger comes first.");
    write_count(proof, &proof->start, "board");
    if (proof->goal.inversions > 0)
        write_count(proof, &proof->goal, "goal");
    if (proof_is_row_or_column(proof))
        return prove_on_line(proof);

    write_rule(proof, proof->puzzle->grid.width);
    uint64_t ours = write_invariant(proof, &proof->start, "Board");
    uint64_t theirs = write_invariant(proof, &proof->goal, "Goal");
    struct text *text = write_conclusion(proof, ours % 2 == theirs % 2);
    if (proof->solvable)
        text_printf(text, "The board's number and the goal's are both %s.", odd_or_even(ours));
    else
        text_printf(text,
                    "The board's number is %s and the goal's is %s, and no move changes that.",
                    odd_or_even(ours), odd_or_even(theirs));
    write_parity_remark(proof);
    return FIFTEEN_OK;
}
