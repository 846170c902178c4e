/* Grundy values, periods and the moves of large heaps, against the definition. */
#include "support/nim.h"
#include "support/solving.h"

#include <stdio.h>
#include <string.h>

enum { MAX_HEAPS = 5000, MAX_VALUE = 1024, TEXT_SIZE = 64 };

static int digit_of(const char *code, size_t stones)
{
    return code[stones > 0 ? stones + 1 : 0] - '0';
}

/* Tries every move of every heap. */
static void define_values(const char *code, uint32_t *values, size_t count)
{
    for (size_t heap = 0; heap < count; heap++) {
        bool reached[MAX_VALUE] = {false};
        for (size_t stones = 0; stones + 1 < strlen(code) && stones <= heap; stones++) {
            int digit = digit_of(code, stones);
            size_t rest = heap - stones;
            if (digit & (rest > 0 ? 2 : 1))
                reached[rest > 0 ? values[rest] : 0] = true;
            for (size_t part = 1; digit & 4 && 2 * part <= rest; part++)
                reached[values[part] ^ values[rest - part]] = true;
        }
        for (values[heap] = 0; reached[values[heap]];)
            values[heap]++;
    }
}

static fifteen_nim_rules *octal_rules(fifteen_context *context, const char *code)
{
    char name[TEXT_SIZE];
    snprintf(name, sizeof name, "octal:%s", code);
    return rules_of(context, name);
}

/* Past a period that was claimed too soon, the values would differ. */
static void assert_values_as_defined(fifteen_context *context, const char *code, size_t count)
{
    uint32_t wanted[MAX_HEAPS];
    uint32_t found[MAX_HEAPS];
    define_values(code, wanted, count);
    fifteen_nim_rules *rules = octal_rules(context, code);
    assert_ok(fifteen_nim_rules_values(rules, NULL, found, count));
    if (memcmp(wanted, found, count * sizeof *found) != 0)
        fail_msg("the values of %s are wrong", code);
    fifteen_nim_rules_free(rules);
}

static void values_are_as_defined(void **state)
{
    for (unsigned number = 0; number < 1024; number += is_sanitized() ? 13 : 1) {
        char code[TEXT_SIZE];
        snprintf(code, sizeof code, "%u.%03o", number / 512 * 4, number % 512);
        assert_values_as_defined(*state, code, 900);
    }
    static const char *const codes[] = {"0.127", "0.16",  "0.56",
                                        "0.376", "0.354", "0.6",
                                        "0.007", "0.106", "4.0000000000000000075"};
    for (size_t i = 0; i < COUNT(codes); i++)
        assert_values_as_defined(*state, codes[i], MAX_HEAPS);
}

static void the_known_periods_are_proved(void **state)
{
    static const struct {
        const char *code;
        uint64_t period, preperiod;
    } games[] = {
        {"0.77", 12, 71},      {"0.137", 34, 52},         {"0.07", 34, 53},
        {"0.127", 4, 46578},   {"0.16", 149459, 105351},  {"0.56", 144, 326640},
        {"0.376", 4, 2268248}, {"0.354", 1180, 10061916},
    };
    for (size_t i = 0; i < (is_sanitized() ? 4 : COUNT(games)); i++) {
        fifteen_nim_rules *rules = octal_rules(*state, games[i].code);
        fifteen_limits limits = {.struct_size = sizeof limits, .seconds = 1e6, .memory = 200000000};
        uint64_t period;
        uint64_t preperiod;
        assert_ok(fifteen_nim_rules_period(rules, &limits, &period, &preperiod));
        assert_int_equal(period, games[i].period);
        assert_int_equal(preperiod, games[i].preperiod);
        /* As many values as Guy and Smith's theorem needs. */
        assert_true(fifteen_nim_rules_searched(rules) >=
                    2 * (preperiod + period) + strlen(games[i].code) - 2);
        fifteen_nim_rules_free(rules);
    }
}

static void a_long_run_is_not_taken_for_a_period(void **state)
{
    /* The values alternate for the first 3,000 heaps. */
    fifteen_nim_rules *rules = rules_of(*state, "subtract:1,3000");
    uint64_t period;
    uint64_t preperiod;
    assert_ok(fifteen_nim_rules_period(rules, NULL, &period, &preperiod));
    assert_int_equal(period, 3001);
    assert_int_equal(preperiod, 0);
    fifteen_nim_rules_free(rules);
}

static void a_search_that_is_cut_short_claims_nothing_and_can_go_on(void **state)
{
    fifteen_nim_rules *rules = octal_rules(*state, "0.127");
    fifteen_limits limits = {.struct_size = sizeof limits, .memory = 50000};
    uint64_t period;
    uint64_t preperiod;
    assert_int_equal(fifteen_nim_rules_period(rules, &limits, &period, &preperiod),
                     FIFTEEN_MEMORY_LIMIT);
    assert_int_equal(period, 0);
    assert_in_range(fifteen_nim_rules_searched(rules), 1000, 25000);
    assert_ok(fifteen_nim_rules_period(rules, NULL, &period, &preperiod));
    assert_int_equal(preperiod, 46578);
    fifteen_nim_rules_free(rules);
}

/* The game's next moves must be all those that take the first heap to the second's value. */
static void assert_moves_as_defined(struct game *game, const char *code, const uint32_t *values,
                                    size_t heap, size_t other)
{
    for (size_t stones = 0; stones + 1 < strlen(code); stones++) {
        size_t rest = heap - stones;
        for (size_t part = 0; 2 * part <= rest; part++) {
            if (!(digit_of(code, stones) & (part > 0 ? 4 : 2)) ||
                (values[part] ^ values[rest - part]) != values[other])
                continue;
            char wanted[TEXT_SIZE];
            snprintf(wanted, sizeof wanted, "%zu %zu %zu", part, rest - part, other);
            assert_true(game_next(game));
            assert_string_equal(game->move, wanted + (part > 0 ? 0 : 2));
        }
    }
    char unchanged[TEXT_SIZE];
    size_t length = (size_t)snprintf(unchanged, sizeof unchanged, "%zu ", heap);
    assert_true(!game_next(game) || strncmp(game->move, unchanged, length) == 0);
}

/* The list is shortened by periods and by rarity, which small heaps never bring into play. */
static void large_heaps_have_every_winning_move(void **state)
{
    static const char *const codes[] = {"0.77", "0.137", "0.45", "0.127", "0.16", "0.354", "4.07"};
    struct random random = {1};
    uint32_t values[MAX_HEAPS];
    for (size_t i = 0; i < COUNT(codes); i++) {
        define_values(codes[i], values, MAX_HEAPS);
        fifteen_nim_rules *rules = octal_rules(*state, codes[i]);
        for (int round = 0; round < 60; round++) {
            size_t heap = 10 + random_below(&random, MAX_HEAPS - 10);
            size_t other = random_below(&random, round % 2 ? MAX_HEAPS : 50);
            char text[TEXT_SIZE];
            snprintf(text, sizeof text, "%zu %zu", heap, other);
            struct game game = game_start(*state, rules, text);
            assert_moves_as_defined(&game, codes[i], values, heap, other);
            game_end(&game);
        }
        fifteen_nim_rules_free(rules);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_as_defined),
        cmocka_unit_test(the_known_periods_are_proved),
        cmocka_unit_test(a_long_run_is_not_taken_for_a_period),
        cmocka_unit_test(a_search_that_is_cut_short_claims_nothing_and_can_go_on),
        cmocka_unit_test(large_heaps_have_every_winning_move),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
