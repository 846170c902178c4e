/* The JSON writer: punctuation, escapes, numbers, streaming and misuse. The fields of each
 * command's record are tested through the command, in tests/command. */
#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static fifteen_writer *begin_collecting(fifteen_context *context)
{
    fifteen_writer *writer;
    assert_ok(fifteen_writer_create(context, NULL, NULL, &writer));
    fifteen_record_begin(writer);
    return writer;
}

/* Ends the record, compares it, and begins the next. */
static void assert_record(fifteen_writer *writer, const char *expected)
{
    assert_ok(fifteen_record_end(writer));
    assert_string_equal(fifteen_writer_text(writer), expected);
    fifteen_record_begin(writer);
}

static void assert_refused(fifteen_writer *writer)
{
    assert_int_equal(fifteen_record_end(writer), FIFTEEN_BAD_INPUT);
    assert_string_equal(fifteen_writer_text(writer), "");
    fifteen_record_begin(writer);
}

static void fields_nest(void **state)
{
    fifteen_writer *writer = begin_collecting(*state);
    assert_record(writer, "{}\n");
    fifteen_record_open_list(writer, "a");
    fifteen_record_open_list(writer, NULL);
    fifteen_record_close(writer);
    fifteen_record_open_object(writer, NULL);
    fifteen_record_bool(writer, "b", true);
    fifteen_record_string(writer, "c", NULL);
    fifteen_record_close(writer);
    fifteen_record_close(writer);
    fifteen_record_bool(writer, "d", false);
    assert_record(writer, "{\"a\": [[], {\"b\": true, \"c\": null}], \"d\": false}\n");
    fifteen_writer_free(writer);
}

static void any_bytes_make_a_valid_string(void **state)
{
    fifteen_writer *writer = begin_collecting(*state);
    fifteen_record_string(writer, "\"", "\\\b\f\n\r\t\x01\x1f\x7f/");
    assert_record(writer, "{\"\\\"\": \"\\\\\\b\\f\\n\\r\\t\\u0001\\u001F\\u007F/\"}\n");
    fifteen_record_string(writer, "good", "\xc2\x80 é → \xf4\x8f\xbf\xbf");
    assert_record(writer, "{\"good\": \"\\u0080 é → \xf4\x8f\xbf\xbf\"}\n");
    /* A stray byte, an overlong form, a surrogate, a code past U+10FFFF, and one cut short. */
    fifteen_record_string(writer, "bad", "\xff \xc0\xaf \xed\xa0\x80 \xf4\x90\x80\x80 \xe2\x86");
    assert_record(writer, "{\"bad\": \"? ?? ??? ???? ??\"}\n");
    fifteen_writer_free(writer);
}

static void numbers_are_exact(void **state)
{
    static const double reals[] = {0, -2.5, 0.000053, 0.9999996, 1e15, NAN, INFINITY};
    fifteen_writer *writer = begin_collecting(*state);
    fifteen_record_integer(writer, "a", INT64_MIN);
    fifteen_record_integer(writer, "b", INT64_MAX);
    assert_record(writer, "{\"a\": -9223372036854775808, \"b\": 9223372036854775807}\n");
    fifteen_record_open_list(writer, "r");
    for (size_t i = 0; i < COUNT(reals); i++)
        fifteen_record_real(writer, NULL, reals[i]);
    fifteen_record_close(writer);
    assert_record(writer, "{\"r\": [0.0, -2.5, 0.000053, 1.0, 1000000000000000.0, null, null]}\n");
    fifteen_writer_free(writer);
}

static void misuse_fails_only_its_own_record(void **state)
{
    fifteen_writer *writer = begin_collecting(*state);
    fifteen_record_bool(writer, NULL, true);
    assert_refused(writer);
    fifteen_record_open_list(writer, "a");
    fifteen_record_bool(writer, "b", true);
    fifteen_record_close(writer);
    assert_refused(writer);
    fifteen_record_open_list(writer, "a");
    assert_refused(writer);
    fifteen_record_close(writer);
    assert_refused(writer);
    for (int i = 0; i < 100; i++)
        fifteen_record_open_object(writer, "a");
    assert_refused(writer);
    assert_non_null(strstr(fifteen_context_error(*state), "limit of 32"));
    assert_ok(fifteen_record_end(writer));
    fifteen_record_bool(writer, "late", true);
    assert_refused(writer);
    assert_record(writer, "{}\n");
    fifteen_writer_free(writer);
}

static void a_goal_that_changes_is_written_afresh(void **state)
{
    fifteen_writer *writer = begin_collecting(*state);
    fifteen_board *board = board_of(*state, "1 2/0 3");
    fifteen_moves *moves;
    assert_ok(fifteen_moves_parse(*state, "L", 1, NULL, &moves));
    fifteen_record_problem(writer, board, board);
    assert_record(writer, "{\"board\": \"1 2/0 3\", \"puzzle\": \"2x2\", \"goal\": \"1 2/0 3\", "
                          "\"goal_name\": \"snail\"}\n");
    assert_ok(fifteen_board_play(board, moves, 0, 1));
    for (int given = 1; given >= 0; given--) {
        fifteen_record_problem(writer, board, given ? board : NULL);
        assert_record(writer, "{\"board\": \"1 2/3 0\", \"puzzle\": \"2x2\", \"goal\": "
                              "\"1 2/3 0\", \"goal_name\": \"last\"}\n");
    }
    fifteen_moves_free(moves);
    fifteen_board_free(board);
    fifteen_writer_free(writer);
}

