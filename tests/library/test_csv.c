/* The CSV writer: columns, quoting, formulas, streaming and misuse. tests/command/test_csv.py
 * compares each command's table with its JSON. */
#include "support/support.h"

#include <string.h>

enum { LONG_TEXT = 100 * 1000 };

static fifteen_writer *begin_row(fifteen_context *context, const char *header)
{
    fifteen_writer *writer;
    assert_ok(fifteen_writer_create_csv(context, header, NULL, NULL, &writer));
    fifteen_record_begin(writer);
    return writer;
}

/* Ends the record, compares it, and begins the next. */
static void assert_row(fifteen_writer *writer, const char *expected)
{
    assert_ok(fifteen_record_end(writer));
    assert_string_equal(fifteen_writer_text(writer), expected);
    fifteen_record_begin(writer);
}

static void fields_go_to_their_columns(void **state)
{
    fifteen_writer *writer = begin_row(*state, "a,ab,c,d");
    assert_row(writer, ",,,\n");
    fifteen_record_real(writer, "d", -0.5);
    fifteen_record_bool(writer, "ab", true);
    fifteen_record_integer(writer, "a", -1);
    fifteen_record_string(writer, "c", NULL);
    assert_row(writer, "-1,true,,-0.5\n");
    fifteen_record_open_list(writer, "c");
    fifteen_record_open_object(writer, NULL);
    fifteen_record_string(writer, "a", "=\"\n");
    fifteen_record_close(writer);
    fifteen_record_string(writer, NULL, NULL);
    fifteen_record_close(writer);
    assert_row(writer, ",,\"[{\"\"a\"\": \"\"=\\\"\"\\n\"\"}, null]\",\n");
    fifteen_writer_free(writer);
}

static void text_is_quoted_and_is_never_a_formula(void **state)
{
    static const char *const cases[][2] = {
        {"1 2/3 0", "1 2/3 0\n"},
        {"null", "null\n"},
        {"", "\"\"\n"},
        {"a,b", "\"a,b\"\n"},
        {"a;b", "\"a;b\"\n"},
        {"\"a\\\"", "\"\"\"a\\\"\"\"\n"},
        {"a\nb\tc\rd", "\"a\nb\tc d\"\n"},
        {"é\x1b\xff", "\"é\ufffd\ufffd\"\n"},
        {"=1+1", "'=1+1\n"},
        {"+1", "'+1\n"},
        {"-1", "'-1\n"},
        {"@A1", "'@A1\n"},
        {"  =1", "'  =1\n"},
        {"\t1", "\"'\t1\"\n"},
        {"\r1", "\"' 1\"\n"},
        {"\n=1", "\"'\n=1\"\n"},
        {"＝1", "\"'＝1\"\n"},
        {"8-9", "8-9\n"},
    };
    fifteen_writer *writer = begin_row(*state, "text");
    for (size_t i = 0; i < COUNT(cases); i++) {
        fifteen_record_string(writer, "text", cases[i][0]);
        assert_row(writer, cases[i][1]);
    }
    fifteen_writer_free(writer);
}

static void a_repeated_goal_suits_a_cell_and_an_object(void **state)
{
    fifteen_board *board;
    assert_ok(fifteen_board_parse(*state, "1 2/0 3", NULL, &board, NULL));
    fifteen_writer *writer = begin_row(*state, "goal_name,goal,puzzle,board,inner");
    for (int i = 0; i < 2; i++) {
        fifteen_record_problem(writer, board, NULL);
        assert_row(writer, "last,1 2/3 0,2x2,1 2/0 3,\n");
    }
    fifteen_record_open_object(writer, "inner");
    fifteen_record_problem(writer, board, NULL);
    fifteen_record_close(writer);
    assert_row(writer, ",,,,\"{\"\"board\"\": \"\"1 2/0 3\"\", \"\"puzzle\"\": \"\"2x2\"\", "
                       "\"\"goal\"\": \"\"1 2/3 0\"\", \"\"goal_name\"\": \"\"last\"\"}\"\n");
    fifteen_writer_free(writer);
    fifteen_board_free(board);
}

static void no_field_is_dropped_silently(void **state)
{
    static const char *const keys[] = {"unknown", "a"};
    fifteen_writer *writer = begin_row(*state, "a,b");
    for (size_t i = 0; i < COUNT(keys); i++) {
        fifteen_record_integer(writer, "a", 1);
        fifteen_record_integer(writer, keys[i], 2);
        assert_int_equal(fifteen_record_end(writer), FIFTEEN_BAD_INPUT);
        assert_string_equal(fifteen_writer_text(writer), "");
        fifteen_record_begin(writer);
    }
    assert_row(writer, ",\n");
    fifteen_writer_free(writer);
}

static void a_bad_header_is_refused(void **state)
{
    static const char *const headers[] = {"", "a,", ",a", "a, b", "a,b,a", "=a", "a\n"};
    for (size_t i = 0; i < COUNT(headers); i++) {
        fifteen_writer *writer;
        assert_int_equal(fifteen_writer_create_csv(*state, headers[i], NULL, NULL, &writer),
                         FIFTEEN_BAD_INPUT);
        assert_null(writer);
    }
}

/* What was written, with the letters of the long text only counted. */
struct received {
    char text[64];
    size_t length;
    size_t letters;
};

static void receive(void *user, const char *bytes, size_t length)
{
    struct received *received = user;
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == 'x')
            received->letters++;
        else if (received->length + 1 < sizeof received->text)
            received->text[received->length++] = bytes[i];
    }
}

/* Writes "d", then a long list as "b", then one more field. */
static fifteen_status write_long_row(fifteen_context *context, const char *last_key,
                                     struct received *received)
{
    static char text[LONG_TEXT + 1];
    memset(text, 'x', LONG_TEXT);
    fifteen_writer *writer;
    assert_ok(fifteen_writer_create_csv(context, "a,b,c,d", receive, received, &writer));
    fifteen_record_begin(writer);
    fifteen_record_string(writer, "d", "early");
    fifteen_record_open_list(writer, "b");
    fifteen_record_string(writer, NULL, text);
    fifteen_record_string(writer, NULL, text);
    assert_int_equal(received->letters, 2 * LONG_TEXT);
    fifteen_record_close(writer);
    fifteen_record_integer(writer, last_key, 7);
    fifteen_status status = fifteen_record_end(writer);
    fifteen_record_begin(writer);
    fifteen_record_integer(writer, "a", 1);
    assert_ok(fifteen_record_end(writer));
    fifteen_writer_free(writer);
    return status;
}

static void a_long_cell_is_streamed(void **state)
{
    struct received received = {0};
    assert_ok(write_long_row(*state, "c", &received));
    assert_string_equal(received.text, ",\"[\"\"\"\", \"\"\"\"]\",7,early\n1,,,\n");
}

static void a_row_that_fails_midway_keeps_its_columns(void **state)
{
    struct received received = {0};
    assert_int_equal(write_long_row(*state, "a", &received), FIFTEEN_BAD_INPUT);
    assert_string_equal(received.text, ",\"[\"\"\"\", \"\"\",,\n1,,,\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_go_to_their_columns),
        cmocka_unit_test(text_is_quoted_and_is_never_a_formula),
        cmocka_unit_test(a_repeated_goal_suits_a_cell_and_an_object),
        cmocka_unit_test(no_field_is_dropped_silently),
        cmocka_unit_test(a_bad_header_is_refused),
        cmocka_unit_test(a_long_cell_is_streamed),
        cmocka_unit_test(a_row_that_fails_midway_keeps_its_columns),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
