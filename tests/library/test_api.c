/* The rules in fifteen.h, across the whole API. */
#include "support/support.h"

#include <string.h>

struct kit {
    fifteen_context *context;
    fifteen_board *board;
    fifteen_board *goal;
    fifteen_moves *moves;
    fifteen_game *game;
};

static struct kit kit_create(fifteen_context *context)
{
    struct kit kit = {.context = context};
    assert_ok(fifteen_board_parse(context, "1 2 3/0 5 6/4 7 8", NULL, &kit.board, &kit.goal));
    assert_ok(fifteen_moves_parse(context, "UDUL2", 5, NULL, &kit.moves));
    assert_ok(fifteen_game_create(kit.board, NULL, &kit.game));
    return kit;
}

static void kit_free(struct kit kit)
{
    fifteen_game_free(kit.game);
    fifteen_moves_free(kit.moves);
    fifteen_board_free(kit.goal);
    fifteen_board_free(kit.board);
}

/* Makes a call that stores a `type` in `made`, which must be NULL exactly if the call fails. */
#define ASSERT_MAKES(type, call, expected)                                                         \
    do {                                                                                           \
        fifteen_##type *made = (fifteen_##type *)&made;                                            \
        assert_int_equal(call, expected);                                                          \
        assert_int_equal(made != NULL, (expected) == FIFTEEN_OK);                                  \
        fifteen_##type##_free(made);                                                               \
    } while (0)

static ptrdiff_t read_nothing(void *user, char *buffer, size_t capacity)
{
    (void)user;
    memset(buffer, 0, capacity);
    return 0;
}

/* Gives every kind of sized struct this size, with `filler` in all its other bytes. */
static void assert_size_gives(fifteen_context *context, size_t size, int filler,
                              fifteen_status expected)
{
    union {
        size_t struct_size;
        max_align_t room[32];
    } bytes;
    memset(&bytes, filler, sizeof bytes);
    bytes.struct_size = size;
    void *sized = &bytes;

    struct kit kit = kit_create(context);
    ASSERT_MAKES(context, fifteen_context_create(sized, &made), expected);
    ASSERT_MAKES(reader, fifteen_reader_create(context, sized, read_nothing, NULL, &made),
                 expected);
    ASSERT_MAKES(board, fifteen_board_parse(context, "1 2/3 0", sized, &made, NULL), expected);
    ASSERT_MAKES(moves, fifteen_moves_parse(context, "UL", 2, sized, &made), expected);
    ASSERT_MAKES(solution, fifteen_solve(kit.board, NULL, sized, NULL, &made), expected);
    ASSERT_MAKES(solution, fifteen_solve(kit.board, NULL, NULL, sized, &made), expected);
    ASSERT_MAKES(scrambler, fifteen_scrambler_create(kit.goal, sized, &made), expected);
    ASSERT_MAKES(working, fifteen_working_create(kit.board, NULL, sized, &made), expected);
    ASSERT_MAKES(picture, fifteen_picture_create(kit.board, NULL, sized, &made), expected);
    ASSERT_MAKES(review, fifteen_review_create(kit.board, kit.moves, sized, NULL, &made), expected);
    ASSERT_MAKES(group, fifteen_group_from_generators(context, NULL, 0, sized, &made), expected);
    ASSERT_MAKES(nim_game, fifteen_nim_game_create(context, sized, &made), expected);
    uint32_t from;
    uint32_t to;
    assert_int_equal(fifteen_game_hint(kit.game, sized, &from, &to), expected);
    assert_int_equal(fifteen_game_assess(kit.game, sized), expected);

    /* The one struct that the library writes to. */
    assert_int_equal(fifteen_game_bests(kit.game, NULL, sized), expected);
    assert_int_equal(((const unsigned char *)sized)[sizeof(size_t)], filler);
    kit_free(kit);
}

static void fields_past_an_older_size_are_left_alone(void **state)
{
    assert_size_gives(*state, sizeof(size_t), 0xff, FIFTEEN_OK);
}

static void a_forgotten_size_is_refused(void **state)
{
    assert_size_gives(*state, 0, 0, FIFTEEN_BAD_INPUT);
    assert_non_null(strstr(fifteen_context_error(*state), "struct_size"));
}

static void a_later_size_is_refused(void **state)
{
    assert_size_gives(*state, 256, 0, FIFTEEN_UNSUPPORTED);
}

