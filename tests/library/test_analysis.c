/* What only the library's callers see of an analysis: scopes, masks, bounds after each move,
 * threads and cancelling. tests/command/test_analyse_exact.py compares the results with brute
 * force. */
#include "support/solving.h"

#include <stdatomic.h>
#include <string.h>

enum { BOARDS = 1200 };

struct heard {
    size_t count;
    size_t stop_after;
    uint64_t distances[BOARDS];
    uint64_t estimates[BOARDS];
    unsigned masks[BOARDS];
    bool has_best_moves[BOARDS];
    fifteen_status last;
};

static bool hear(void *user, size_t index, fifteen_status status, const fifteen_analysis *analysis)
{
    struct heard *heard = user;
    assert_int_equal(index, heard->count++);
    heard->last = status;
    heard->distances[index] = fifteen_analysis_distance(analysis)->upper;
    heard->estimates[index] = fifteen_analysis_estimates(analysis)->pattern_database;
    heard->masks[index] = fifteen_analysis_best_directions(analysis, FIFTEEN_NOTATION_BLANK);
    heard->has_best_moves[index] = fifteen_analysis_has_best_moves(analysis);
    return heard->count != heard->stop_after;
}

static uint64_t distance_of(const fifteen_board *board)
{
    fifteen_solution *solution;
    assert_ok(fifteen_solve(board, NULL, NULL, NULL, &solution));
    assert_true(fifteen_solution_optimal(solution));
    uint64_t distance = fifteen_solution_lower_bound(solution);
    fifteen_solution_free(solution);
    return distance;
}

/* Solves the board that each of the blank's moves leads to. */
static unsigned mask_by_solving(fifteen_context *context, const fifteen_board *board)
{
    unsigned mask = 0;
    for (uint32_t direction = 0; direction < DIRECTIONS; direction++) {
        fifteen_moves_options options = {sizeof options, FIFTEEN_NOTATION_BLANK, board, false};
        fifteen_moves *move;
        fifteen_board *next;
        if (fifteen_moves_create(context, &direction, 1, &options, &move) != FIFTEEN_OK)
            continue;
        assert_ok(fifteen_board_copy(board, &next));
        assert_ok(fifteen_board_play(next, move, 0, 1));
        mask |= (unsigned)(distance_of(next) < distance_of(board)) << direction;
        fifteen_board_free(next);
        fifteen_moves_free(move);
    }
    return mask;
}

static void deal_tasks(fifteen_context *context, struct grid grid, unsigned steps,
                       fifteen_task *tasks, size_t count)
{
    struct random random = {7};
    fifteen_board *goal = named_goal(context, grid, "last");
    for (size_t i = 0; i < count; i++)
        tasks[i] = (fifteen_task){walked_board(goal, steps + i % 2, &random), NULL};
    fifteen_board_free(goal);
}

static void free_tasks(fifteen_task *tasks, size_t count)
{
    for (size_t i = 0; i < count; i++)
        fifteen_board_free((fifteen_board *)tasks[i].board);
}

static void compare_masks(struct grid grid, unsigned steps, size_t count, size_t stride)
{
    fifteen_context *context = context_with(NULL, 3);
    fifteen_task tasks[BOARDS];
    deal_tasks(context, grid, steps, tasks, count);
    struct heard heard = {0};
    fifteen_analysis_options options = {.struct_size = sizeof options, .optimal = true};
    options.tables = grid_cells(grid) > 16 ? "none" : NULL;
    assert_ok(fifteen_analyse_batch(tasks, count, &options, NULL, hear, &heard));
    assert_int_equal(heard.count, count);
    for (size_t i = 0; i < count; i += stride) {
        assert_int_equal(heard.distances[i], distance_of(tasks[i].board));
        assert_int_equal(heard.masks[i], mask_by_solving(context, tasks[i].board));
        assert_true(heard.has_best_moves[i]);
    }
    free_tasks(tasks, count);
    fifteen_context_free(context);
}

static void masks_agree_with_solving_every_neighbour(void **state)
{
    (void)state;
    compare_masks((struct grid){3, 3}, 100, BOARDS, 7);
    compare_masks((struct grid){4, 3}, 200, 40, 1);
    compare_masks((struct grid){5, 5}, 14, 10, 1);
}

