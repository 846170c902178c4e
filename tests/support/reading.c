#include "support/reading.h"

#include "base/text.h"
#include "model/board.h"
#include "support/system.h"

#include <inttypes.h>
#include <string.h>

ptrdiff_t feed_read(void *user, char *buffer, size_t capacity)
{
    struct feed *feed = user;
    size_t count = feed->left < capacity ? feed->left : capacity;
    count = count < feed->piece ? count : feed->piece;
    memcpy(buffer, feed->bytes, count);
    feed->bytes += count;
    feed->left -= count;
    feed->ran_dry = count == 0;
    return (ptrdiff_t)count;
}

static void write_board(struct text *out, const char *before, const fifteen_board *board)
{
    char *text;
    assert_ok(fifteen_board_format(board, &text));
    text_printf(out, "%s%s", before, text);
    fifteen_text_free(out->context, text);
}

static void write_entry(struct text *out, fifteen_board *board, fifteen_board *goal)
{
    fifteen_board *last;
    assert_ok(fifteen_goal_create_for(board, goal_default_name(board), &last));
    write_board(out, "", board);
    if (!fifteen_board_equal(goal, last))
        write_board(out, " > ", goal);
    fifteen_board_free(last);
    fifteen_board_free(board);
    fifteen_board_free(goal);
}

char *transcript(fifteen_context *context, struct feed feed, const fifteen_reader_options *options)
{
    struct text out = {.context = context};
    fifteen_reader *reader;
    fifteen_board *board;
    fifteen_board *goal;
    assert_ok(fifteen_reader_create(context, options, feed_read, &feed, &reader));
    for (fifteen_status status;
         (status = fifteen_reader_next(reader, &board, &goal)) != FIFTEEN_END;) {
        if (out.length > 0)
            text_append_char(&out, '\n');
        if (status == FIFTEEN_OK) {
            write_entry(&out, board, goal);
            continue;
        }
        assert_true(status == FIFTEEN_BAD_INPUT || status == FIFTEEN_UNSUPPORTED);
        assert_true(!board && !goal);
        text_printf(&out, "!%" PRIu64 " %s", fifteen_reader_line(reader),
                    fifteen_context_error(context));
    }
    fifteen_reader_free(reader);
    char *text;
    assert_ok(text_finish(&out, &text));
    return text;
}

static size_t count_lines(const char *text)
{
    size_t lines = 1;
    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

bool reads_as(fifteen_context *context, struct reading reading, size_t length)
{
    fifteen_puzzle *puzzle = NULL;
    if (reading.puzzle)
        assert_ok(fifteen_puzzle_create(context, reading.puzzle, &puzzle));
    fifteen_reader_options options = {
        .struct_size = sizeof options, .puzzle = puzzle, .goal = reading.goal};
    char *whole = transcript(context, (struct feed){reading.text, length, SIZE_MAX}, &options);
    char *dripped = transcript(context, (struct feed){reading.text, length, 1}, &options);
    assert_string_equal(whole, dripped);
    bool matches = fits_pattern(reading.expected, whole) &&
                   count_lines(whole) == count_lines(reading.expected);
    if (!matches)
        print_error("%s\n-- gave --\n%s\n\n", reading.text, whole);
    fifteen_text_free(context, whole);
    fifteen_text_free(context, dripped);
    fifteen_puzzle_free(puzzle);
    return matches;
}

void assert_readings(fifteen_context *context, const struct reading *readings, size_t count)
{
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++)
        wrong += !reads_as(context, readings[i], strlen(readings[i].text));
    assert_int_equal(wrong, 0);
}
