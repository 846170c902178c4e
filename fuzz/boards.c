/* A line for the puzzle, a line for the goal, and a stream of boards. Each board suits its goal and
 * reads back from its printed form, and it does not matter how the stream is cut into pieces. */
#include "support/fuzz.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void check_entry(struct text *log, const fifteen_board *board, const fifteen_board *goal)
{
    fifteen_context *context = log->context;
    if (fifteen_puzzle_cells(fifteen_board_puzzle(board)) > MAX_CHECKED_SIZE)
        return;
    fifteen_verdict *verdict;
    fifteen_status status = fifteen_check(board, goal, &verdict);
    REQUIRE(status == FIFTEEN_OK ||
            (status == FIFTEEN_UNSUPPORTED && fifteen_goal_is_partial(goal)));
    fifteen_verdict_free(verdict);

    char *board_text;
    char *goal_text;
    REQUIRE_OK(fifteen_board_format(board, &board_text));
    REQUIRE_OK(fifteen_board_format(goal, &goal_text));
    text_printf(log, "%s > %s", board_text, goal_text);

    fifteen_reader_options options = {.struct_size = sizeof options, .goal = goal_text};
    fifteen_board *board_again;
    fifteen_board *goal_again;
    REQUIRE_OK(fifteen_board_parse(context, board_text, &options, &board_again, &goal_again));
    REQUIRE(fifteen_board_equal(board, board_again) && fifteen_board_equal(goal, goal_again));
    fifteen_board_free(board_again);
    fifteen_board_free(goal_again);
    fifteen_text_free(context, board_text);
    fifteen_text_free(context, goal_text);
}

static void log_entries(struct text *log, fifteen_reader *reader)
{
    fifteen_board *board;
    fifteen_board *goal;
    for (fifteen_status status;
         (status = fifteen_reader_next(reader, &board, &goal)) != FIFTEEN_END;) {
        text_printf(log, "\n%" PRIu64 " %s", fifteen_reader_line(reader),
                    status == FIFTEEN_OK ? "" : fifteen_context_error(log->context));
        if (!accepted(log->context, status)) {
            REQUIRE(!board && !goal);
            continue;
        }
        const char *notation;
        const char *moves = fifteen_reader_moves(reader, &notation);
        bool is_integer;
        const char *id = fifteen_reader_id(reader, &is_integer);
        const char *note = fifteen_reader_note(reader);
        text_printf(log, "%s %s %s %s ", moves ? moves : "", notation ? notation : "", id ? id : "",
                    note ? note : "");
        check_entry(log, board, goal);
        fifteen_board_free(board);
        fifteen_board_free(goal);
    }
    REQUIRE(log->length > 0);
}

static char *transcript(fifteen_context *context, const fifteen_reader_options *options,
                        struct drip drip)
{
    struct text log = {.context = context};
    fifteen_reader *reader;
    if (accepted(context, fifteen_reader_create(context, options, drip_read, &drip, &reader)))
        log_entries(&log, reader);
    fifteen_reader_free(reader);
    char *text;
    REQUIRE_OK(text_finish(&log, &text));
    return text;
}

void fuzz_one(fifteen_context *context, struct input input)
{
    const char *name = take_line(&input);
    fifteen_puzzle *puzzle = NULL;
    if (name && !accepted(context, fifteen_puzzle_create(context, name, &puzzle)))
        return;
    fifteen_reader_options options = {.struct_size = sizeof options,
                                      .puzzle = puzzle,
                                      .goal = take_line(&input),
                                      .keep_moves = true};
    /* In place of a goal, the line may be an option. */
    options.pairs = options.goal && strcmp(options.goal, "pairs") == 0;
    options.column = options.goal && strcmp(options.goal, "column") == 0 ? "a" : NULL;
    options.goal = options.pairs || options.column ? NULL : options.goal;
    char *whole = transcript(context, &options, (struct drip){input, SIZE_MAX});
    char *dripped = transcript(context, &options, (struct drip){input, 1});
    /* A goal's title and a solution are looked for only in what has arrived, and are refused if
     * they come later. */
    bool agree = strcmp(whole, dripped) == 0 || strstr(dripped, "which boards this goal is for") ||
                 strstr(dripped, "follow no board");
    if (!agree)
        fprintf(stderr, "Read at once:%s\nRead a byte at a time:%s\n", whole, dripped);
    REQUIRE(agree);
    fifteen_text_free(context, whole);
    fifteen_text_free(context, dripped);
    fifteen_puzzle_free(puzzle);
}
