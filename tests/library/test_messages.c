/* A message is one line of printable UTF-8, whatever it quotes. */
#include "support/support.h"

#include "base/text.h"

#include <string.h>

static void only_printable_characters_are_copied(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"3×3 → \U0001f642", "3×3 → \U0001f642"},
        {"a\tb\r\n", "a b  "},
        {"\x1b[2J\x7f", "\ufffd[2J\ufffd"},
        {"mis\xe8re", "mis\ufffdre"},
        {"\xc2\x9b", "\ufffd"}, /* A C1 control. */
        {"a\xe2\x80\xae"
         "b\xe2\x80\xac",
         "a\ufffdb\ufffd"},                               /* An override, and its end. */
        {"\xe2\x86", "\ufffd\ufffd"},                     /* Cut short. */
        {"\xe0\x80\xaf", "\ufffd\ufffd\ufffd"},           /* Longer than need be. */
        {"\xed\xa0\x80", "\ufffd\ufffd\ufffd"},           /* A surrogate. */
        {"\xf4\x90\x80\x80", "\ufffd\ufffd\ufffd\ufffd"}, /* Past the last character. */
    };
    char copy[32];
    for (size_t i = 0; i < COUNT(cases); i++) {
        fifteen_printable_copy(copy, sizeof copy, cases[i][0]);
        assert_string_equal(copy, cases[i][1]);
    }
    assert_int_equal(fifteen_printable_copy(copy, 6, "→→"), strlen("→"));
    assert_string_equal(copy, "→");
    assert_int_equal(fifteen_printable_copy(copy, 7, "\x1b\x1b\x1b"), 2);
    assert_int_equal(fifteen_printable_copy(NULL, 0, "a"), 0);
}

static void errors_quote_input_safely(void **state)
{
    fifteen_puzzle *puzzle;
    assert_int_equal(fifteen_puzzle_create(*state, "\x1b\xff\n!", &puzzle), FIFTEEN_BAD_INPUT);
    assert_non_null(strstr(fifteen_context_error(*state), "\ufffd\ufffd !"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_printable_characters_are_copied),
        cmocka_unit_test(errors_quote_input_safely),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