struct pieces {
    size_t total;
    size_t longest;
    size_t newlines;
};

static void count_piece(void *user, const char *bytes, size_t length)
{
    struct pieces *pieces = user;
    pieces->total += length;
    pieces->longest = length > pieces->longest ? length : pieces->longest;
    pieces->newlines += bytes[length - 1] == '\n';
}

static void long_moves_are_streamed(void **state)
{
    static const char frame[] =
        "{\"moves\": \"\", \"length\": 999999, \"notation\": \"blank\", \"metric\": \"stm\"}\n";
    struct pieces pieces = {0};
    fifteen_writer *writer;
    fifteen_moves *moves;
    assert_ok(fifteen_moves_parse(*state, "R999999", 7, NULL, &moves));
    assert_ok(fifteen_writer_create(*state, count_piece, &pieces, &writer));
    fifteen_record_begin(writer);
    fifteen_record_moves(writer, moves, NULL, FIFTEEN_NOTATION_BLANK, FIFTEEN_METRIC_STM);
    assert_ok(fifteen_record_end(writer));
    assert_int_equal(pieces.total, 999999 + strlen(frame));
    assert_in_range(pieces.longest, 1, 1 << 17);

    /* A short record that fails leaves nothing. A long one has its line ended. */
    pieces = (struct pieces){0};
    fifteen_record_begin(writer);
    fifteen_record_moves(writer, moves, NULL, FIFTEEN_NOTATION_CELLS, FIFTEEN_METRIC_STM);
    assert_refused(writer);
    assert_int_equal(pieces.total, 0);
    fifteen_record_moves(writer, moves, NULL, FIFTEEN_NOTATION_BLANK, FIFTEEN_METRIC_STM);
    fifteen_record_close(writer);
    assert_refused(writer);
    assert_int_equal(pieces.newlines, 1);
    fifteen_moves_free(moves);
    fifteen_writer_free(writer);
}

static void append_piece(void *user, const char *bytes, size_t length)
{
    char **end = user;
    memcpy(*end, bytes, length);
    *end += length;
}

static void a_long_string_is_escaped_wherever_it_needs_to_be(void **state)
{
    enum { LENGTH = 200000 };
    static char text[LENGTH + 1];
    static char written[2 * LENGTH];
    for (size_t quote = 0; quote < LENGTH; quote += quote < 300 ? 1 : 66001) {
        memset(text, 'a', LENGTH);
        text[quote] = '"';
        char *end = written;
        fifteen_writer *writer;
        assert_ok(fifteen_writer_create(*state, append_piece, &end, &writer));
        fifteen_record_begin(writer);
        fifteen_record_open_list(writer, "k");
        fifteen_record_string(writer, NULL, text);
        fifteen_record_close(writer);
        assert_ok(fifteen_record_end(writer));
        fifteen_writer_free(writer);
        const char *string = written + strlen("{\"k\": [\"");
        assert_int_equal(end - string, LENGTH + strlen("\\\"]}\n"));
        assert_int_equal(string[quote], '\\');
        assert_int_equal(memcmp(string, text, quote), 0);
        assert_int_equal(memcmp(string + quote + 1, text + quote, LENGTH - quote), 0);
    }
}

static void moves_are_sliced(void **state)
{
    fifteen_moves *moves;
    fifteen_moves *slice;
    char *text;
    assert_ok(fifteen_moves_parse(*state, "R2U2LD", 6, NULL, &moves));
    assert_ok(fifteen_moves_slice(moves, 1, 4, &slice));
    assert_ok(fifteen_moves_format(slice, NULL, FIFTEEN_NOTATION_TILE, &text));
    assert_string_equal(text, "RU2L");
    fifteen_text_free(*state, text);
    fifteen_moves_free(slice);
    assert_int_equal(fifteen_moves_slice(moves, 3, 4, &slice), FIFTEEN_BAD_INPUT);
    assert_int_equal(fifteen_moves_slice(moves, 1, UINT64_MAX, &slice), FIFTEEN_BAD_INPUT);
    assert_null(slice);
    fifteen_moves_free(moves);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_nest),
        cmocka_unit_test(any_bytes_make_a_valid_string),
        cmocka_unit_test(numbers_are_exact),
        cmocka_unit_test(misuse_fails_only_its_own_record),
        cmocka_unit_test(a_goal_that_changes_is_written_afresh),
        cmocka_unit_test(long_moves_are_streamed),
        cmocka_unit_test(a_long_string_is_escaped_wherever_it_needs_to_be),
        cmocka_unit_test(moves_are_sliced),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
