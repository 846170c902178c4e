/* The program's locale changes nothing that the library reads or writes. Turkish has a decimal
 * comma and its own capital of "i", and Windows has every locale without any being installed. */
#include "support/support.h"

#include <locale.h>
#include <string.h>

static int turkish_setup(void **state)
{
    return setlocale(LC_ALL, "Turkish_Turkey.1254") ? context_setup(state) : -1;
}

static void capitals_are_those_of_ascii(void **state)
{
    fifteen_puzzle *puzzle;
    assert_ok(fifteen_puzzle_create(*state, "COILED", &puzzle));
    assert_string_equal(fifteen_puzzle_name(puzzle), "coiled");
    fifteen_puzzle_free(puzzle);
}

static void the_decimal_mark_is_a_point(void **state)
{
    assert_string_equal(localeconv()->decimal_point, ",");
    fifteen_board *goal = named_goal(*state, (struct grid){4, 4}, "last");
    fifteen_census *census;
    fifteen_limits limits = {.struct_size = sizeof limits, .memory = 1500000};
    assert_int_equal(fifteen_census_create(goal, &limits, &census), FIFTEEN_MEMORY_LIMIT);
    assert_non_null(strstr(fifteen_context_error(*state), "the limit is 1.5 MB"));
    fifteen_board_free(goal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(capitals_are_those_of_ascii),
        cmocka_unit_test(the_decimal_mark_is_a_point),
    };
    return cmocka_run_group_tests(tests, turkish_setup, context_teardown);
}
