#include "varikon.h"

#include "step.h"

#include <string.h>

#define REASON(colour, other)                                                                      \
    "The box can be solved in " colour ", and not in " other ". A block's colours name its home "  \
    "corner, and its home in the other colour is the opposite corner. That exchange has the "      \
    "wrong parity for moves to make, so a box can reach just one of its colours."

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
