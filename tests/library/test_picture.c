/* What only a caller of the library can meet. The command's tests look at the pictures. */
#include "support/ration.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

static fifteen_status write_and_paint(fifteen_context *context, const fifteen_picture *picture)
{
    char *text;
    fifteen_status status = fifteen_picture_svg(picture, NULL, 0, &text);
    if (status != FIFTEEN_OK)
        return status;
    assert_non_null(strstr(text, "</svg>"));
    fifteen_text_free(context, text);
    uint32_t width;
    uint32_t height;
    fifteen_picture_size(picture, &width, &height);
    uint8_t *pixels = malloc((size_t)3 * width * height);
    status = fifteen_picture_paint(picture, NULL, pixels);
    free(pixels);
    return status;
}

static fifteen_status draw_both_ways(fifteen_context *context, const char *text)
{
    fifteen_board *board;
    fifteen_board *goal;
    fifteen_moves *moves = NULL;
    fifteen_status status = fifteen_board_parse(context, text, NULL, &board, &goal);
    fifteen_moves_options reading = {sizeof reading, FIFTEEN_NOTATION_CELLS, board, false};
    if (status == FIFTEEN_OK)
        status = fifteen_moves_parse(context, "2-1", 3, &reading, &moves);
    for (int is_sheet = 0; status == FIFTEEN_OK && is_sheet < 2; is_sheet++) {
        fifteen_picture_options options = {sizeof options, moves, is_sheet, 8, false, false};
        fifteen_picture *picture;
        status = fifteen_picture_create(board, goal, &options, &picture);
        if (status == FIFTEEN_OK)
            status = write_and_paint(context, picture);
        fifteen_picture_free(picture);
    }
    fifteen_moves_free(moves);
    fifteen_board_free(board);
    fifteen_board_free(goal);
    return status;
}

static void survives_failed_allocations(void **state)
{
    (void)state;
    assert_survives_failures(draw_both_ways, "0 1/2 3");
    assert_survives_failures(draw_both_ways, "graph:4:1-2-3-1,3-4:0 1 2 3");
}

static void refuses_what_does_not_belong_together(void **state)
{
    fifteen_board *board = board_of(*state, "1 2/3 0");
    fifteen_picture *picture;
    const char *const goals[] = {"1 2 3/4 5 0", "1 2/0 0", "1 2/4 0"};
    for (size_t i = 0; i < COUNT(goals); i++) {
        fifteen_board *goal = board_of(*state, goals[i]);
        assert_int_equal(fifteen_picture_create(board, goal, NULL, &picture), FIFTEEN_BAD_INPUT);
        assert_null(picture);
        fifteen_board_free(goal);
    }

    fifteen_moves *moves;
    assert_ok(fifteen_moves_parse(*state, "L", 1, NULL, &moves));
    fifteen_picture_options options = {.struct_size = sizeof options, .moves = moves};
    assert_int_equal(fifteen_picture_create(board, board, &options, &picture), FIFTEEN_BAD_INPUT);
    fifteen_moves_free(moves);

    options = (fifteen_picture_options){.struct_size = sizeof options, .has_photo = true};
    assert_ok(fifteen_picture_create(board, board, &options, &picture));
    assert_int_equal(write_and_paint(*state, picture), FIFTEEN_BAD_INPUT);
    fifteen_picture_free(picture);
    fifteen_board_free(board);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(survives_failed_allocations),
        cmocka_unit_test(refuses_what_does_not_belong_together),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