static void arrays_agree_with_solving_every_neighbour(void **state)
{
    enum { DEALT = 40, CELLS = 9 };
    fifteen_task tasks[DEALT];
    uint32_t tiles[DEALT][CELLS];
    deal_tasks(*state, (struct grid){3, 3}, 50, tasks, DEALT);
    for (size_t i = 0; i < DEALT; i++)
        memcpy(tiles[i], fifteen_board_tiles(tasks[i].board), sizeof *tiles);
    fifteen_board *goal = board_of(*state, "1 2 3/4 5 6/7 8 0");
    int64_t distances[DEALT];
    bool best[DEALT][DIRECTIONS];
    fifteen_analysis_arrays arrays = {sizeof arrays, .distances = distances,
                                      .best_directions = *best, .notation = FIFTEEN_NOTATION_BLANK};
    size_t index;
    assert_ok(fifteen_analyse_tiles(goal, *tiles, DEALT, NULL, NULL, &arrays, &index));
    assert_int_equal(index, DEALT);
    for (size_t i = 0; i < DEALT; i++) {
        assert_int_equal(distances[i], distance_of(tasks[i].board));
        unsigned mask = mask_by_solving(*state, tasks[i].board);
        for (unsigned direction = 0; direction < DIRECTIONS; direction++)
            assert_int_equal(best[i][direction], mask >> direction & 1);
    }
    fifteen_board_free(goal);
    free_tasks(tasks, DEALT);
}

static void a_bad_board_in_an_array_is_found_before_any_search(void **state)
{
    static const struct {
        uint32_t tiles[3 * 4];
        fifteen_status searching, estimating;
    } cases[] = {
        {{1, 2, 0, 3, 0, 2, 1, 3, 2, 1, 3, 0}, FIFTEEN_UNSOLVABLE, FIFTEEN_OK},
        {{1, 2, 0, 3, 0, 2, 1, 3, 1, 1, 3, 0}, FIFTEEN_BAD_INPUT, FIFTEEN_BAD_INPUT},
        {{1, 2, 0, 3, 0, 2, 1, 3, 1, 2, UINT32_MAX, 0}, FIFTEEN_UNSUPPORTED, FIFTEEN_UNSUPPORTED},
    };
    fifteen_board *goal = board_of(*state, "1 2/3 0");
    fifteen_analysis_options estimating = {sizeof estimating, .scope = FIFTEEN_SCOPE_ESTIMATES};
    for (size_t i = 0; i < COUNT(cases); i++) {
        int64_t manhattan[3] = {0};
        fifteen_analysis_arrays arrays = {sizeof arrays, .manhattan = manhattan};
        size_t index;
        const uint32_t *tiles = cases[i].tiles;
        assert_int_equal(fifteen_analyse_tiles(goal, tiles, 3, NULL, NULL, &arrays, &index),
                         cases[i].searching);
        assert_true(index == 2 && manhattan[0] == 0);
        assert_int_equal(fifteen_analyse_tiles(goal, tiles, 3, &estimating, NULL, &arrays, &index),
                         cases[i].estimating);
        assert_int_equal(index, cases[i].estimating == FIFTEEN_OK ? 3 : 2);
        assert_true(manhattan[0] == 1 && manhattan[1] == 2);
    }
    fifteen_board_free(goal);
}

static void a_narrower_scope_leaves_the_rest_unknown(void **state)
{
    fifteen_board *board = board_of(*state, "1 2 3/4 5 6/0 7 8");
    for (fifteen_scope scope = 0; scope <= FIFTEEN_SCOPE_ESTIMATES; scope++) {
        fifteen_analysis_options options = {.struct_size = sizeof options, .scope = scope};
        fifteen_analysis *analysis;
        assert_ok(fifteen_analyse(board, NULL, &options, NULL, &analysis));
        bool has_moves = scope == FIFTEEN_SCOPE_BEST_MOVES;
        assert_int_equal(fifteen_analysis_estimates(analysis)->pattern_database, 2);
        assert_int_equal(fifteen_analysis_distance(analysis)->lower, 2);
        assert_int_equal(fifteen_analysis_distance(analysis)->upper,
                         scope == FIFTEEN_SCOPE_ESTIMATES ? FIFTEEN_UNKNOWN : 2);
        assert_int_equal(fifteen_analysis_has_best_moves(analysis), has_moves);
        assert_int_equal(fifteen_analysis_best_directions(analysis, FIFTEEN_NOTATION_TILE),
                         has_moves << FIFTEEN_DIRECTION_LEFT);
        const fifteen_rated_move *down = fifteen_analysis_first_move(analysis, 1);
        assert_true(has_moves ? down->distance.lower == 3 && down->distance.upper == 3 : !down);
        assert_null(fifteen_analysis_moves(analysis));
        fifteen_analysis_free(analysis);
    }
    fifteen_analysis *analysis;
    fifteen_analysis_options options = {.struct_size = sizeof options, .scope = 3};
    assert_int_equal(fifteen_analyse(board, NULL, &options, NULL, &analysis), FIFTEEN_BAD_INPUT);
    assert_null(analysis);
    fifteen_board_free(board);
}