static void a_later_enum_value_is_refused(void **state)
{
    const int later = 100;
    const fifteen_status bad = FIFTEEN_BAD_INPUT;
    struct kit kit = kit_create(*state);
    fifteen_solve_options solving = {.struct_size = sizeof solving,
                                     .method = (fifteen_method)later};
    fifteen_solve_options counting = {.struct_size = sizeof counting,
                                      .metric = (fifteen_metric)later};
    fifteen_moves_options reading = {.struct_size = sizeof reading,
                                     .notation = (fifteen_notation)later};
    fifteen_scramble_options dealing = {.struct_size = sizeof dealing,
                                        .method = (fifteen_scramble_method)later};
    fifteen_working_options proving = {.struct_size = sizeof proving,
                                       .proof = (fifteen_proof)later};
    fifteen_nim_game_options playing = {.struct_size = sizeof playing,
                                        .opponent = (fifteen_opponent)later};
    fifteen_product_direction direction = (fifteen_product_direction)later;
    ASSERT_MAKES(solution, fifteen_solve(kit.board, NULL, &solving, NULL, &made), bad);
    ASSERT_MAKES(solution, fifteen_solve(kit.board, NULL, &counting, NULL, &made), bad);
    ASSERT_MAKES(moves, fifteen_moves_parse(*state, "U", 1, &reading, &made), bad);
    ASSERT_MAKES(scrambler, fifteen_scrambler_create(kit.goal, &dealing, &made), bad);
    ASSERT_MAKES(working, fifteen_working_create(kit.board, NULL, &proving, &made), bad);
    ASSERT_MAKES(nim_game, fifteen_nim_game_create(*state, &playing, &made), bad);
    ASSERT_MAKES(game, fifteen_game_deal(kit.goal, (fifteen_level)later, 1, &made), bad);
    ASSERT_MAKES(permutation, fifteen_permutation_parse(*state, "e", 1, direction, &made), bad);

    char *text;
    fifteen_permutation *swap;
    assert_ok(fifteen_permutation_create(*state, (uint32_t[]){1, 0}, 2, &swap));
    assert_int_equal(fifteen_permutation_format(swap, FIFTEEN_FORM_CYCLES, direction, &text), bad);
    assert_int_equal(fifteen_permutation_format(swap, (fifteen_form)later, 0, &text), bad);
    assert_int_equal(fifteen_moves_format(kit.moves, NULL, reading.notation, &text), bad);
    fifteen_permutation_free(swap);
    kit_free(kit);
}

static void a_refused_context_has_a_message(void **state)
{
    (void)state;
    const size_t size = sizeof(fifteen_context_options);
    const struct {
        fifteen_context_options options;
        fifteen_status status;
        const char *message;
    } cases[] = {
        {{.struct_size = 0}, FIFTEEN_BAD_INPUT, "struct_size must be set"},
        {{.struct_size = size + 8}, FIFTEEN_UNSUPPORTED, "later release"},
        {{.struct_size = size, .threads = 1025}, FIFTEEN_BAD_INPUT, "1,024 threads"},
        {{.struct_size = size, .kernel = "mmx"}, FIFTEEN_BAD_INPUT, "portable, avx2 or avx512"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        ASSERT_MAKES(context, fifteen_context_create(&cases[i].options, &made), cases[i].status);
        assert_non_null(strstr(fifteen_context_create_error(&cases[i].options), cases[i].message));
    }
    assert_string_equal(fifteen_context_create_error(NULL), "out of memory");
}

static void statuses_have_names(void **state)
{
    (void)state;
    for (fifteen_status status = FIFTEEN_OK; status <= FIFTEEN_IO_ERROR; status++)
        for (fifteen_status other = status + 1; other <= FIFTEEN_IO_ERROR + 1; other++)
            assert_string_not_equal(fifteen_status_name(status), fifteen_status_name(other));
    assert_string_equal(fifteen_status_name(FIFTEEN_BAD_INPUT), "bad_input");
    assert_string_equal(fifteen_status_name((fifteen_status)-1), "unknown");
}

/* The address sanitizer sees any use of what was freed. */
static void objects_outlive_what_they_were_made_from(void **state)
{
    struct kit kit = kit_create(*state);
    fifteen_solve_options by_rows = {.struct_size = sizeof by_rows, .method = FIFTEEN_METHOD_ROWS};
    fifteen_picture_options animated = {.struct_size = sizeof animated, .moves = kit.moves};
    fifteen_solution *solution;
    fifteen_lesson *lesson;
    fifteen_scrambler *scrambler;
    fifteen_picture *picture;
    fifteen_review *review;
    fifteen_group *group;
    assert_ok(fifteen_solve(kit.board, kit.goal, &by_rows, NULL, &solution));
    assert_ok(fifteen_lesson_create(solution, kit.board, kit.goal, &lesson));
    assert_ok(fifteen_scrambler_create(kit.goal, NULL, &scrambler));
    assert_ok(fifteen_picture_create(kit.board, kit.goal, &animated, &picture));
    assert_ok(fifteen_review_create(kit.board, kit.moves, NULL, NULL, &review));
    assert_ok(fifteen_group_from_goal(kit.goal, &group));
    fifteen_solution_free(solution);
    kit_free(kit);

    const fifteen_stage *stage = fifteen_lesson_stage(lesson, 0);
    assert_int_equal(fifteen_board_blanks(stage->board), 1);
    assert_true(fifteen_moves_length(stage->moves, FIFTEEN_METRIC_MTM) > 0);
    assert_int_equal(fifteen_moves_length(fifteen_review_moves(review), FIFTEEN_METRIC_MTM), 2);
    ASSERT_MAKES(board, fifteen_scrambler_deal(scrambler, 0, NULL, &made, NULL), FIFTEEN_OK);
    ASSERT_MAKES(moves, fifteen_group_generator_moves(group, 0, &made), FIFTEEN_OK);
    char *svg;
    assert_ok(fifteen_picture_svg(picture, NULL, 0, &svg));
    fifteen_text_free(*state, svg);
    fifteen_group_free(group);
    fifteen_review_free(review);
    fifteen_picture_free(picture);
    fifteen_scrambler_free(scrambler);
    fifteen_lesson_free(lesson);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_past_an_older_size_are_left_alone),
        cmocka_unit_test(a_forgotten_size_is_refused),
        cmocka_unit_test(a_later_size_is_refused),
        cmocka_unit_test(a_later_enum_value_is_refused),
        cmocka_unit_test(a_refused_context_has_a_message),
        cmocka_unit_test(statuses_have_names),
        cmocka_unit_test(objects_outlive_what_they_were_made_from),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
