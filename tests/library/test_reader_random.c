/* Random boards in many layouts come back as they were. Damaged ones are refused, or else come back
 * as the board that was meant. Random text does no harm. */
#include "support/reading.h"

#include "base/text.h"
#include "model/board.h"

#include <string.h>

enum { ROUNDS = 3000, MOST_SIDE = 10, MOST_BOARDS = 3, NO_CELL = -1 };

struct style {
    const char *open, *between_cells, *between_rows, *close;
    enum {
        EMPTY_BLANK = 1, /* The blank may be an empty cell. */
        GAP_BLANK = 2,   /* It may be a gap in aligned columns. */
        FLAT = 4,        /* Rows are not marked. */
        SIZED = 8,       /* A size may come on the line before. */
        NUMBERED = 16,   /* Each board may have its number in front. */
        PACKED = 32,     /* Each cell is one hexadecimal digit. */
    } allows;
    const char *headings; /* Those of a table, or NULL. */
};

static const struct style styles[] = {
    {"", " ", "/", "", NUMBERED},
    {"", " ", " / ", " # a note"},
    {"", ",", ";", ""},
    {"", " ", "\n", "", GAP_BLANK | SIZED},
    {"  ", "  ", " \r\n  ", "", GAP_BLANK | SIZED},
    {"", ",", "\r\n", "", EMPTY_BLANK | SIZED},
    {"", "\t", "\n", "", EMPTY_BLANK},
    {"\"", "\";\"", "\";\n\"", "\";", EMPTY_BLANK},
    {"| ", " | ", " |\n+---+---+\n| ", " |", EMPTY_BLANK},
    {"║", "│", "║\n╟─┼─╢\n║", "║", EMPTY_BLANK},
    {"[[", ", ", "], [", "]]"},
    {"[[", " ", "]\n [", "]]"},
    {"board = {\n  {", ", ", "},\n  {", "}\n};"},
    {"np.array([[", ", ", "],\n          [", "]], dtype=int8)"},
    {"[", ", ", "]\n[", "]"},
    {"{\"id\": 3, \"board\": \"", " ", "/", "\"}"},
    {"{\"tiles\": [[", ", ", "], [", "]], \"depth\": 7}"},
    {"", " ", " ", "", FLAT | SIZED | NUMBERED},
    {"", ",", ",", "", FLAT | NUMBERED},
    {"Puzzle 1: ", " ", " ", "", FLAT},
    {"(", ", ", ", ", ")", FLAT},
    {"[\n", ",\n", ",\n", "\n]", FLAT},
    {"", "", "\n", "", PACKED},
    {"", "", "/", "", PACKED},
    {"4,\"", " ", "/", "\",20", 0, "id,board,length"},
    {"3\t[", ", ", ", ", "]\t01/03/2024", FLAT, "run\tstate\tdate"},
    {"| 2 | ", " ", "/", " |", 0, "| level | start |\n|---|---|"},
    {"a;", " ", "/", ";7"},
};

enum damage { UNDAMAGED, TILE_REPEATED, TILE_DROPPED, TILE_ADDED, COLUMN_APPENDED, DAMAGES };

#define PICK(random, array) (array)[random_below(random, COUNT(array))]

struct batch {
    const struct style *style;
    struct grid grid;
    const char *blank;
    int cell_width;
    bool is_sized;
    bool is_numbered;
    bool runs_together; /* Only their tiles show where one board's rows end. */
    struct random *random;
    struct text text;
    char *meant[MOST_BOARDS];
    size_t count;
    size_t damaged; /* The board that is, or `count`. */
};

static void write_cell(struct batch *batch, const char *before, uint32_t tile)
{
    if (tile == BLANK)
        text_printf(&batch->text, "%s%*s", before, batch->cell_width, batch->blank);
    else
        text_printf(&batch->text, batch->style->allows & PACKED ? "%s%*x" : "%s%*u", before,
                    batch->cell_width, tile);
}

/* A random cell that holds a tile, other than `avoided`. */
static uint32_t pick_tile(struct batch *batch, const fifteen_board *board, int64_t avoided)
{
    for (;;) {
        uint32_t cell = random_below(batch->random, grid_cells(batch->grid));
        if (board->tiles[cell] != BLANK && cell != avoided)
            return cell;
    }
}

