#include "boards.h"

#include "output.h"

#include <stdio.h>
#include <string.h>

enum { LARGEST_SIDE = 16 };

static int count_digits(const uint32_t *tiles, size_t cells)
{
    uint32_t highest = 0;
    for (size_t cell = 0; cell < cells; cell++)
        highest = tiles[cell] > highest ? tiles[cell] : highest;
    return snprintf(NULL, 0, "%u", highest);
}

bool print_diagram(const fifteen_board *board, const fifteen_board *goal, int indent)
{
    const fifteen_puzzle *puzzle = fifteen_board_puzzle(board);
    size_t width = fifteen_puzzle_side(puzzle, 0);
    size_t layer = width * fifteen_puzzle_side(puzzle, 1);
    size_t cells = fifteen_puzzle_cells(puzzle);
    if (width > LARGEST_SIDE || cells / width > LARGEST_SIDE)
        return false;
    const uint32_t *tiles = fifteen_board_tiles(board);
    int digits = count_digits(tiles, cells);

    for (size_t cell = 0; cell < cells; cell++) {
        if (cell > 0 && layer > 0 && cell % layer == 0)
            print("\n");
        print("%*s", cell % width == 0 ? indent : 1, "");
        if (tiles[cell] == 0)
            print("%*s", digits, ".");
        else if (goal && tiles[cell] == fifteen_board_tiles(goal)[cell])
            print_styled(STYLE_GOOD, "%*u", digits, tiles[cell]);
        else
            print("%*u", digits, tiles[cell]);
        if (cell % width == width - 1)
            print("\n");
    }
    return true;
}

struct tile_name tile_name(const fifteen_puzzle *puzzle, uint32_t tile)
{
    struct tile_name name;
    if (!fifteen_varikon_block(puzzle, tile, name.text))
        snprintf(name.text, sizeof name.text, "%u", tile);
    return name;
}

static void name_way(const fifteen_puzzle *puzzle, size_t from, size_t to, struct step *step)
{
    static const char *const ways[][2] = {{"left", "right"}, {"up", "down"}, {"forward", "back"}};
    size_t width = fifteen_puzzle_side(puzzle, 0);
    bool is_solid = fifteen_puzzle_side(puzzle, 2) > 0 && fifteen_puzzle_side(puzzle, 3) == 0;
    if (!fifteen_puzzle_is_box(puzzle) || !(is_solid || fifteen_puzzle_is_grid(puzzle))) {
        snprintf(step->way, sizeof step->way, "%u-%u", (unsigned)from + 1, (unsigned)to + 1);
        return;
    }
    size_t layer = width * fifteen_puzzle_side(puzzle, 1);
    int axis = (from / width != to / width) + (from / layer != to / layer);
    snprintf(step->way, sizeof step->way, "%s", ways[axis][to > from]);
}

struct step step_play(const struct app *app, fifteen_board *board, const fifteen_moves *moves,
                      uint64_t index)
{
    const fifteen_puzzle *puzzle = fifteen_board_puzzle(board);
    uint32_t cells[2];
    app_require(app, fifteen_moves_cells(moves, board, index, 1, cells));
    struct step step = {.from = cells[0],
                        .tile = tile_name(puzzle, fifteen_board_tiles(board)[cells[0]])};
    name_way(puzzle, cells[0], cells[1], &step);
    app_require(app, fifteen_board_play(board, moves, index, 1));
    return step;
}

#define REASON(colour, other)                                                                      \
    "The box can be solved in " colour ", and not in " other ". A block's colours show which "     \
    "corner it belongs in, and for the other colour that is the opposite corner. Sending every "   \
    "block to its opposite corner has a parity that moves cannot make, so a box can be solved "    \
    "in only one colour."

const char *varikon_reason(const fifteen_board *board)
{
    const char *colour = fifteen_varikon_colour(board);
    if (!colour)
        return NULL;
    return strcmp(colour, "blue") == 0 ? REASON("blue", "red") : REASON("red", "blue");
}

const char *varikon_solved_in(const struct app *app, const fifteen_board *board)
{
    const char *colour = fifteen_varikon_colour(board);
    if (!colour)
        return NULL;
    fifteen_board *solved;
    app_require(app, fifteen_goal_create(fifteen_board_puzzle(board), colour, 1, &solved));
    bool same = fifteen_board_equal(board, solved);
    fifteen_board_free(solved);
    return same ? colour : NULL;
}

void varikon_record(const struct app *app, json_t *record, const fifteen_board *board,
                    const fifteen_board *goal)
{
    if (!fifteen_varikon_colour(board))
        return;
    const char *goal_name = varikon_solved_in(app, goal);
    if (goal_name)
        record_text(record, "goal_name", goal_name);
    char *text;
    app_require(app, fifteen_board_format(board, &text));
    record_text(record, "blocks", text);
    record_text(record, "colour", fifteen_varikon_colour(board));
    fifteen_text_free(app->context, text);
}

static bool is_varikon(const fifteen_board *board)
{
    return strcmp(fifteen_puzzle_label(fifteen_board_puzzle(board)), "varikon") == 0;
}

/* A sentence for each move, for the caller to free. */
static json_t *words_of(const struct app *app, const fifteen_board *start,
                        const fifteen_moves *moves)
{
    json_t *list = json_array();
    fifteen_board *board;
    app_require(app, fifteen_board_copy(start, &board));
    for (uint64_t i = 0; i < fifteen_moves_length(moves, FIFTEEN_METRIC_STM); i++) {
        struct step step = step_play(app, board, moves, i);
        json_array_append_new(
            list, json_sprintf("Slide the %s %s %s block (%s) %s", step.from & 4 ? "rear" : "front",
                               step.from & 2 ? "bottom" : "top", step.from & 1 ? "right" : "left",
                               step.tile.text, step.way));
    }
    fifteen_board_free(board);
    return list;
}

void varikon_record_words(const struct app *app, json_t *record, const fifteen_board *start,
                          const fifteen_moves *moves)
{
    if (is_varikon(start))
        json_object_set_new(record, "words", words_of(app, start, moves));
}

void varikon_print_words(const struct app *app, const fifteen_board *start,
                         const fifteen_moves *moves)
{
    if (!is_varikon(start))
        return;
    json_t *words = words_of(app, start, moves);
    for (size_t i = 0; i < json_array_size(words); i++) {
        print_styled(STYLE_FAINT, "%3zu. ", i + 1);
        print("%s\n", json_string_value(json_array_get(words, i)));
    }
    json_decref(words);
}
