/* The laws of the group B^n of positions, and of its subgroup E^n of even ones. */
#include "support/nim.h"

#include "base/memory.h"
#include "nim/position.h"

enum { MAX_HEAPS = 6, MAX_BITS = 200, MAX_MADE = 64, ROUNDS = 150 };

typedef fifteen_nim_position element;

/* Elements last until the end of a round. */
struct round {
    fifteen_context *context;
    fifteen_nim_rules *rules;
    struct random random;
    size_t heaps;
    element *made[MAX_MADE];
    size_t count;
};

static const element *element_of(struct round *round, struct text *text)
{
    char *string;
    assert_ok(text_finish(text, &string));
    assert_true(round->count < MAX_MADE);
    assert_ok(fifteen_nim_position_parse(round->context, string, &round->made[round->count]));
    memory_free(round->context, string);
    return round->made[round->count++];
}

/* With heaps below 2^bits. If it must be even, each heap but the last is random, and the digits of
 * the last make each column even. */
static const element *random_element(struct round *round, unsigned bits, bool even)
{
    struct text text = {.context = round->context};
    unsigned parity[MAX_BITS] = {0};
    for (size_t heap = 0; heap < round->heaps; heap++) {
        text_printf(&text, " 0b0");
        for (unsigned place = 0; place < bits; place++) {
            bool forced = even && heap + 1 == round->heaps;
            unsigned digit = forced ? parity[place] : random_below(&round->random, 2);
            parity[place] ^= digit;
            text_append_number(&text, digit);
        }
    }
    return element_of(round, &text);
}

static const element *add(struct round *round, const element *a, const element *b)
{
    struct text text = {.context = round->context};
    struct big sum = {0};
    for (size_t heap = 0; heap < round->heaps; heap++) {
        assert_true(big_xor(round->context, &sum, &a->heaps[heap].size, &b->heaps[heap].size));
        text_append_big(&text, &sum);
        text_append_char(&text, ' ');
    }
    big_free(round->context, &sum);
    return element_of(round, &text);
}

static bool is_even(const struct round *round, const element *a)
{
    struct game game = game_start(round->context, round->rules, a->text);
    bool even = !fifteen_nim_analysis_first_wins(game.analysis);
    assert_int_equal(even, fifteen_nim_analysis_sum(game.analysis)[0] == '0');
    game_end(&game);
    return even;
}

static void for_many_rounds(fifteen_context *context, void (*check)(struct round *, unsigned bits))
{
    struct round round = {context, rules_of(context, "normal"), {1}, 0, {NULL}, 0};
    for (int i = 0; i < ROUNDS; i++) {
        round.heaps = 1 + random_below(&round.random, MAX_HEAPS);
        check(&round, 1 + random_below(&round.random, i % 2 ? MAX_BITS : 4));
        while (round.count > 0)
            fifteen_nim_position_free(round.made[--round.count]);
    }
    fifteen_nim_rules_free(round.rules);
}

static void check_group(struct round *round, unsigned bits)
{
    const element *zero = random_element(round, 0, false);
    const element *a = random_element(round, bits, false);
    const element *b = random_element(round, bits, false);
    const element *c = random_element(round, bits / 2, false);
    const element *sum = add(round, a, b);
    assert_string_equal(add(round, sum, c)->text, add(round, a, add(round, b, c))->text);
    assert_string_equal(add(round, b, a)->text, sum->text);
    assert_string_equal(add(round, a, zero)->text, a->text);
    assert_string_equal(add(round, a, a)->text, zero->text);
    /* The numbers below 2^bits are a subgroup: a copy of Z2 for each binary digit. */
    for (size_t heap = 0; heap < round->heaps; heap++) {
        assert_true(big_bit_length(&sum->heaps[heap].size) <= bits);
        for (unsigned place = 0; place < bits; place++)
            assert_int_equal(
                big_bit(&sum->heaps[heap].size, place),
                (big_bit(&a->heaps[heap].size, place) + big_bit(&b->heaps[heap].size, place)) % 2);
    }
}

static void check_subgroup(struct round *round, unsigned bits)
{
    const element *a = random_element(round, bits, true);
    const element *b = random_element(round, bits, true);
    const element *any = random_element(round, bits, false);
    assert_true(is_even(round, random_element(round, 0, false)));
    assert_true(is_even(round, a) && is_even(round, b));
    assert_true(is_even(round, add(round, a, b)));
    assert_int_equal(is_even(round, add(round, a, any)), is_even(round, any));
}

static void check_moves(struct round *round, unsigned bits)
{
    const element *old = random_element(round, bits, false);
    struct game game = game_start(round->context, round->rules, old->text);
    size_t moves = 0;
    for (; game_next(&game); moves++) {
        struct text text = {.context = round->context};
        text_printf(&text, "%s", game.move);
        const element *new = element_of(round, &text);
        assert_true(is_even(round, new));
        const element *move = add(round, old, new);
        size_t changed = 0;
        for (size_t heap = 0; heap < round->heaps; heap++) {
            changed += !big_is_zero(&move->heaps[heap].size);
            assert_true(big_compare(&new->heaps[heap].size, &old->heaps[heap].size) <= 0);
        }
        assert_int_equal(changed, 1);
        assert_false(is_even(round, move));
    }
    /* An odd number of heaps have the nim-sum's top bit. */
    assert_true(is_even(round, old) ? moves == 0 : moves % 2 == 1);
    game_end(&game);
}

static void positions_form_a_group_in_which_each_is_its_own_inverse(void **state)
{
    for_many_rounds(*state, check_group);
}

static void even_positions_form_a_subgroup(void **state)
{
    for_many_rounds(*state, check_subgroup);
}

static void a_winning_move_changes_one_coordinate_and_enters_the_subgroup(void **state)
{
    for_many_rounds(*state, check_moves);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions_form_a_group_in_which_each_is_its_own_inverse),
        cmocka_unit_test(even_positions_form_a_subgroup),
        cmocka_unit_test(a_winning_move_changes_one_coordinate_and_enters_the_subgroup),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