static void write_board(struct batch *batch, const fifteen_board *board, enum damage damage)
{
    const struct style *style = batch->style;
    struct grid grid = batch->grid;
    uint32_t place = pick_tile(batch, board, NO_CELL);
    uint32_t other = board->tiles[pick_tile(batch, board, place)];
    const char *before = style->open;
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        bool is_hit = cell == place;
        bool ends_row = (cell + 1) % grid.width == 0;
        if (is_hit && damage == TILE_ADDED) {
            write_cell(batch, before, other);
            before = style->between_cells;
        }
        if (!is_hit || damage != TILE_DROPPED) {
            write_cell(batch, before,
                       is_hit && damage == TILE_REPEATED ? other : board->tiles[cell]);
            before = style->between_cells;
        }
        bool ends_line = style->allows & FLAT ? cell + 1 == grid_cells(grid) : ends_row;
        if (ends_line && damage == COLUMN_APPENDED)
            write_cell(batch, before, board->tiles[pick_tile(batch, board, NO_CELL)]);
        before = ends_row ? style->between_rows : before;
    }
    text_printf(&batch->text, "%s\n", style->close);
}

/* Chooses a style, a shape that it can show, and a way to write the blank. */
static struct batch choose_batch(fifteen_context *context, struct random *random, bool is_damaged)
{
    static const char *const blanks[] = {"0", "0", "00", "_", "x", ".", "*", "-1", "None"};
    struct batch batch = {&PICK(random, styles), .random = random, .text.context = context};
    unsigned allows = batch.style->allows;
    /* A damaged board two cells wide often is a smaller board, and a line of something else. */
    uint32_t least = is_damaged || allows & (PACKED | FLAT) || batch.style->close[0] == ';' ? 3 : 2;
    uint32_t sides = (allows & PACKED ? 4 : MOST_SIDE) + 1 - least;
    batch.grid =
        (struct grid){least + random_below(random, sides), least + random_below(random, sides)};
    if (allows & FLAT || random_below(random, 2))
        batch.grid.height = batch.grid.width;
    batch.blank = allows & PACKED ? "0" : PICK(random, blanks);
    batch.cell_width = !(allows & PACKED) && random_below(random, 2) ? 3 : 0;
    if (allows & (EMPTY_BLANK | GAP_BLANK) && batch.grid.width > 2 &&
        random_below(random, 3) == 0) {
        batch.blank = "";
        batch.cell_width = allows & GAP_BLANK ? 3 : 0;
    }
    batch.count = 1 + random_below(random, MOST_BOARDS);
    batch.is_sized =
        allows & SIZED && batch.grid.width == batch.grid.height && random_below(random, 2);
    batch.is_numbered = allows & NUMBERED && !batch.is_sized && batch.count > 1 && !is_damaged &&
                        random_below(random, 2);
    batch.damaged = is_damaged ? random_below(random, (uint32_t)batch.count) : batch.count;
    return batch;
}

static struct batch write_batch(fifteen_context *context, struct random *random, enum damage damage)
{
    static const char *const joints[] = {"", "\n", "\n", "# next\n", "\nPuzzle number 2\n"};
    struct batch batch = choose_batch(context, random, damage != UNDAMAGED);
    const char *joint = batch.style->headings || batch.is_numbered ? "" : PICK(random, joints);
    batch.runs_together = !*joint && !batch.is_sized && strchr(batch.style->between_rows, '\n');
    if (batch.style->headings)
        text_printf(&batch.text, "%s\n", batch.style->headings);
    for (size_t i = 0; i < batch.count; i++) {
        fifteen_board *board = shuffled_board(context, batch.grid, random);
        /* Lines that all end with their own number could instead have a column too many. */
        while (batch.is_numbered && board->tiles[grid_cells(batch.grid) - 1] == 1) {
            fifteen_board_free(board);
            board = shuffled_board(context, batch.grid, random);
        }
        text_printf(&batch.text, "%s", joint);
        if (batch.is_sized)
            text_printf(&batch.text, "%u\n", batch.grid.width);
        if (batch.is_numbered)
            text_printf(&batch.text, "%zu%s", i + 1, batch.style->between_cells);
        write_board(&batch, board, i == batch.damaged ? damage : UNDAMAGED);
        assert_ok(fifteen_board_format(board, &batch.meant[i]));
        fifteen_board_free(board);
    }
    text_append_char(&batch.text, '\0');
    assert_false(batch.text.failed);
    return batch;
}

static void batch_free(struct batch *batch)
{
    fifteen_text_free(batch->text.context, batch->text.bytes);
    for (size_t i = 0; i < batch->count; i++)
        fifteen_text_free(batch->text.context, batch->meant[i]);
}