static void threads_share_the_estimates_of_a_batch(void **state)
{
    (void)state;
    fifteen_context *context = context_with(NULL, 3);
    fifteen_task tasks[BOARDS];
    deal_tasks(context, (struct grid){3, 3}, 30, tasks, BOARDS);
    fifteen_analysis_options options = {sizeof options, .scope = FIFTEEN_SCOPE_ESTIMATES};
    struct heard heard = {0};
    assert_ok(fifteen_analyse_batch(tasks, BOARDS, &options, NULL, hear, &heard));
    assert_int_equal(heard.count, BOARDS);
    for (size_t i = 0; i < BOARDS; i++) {
        fifteen_analysis *alone;
        assert_ok(fifteen_analyse(tasks[i].board, NULL, &options, NULL, &alone));
        assert_int_not_equal(heard.estimates[i], FIFTEEN_UNKNOWN);
        assert_int_equal(heard.estimates[i], fifteen_analysis_estimates(alone)->pattern_database);
        fifteen_analysis_free(alone);
    }
    free_tasks(tasks, BOARDS);
    fifteen_context_free(context);
}

static void the_callback_can_end_a_batch(void **state)
{
    fifteen_task tasks[40];
    deal_tasks(*state, (struct grid){3, 3}, 30, tasks, COUNT(tasks));
    for (fifteen_scope scope = 0; scope <= FIFTEEN_SCOPE_ESTIMATES; scope++) {
        fifteen_analysis_options options = {.struct_size = sizeof options, .scope = scope};
        struct heard heard = {.stop_after = 3};
        assert_int_equal(fifteen_analyse_batch(tasks, COUNT(tasks), &options, NULL, hear, &heard),
                         FIFTEEN_CANCELLED);
        assert_int_equal(heard.count, 3);
    }
    free_tasks(tasks, COUNT(tasks));
}

static bool stop_at_zero(void *polls)
{
    return atomic_fetch_sub((atomic_int *)polls, 1) <= 0;
}

static void assert_within(const fifteen_analysis *part, const fifteen_analysis *whole)
{
    const fifteen_bounds *bounds = fifteen_analysis_distance(part);
    assert_in_range(fifteen_analysis_distance(whole)->upper, bounds->lower, bounds->upper);
    const fifteen_rated_move *(*lists[])(const fifteen_analysis *, size_t) = {
        fifteen_analysis_first_move, fifteen_analysis_played};
    for (size_t list = 0; list < COUNT(lists); list++) {
        const fifteen_rated_move *each;
        for (size_t i = 0; (each = lists[list](part, i)); i++) {
            const fifteen_rated_move *known = lists[list](whole, i);
            assert_in_range(known->distance.upper, each->distance.lower, each->distance.upper);
            assert_true(each->rating == FIFTEEN_RATING_UNDECIDED || each->rating == known->rating);
        }
    }
}

static void whenever_it_is_cancelled_it_claims_only_what_is_true(void **state)
{
    fifteen_board *board = board_of(*state, "7 2 4/5 0 6/8 3 1");
    fifteen_moves *moves;
    fifteen_analysis *whole;
    assert_ok(fifteen_moves_parse(*state, "ULD2RULDR2", 10, NULL, &moves));
    assert_ok(fifteen_analyse_moves(board, NULL, moves, NULL, NULL, &whole));
    for (int has_moves = 0; has_moves <= 1; has_moves++) {
        fifteen_status status = FIFTEEN_CANCELLED;
        for (int allowed = 0; status != FIFTEEN_OK; allowed++) {
            atomic_int polls = allowed;
            fifteen_limits limits = {sizeof limits, .should_stop = stop_at_zero, .user = &polls};
            fifteen_analysis *part;
            status = has_moves ? fifteen_analyse_moves(board, NULL, moves, NULL, &limits, &part)
                               : fifteen_analyse(board, NULL, NULL, &limits, &part);
            assert_true(status == FIFTEEN_CANCELLED || fifteen_analysis_has_best_moves(part));
            assert_true(allowed > 0 || status == FIFTEEN_CANCELLED);
            assert_within(part, whole);
            fifteen_analysis_free(part);
        }
    }
    fifteen_analysis_free(whole);
    fifteen_moves_free(moves);
    fifteen_board_free(board);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(masks_agree_with_solving_every_neighbour),
        cmocka_unit_test(arrays_agree_with_solving_every_neighbour),
        cmocka_unit_test(a_bad_board_in_an_array_is_found_before_any_search),
        cmocka_unit_test(a_narrower_scope_leaves_the_rest_unknown),
        cmocka_unit_test(threads_share_the_estimates_of_a_batch),
        cmocka_unit_test(the_callback_can_end_a_batch),
        cmocka_unit_test(whenever_it_is_cancelled_it_claims_only_what_is_true),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
