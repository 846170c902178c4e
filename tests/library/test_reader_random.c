/* Random boards in random styles come back as they were, and random text does no harm. */
#include "support/reading.h"

#include "base/text.h"
#include "model/board.h"

#include <string.h>

enum { ROUNDS = 3000 };

struct style {
    const char *open, *between_cells, *between_rows, *close;
    enum { ANY_BLANK = 1, EMPTY_BLANK = 2, GAP_BLANK = 4, FLAT = 8, SIZED = 16 } allows;
};

static const struct style styles[] = {
    {"", " ", "/", "", ANY_BLANK},
    {"", " ", " / ", " # a note", ANY_BLANK},
    {"", ",", ";", "", ANY_BLANK},
    {"", " ", "\n", "", ANY_BLANK | GAP_BLANK | SIZED},
    {"  ", "  ", " \r\n  ", "", ANY_BLANK | GAP_BLANK | SIZED},
    {"", ",", "\r\n", "", ANY_BLANK | EMPTY_BLANK | SIZED},
    {"", "\t", "\n", "", ANY_BLANK | EMPTY_BLANK},
    {"\"", "\";\"", "\";\n\"", "\";", ANY_BLANK | EMPTY_BLANK},
    {"| ", " | ", " |\n+---+---+\n| ", " |", ANY_BLANK | EMPTY_BLANK},
    {"║", "│", "║\n╟─┼─╢\n║", "║", ANY_BLANK | EMPTY_BLANK},
    {"[[", ", ", "], [", "]]", ANY_BLANK},
    {"[[", " ", "]\n [", "]]", ANY_BLANK},
    {"board = {\n  {", ", ", "},\n  {", "}\n};", ANY_BLANK},
    {"[", ", ", "]\n[", "]", ANY_BLANK},
    {"{\"id\": 3, \"board\": \"", " ", "/", "\"}", ANY_BLANK},
    {"", " ", " ", "", ANY_BLANK | FLAT | SIZED},
    {"(", ", ", ", ", ")", ANY_BLANK | FLAT},
    {"[\n", ",\n", ",\n", "\n]", ANY_BLANK | FLAT},
};

#define PICK(random, array) (array)[random_below(random, COUNT(array))]

static void write_board(struct text *out, const fifteen_board *board, const struct style *style,
                        struct random *random)
{
    static const char *const blanks[] = {"0", "0", "00", "_", "x", ".", "*", "-1", "None"};
    struct grid grid = board->puzzle->grid;
    const char *blank = PICK(random, blanks);
    int width = random_below(random, 2) ? 3 : 0;
    /* On a board two wide, a short row would be a lone number, which is a size. */
    if (style->allows & (EMPTY_BLANK | GAP_BLANK) && grid.width > 2 &&
        random_below(random, 3) == 0) {
        blank = "";
        width = style->allows & GAP_BLANK ? 3 : 0;
    }
    if (style->allows & SIZED && grid.width == grid.height && random_below(random, 2))
        text_printf(out, "%u\n", grid.width);
    else if (style->allows & FLAT && grid.width != grid.height)
        text_printf(out, "%s:", board->puzzle->name);
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        const char *between = cell % grid.width ? style->between_cells : style->between_rows;
        text_printf(out, "%s", cell ? between : style->open);
        if (board->tiles[cell] == BLANK)
            text_printf(out, "%*s", width, blank);
        else
            text_printf(out, "%*u", width, board->tiles[cell]);
    }
    text_printf(out, "%s\n", style->close);
}

/* Writes a batch of boards of one shape and style, and the transcript that it should give. */
static void write_batch(struct text *input, struct text *expected, struct random *random)
{
    static const char *const joints[] = {"", "\n", "\n", "# next\n", "\nPuzzle number 2\n"};
    const struct style *style = &PICK(random, styles);
    struct grid grid = {2 + random_below(random, 9), 2 + random_below(random, 9)};
    grid.height = random_below(random, 2) ? grid.width : grid.height;
    const char *joint = PICK(random, joints);
    for (uint32_t count = 1 + random_below(random, 3); count > 0; count--) {
        fifteen_board *board = shuffled_board(input->context, grid, random);
        char *text;
        text_printf(input, "%s", joint);
        write_board(input, board, style, random);
        assert_ok(fifteen_board_format(board, &text));
        text_printf(expected, "%s%s", text, count > 1 ? "\n" : "");
        fifteen_text_free(input->context, text);
        fifteen_board_free(board);
    }
}

static void boards_survive_any_style(void **state)
{
    struct random random = {15};
    for (int round = 0; round < ROUNDS; round++) {
        struct text input = {.context = *state};
        struct text expected = {.context = *state};
        char *text;
        char *wanted;
        write_batch(&input, &expected, &random);
        assert_ok(text_finish(&input, &text));
        assert_ok(text_finish(&expected, &wanted));
        struct feed feed = {text, strlen(text), 1 + random_below(&random, 200)};
        char *got = transcript(*state, feed, NULL);
        if (strcmp(got, wanted) != 0)
            fail_msg("%s\n-- gave --\n%s", text, got);
        fifteen_text_free(*state, got);
        fifteen_text_free(*state, wanted);
        fifteen_text_free(*state, text);
    }
}

/* Good input with bytes changed, dropped and cut off reaches far more rules than pure noise. */
static size_t spoil(char *text, size_t length, struct random *random)
{
    static const char likely[] = "0123456789 \n\t\r,;|/#[](){}\"':=x-.\\e";
    uint32_t changes = random_below(random, 8) ? 1 + random_below(random, 6) : (uint32_t)length;
    for (; changes > 0 && length > 1; changes--) {
        size_t at = random_below(random, (uint32_t)length);
        uint32_t kind = random_below(random, 16);
        if (kind == 0)
            length = at + 1;
        else if (kind < 4)
            memmove(text + at, text + at + 1, --length - at);
        else if (kind < 7)
            text[at] = (char)random_below(random, 256);
        else
            text[at] = likely[random_below(random, sizeof likely - 1)];
    }
    return length;
}

static void assert_lines_are_errors_or_boards(fifteen_context *context, char *entries)
{
    for (char *line; (line = strsep(&entries, "\n"));) {
        fifteen_board *board;
        if (line[0] == '!')
            continue;
        assert_ok(fifteen_board_parse(context, line, NULL, &board, NULL));
        uint32_t tiles = board->puzzle->cell_count - board_count_blanks(board);
        assert_true(tiles < board->puzzle->cell_count);
        for (uint32_t tile = 1; tile <= tiles; tile++)
            assert_true(board_find(board, tile) < board->puzzle->cell_count);
        fifteen_board_free(board);
    }
}

static void any_bytes_give_boards_or_errors(void **state)
{
    struct random random = {16};
    for (int round = 0; round < ROUNDS; round++) {
        struct text input = {.context = *state};
        struct text unused = {.context = *state};
        write_batch(&input, &unused, &random);
        size_t length = spoil(input.bytes, input.length, &random);
        char *whole = transcript(*state, (struct feed){input.bytes, length, SIZE_MAX}, NULL);
        char *dripped = transcript(*state, (struct feed){input.bytes, length, 1}, NULL);
        assert_string_equal(whole, dripped);
        assert_lines_are_errors_or_boards(*state, whole);
        fifteen_text_free(*state, whole);
        fifteen_text_free(*state, dripped);
        fifteen_text_free(*state, input.bytes);
        fifteen_text_free(*state, unused.bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boards_survive_any_style),
        cmocka_unit_test(any_bytes_give_boards_or_errors),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