/* Whether the transcript has each board in turn, with errors or the board for the damaged one. */
static bool gives_what_was_meant(const struct batch *batch, const char *got)
{
    for (size_t i = 0; i < batch->count; i++) {
        size_t length = strlen(batch->meant[i]);
        bool is_refused = i == batch->damaged && *got == '!';
        if (!is_refused &&
            (strncmp(got, batch->meant[i], length) != 0 || !strchr("\n", got[length])))
            return false;
        do {
            got += strcspn(got, "\n");
            got += *got == '\n';
        } while (is_refused && *got == '!');
    }
    return *got == '\0';
}

/* Whether the transcript has an error, and no board but those that were meant. */
static bool gives_no_other_board(const struct batch *batch, const char *got)
{
    bool has_error = false;
    for (size_t length; *got; got += length + (got[length] == '\n')) {
        bool is_meant = *got == '!';
        length = strcspn(got, "\n");
        has_error |= is_meant;
        for (size_t i = 0; i < batch->count; i++)
            is_meant |=
                strlen(batch->meant[i]) == length && strncmp(got, batch->meant[i], length) == 0;
        if (!is_meant)
            return false;
    }
    return has_error;
}

static void read_batches(fifteen_context *context, uint64_t seed, bool are_damaged)
{
    struct random random = {seed};
    size_t wrong = 0;
    for (int round = 0; round < ROUNDS; round++) {
        enum damage damage = are_damaged ? 1 + random_below(&random, DAMAGES - 1) : UNDAMAGED;
        struct batch batch = write_batch(context, &random, damage);
        struct feed feed = {batch.text.bytes, batch.text.length - 1,
                            1 + random_below(&random, 200)};
        char *got = transcript(context, feed, NULL);
        bool is_right = gives_what_was_meant(&batch, got) ||
                        (are_damaged && batch.runs_together && gives_no_other_board(&batch, got));
        if (!is_right && wrong++ < 12)
            print_error("%s-- gave --\n%s\n\n", batch.text.bytes, got);
        fifteen_text_free(context, got);
        batch_free(&batch);
    }
    assert_int_equal(wrong, 0);
}

static void boards_survive_any_layout(void **state)
{
    read_batches(*state, 15, false);
}

static void a_damaged_board_is_refused_and_costs_only_itself(void **state)
{
    read_batches(*state, 17, true);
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
    for (char *line = entries, *end = line; end; line = end ? end + 1 : NULL) {
        if ((end = strchr(line, '\n')))
            *end = '\0';
        fifteen_board *board;
        if (line[0] == '!')
            continue;
        assert_ok(fifteen_board_parse(context, line, NULL, &board, NULL));
        uint32_t tiles = board->puzzle->cell_count - board_count_blanks(board);
        assert_true(tiles < board->puzzle->cell_count);
        uint32_t repeated;
        assert_ok(board_find_identical_tile(board, &repeated));
        assert_true(repeated == BLANK || repeated == ANY_TILE);
        assert_true(board_highest_named_tile(board) <= board->puzzle->cell_count);
        /* Only a board with walls or wildcards may skip numbers. */
        bool may_skip = board->puzzle->wall_count > 0 || board_has_wildcard(board);
        for (uint32_t tile = 1; !may_skip && tile <= tiles; tile++)
            assert_true(board_find(board, tile) < board->puzzle->cell_count);
        fifteen_board_free(board);
    }
}

static void any_bytes_give_boards_or_errors(void **state)
{
    struct random random = {16};
    for (int round = 0; round < ROUNDS; round++) {
        struct batch batch = write_batch(*state, &random, UNDAMAGED);
        struct text input = batch.text;
        size_t length = spoil(input.bytes, input.length - 1, &random);
        char *whole = transcript(*state, (struct feed){input.bytes, length, SIZE_MAX}, NULL);
        char *dripped = transcript(*state, (struct feed){input.bytes, length, 1}, NULL);
        assert_string_equal(whole, dripped);
        assert_lines_are_errors_or_boards(*state, whole);
        fifteen_text_free(*state, whole);
        fifteen_text_free(*state, dripped);
        batch_free(&batch);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boards_survive_any_layout),
        cmocka_unit_test(a_damaged_board_is_refused_and_costs_only_itself),
        cmocka_unit_test(any_bytes_give_boards_or_errors),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
