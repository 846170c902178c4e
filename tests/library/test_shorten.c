/* Shortening: the effect never changes, and on small boards it finds what breadth-first search
 * does.
 */
#include "support/solving.h"

#include "model/board.h"
#include "shorten/shorten.h"
#include "shorten/visited.h"

#include <stdlib.h>
#include <string.h>

static struct shortening shorten(const fifteen_board *board, fifteen_moves *moves,
                                 uint64_t max_nodes, unsigned threads)
{
    struct grid_problem problem;
    struct budget budget;
    assert_ok(grid_problem_create(board, board, &problem));
    assert_ok(budget_start(&budget, problem.context, NULL));
    struct shortening shortening = {.budget = &budget, .max_nodes = max_nodes, .threads = threads};
    assert_ok(shorten_moves(&problem, moves, &shortening));
    grid_problem_free(&problem);
    shortening.budget = NULL;
    return shortening;
}

static fifteen_moves copy_of(const fifteen_moves *moves)
{
    fifteen_moves copy = {.context = moves->context};
    moves_append(&copy, moves->steps, moves->length);
    return copy;
}

/* Any legal moves, steps straight back included; `end` is left as they leave the board. */
static fifteen_moves wander(const fifteen_board *board, size_t length, struct random *random,
                            fifteen_board **end)
{
    struct grid grid = board->puzzle->grid;
    fifteen_moves moves = {.context = board_context(board)};
    for (uint32_t blank = board_find(board, BLANK); moves.length < length;) {
        enum direction way = (enum direction)random_below(random, DIRECTIONS);
        if (grid_can_step(grid, blank, way)) {
            moves_push(&moves, way);
            blank = grid_step(grid, blank, way);
        }
    }
    assert_ok(fifteen_board_copy(board, end));
    assert_ok(fifteen_board_play(*end, &moves, 0, length));
    return moves;
}

/* A board of at most 8 cells as a number, three bits a cell. */
static uint32_t code_of(const fifteen_board *board)
{
    uint32_t code = 0;
    for (uint32_t cell = 0; cell < board->puzzle->cell_count; cell++)
        code |= board->tiles[cell] << 3 * cell;
    return code;
}

/* Each code's distance from the goal, plus 1. */
static uint8_t *distances_from(const fifteen_board *goal)
{
    struct grid grid = goal->puzzle->grid;
    uint8_t *distances = calloc(1U << 3 * grid_cells(grid), 1);
    uint32_t *queue = calloc(20160, sizeof *queue);
    size_t length = 1;
    queue[0] = code_of(goal);
    distances[queue[0]] = 1;
    for (size_t i = 0; i < length; i++) {
        uint32_t blank = 0;
        while (queue[i] >> 3 * blank & 7)
            blank++;
        for (enum direction way = UP; way < DIRECTIONS; way++) {
            uint32_t cell = grid_can_step(grid, blank, way) ? grid_step(grid, blank, way) : blank;
            uint32_t tile = queue[i] >> 3 * cell & 7;
            uint32_t next = queue[i] ^ tile << 3 * cell ^ tile << 3 * blank;
            if (distances[next] == 0) {
                distances[next] = (uint8_t)(distances[queue[i]] + 1);
                queue[length++] = next;
            }
        }
    }
    free(queue);
    return distances;
}

static void small_boards_end_shortest(void **state)
{
    static const struct grid grids[] = {{2, 2}, {3, 2}, {2, 4}, {4, 2}};
    struct random random = {1};
    for (size_t g = 0; g < COUNT(grids); g++) {
        fifteen_board *goal = shuffled_board(*state, grids[g], &random);
        uint8_t *distances = distances_from(goal);
        for (unsigned round = 0; round < 40; round++) {
            fifteen_board *board = solvable_board(goal, &random);
            fifteen_solution *solution = constructed(board, goal, FIFTEEN_METHOD_CYCLES);
            fifteen_moves moves = copy_of(fifteen_solution_moves(solution, 0));
            shorten(board, &moves, UINT64_MAX, 1);
            assert_solves(board, goal, &moves);
            assert_int_equal(moves.length, distances[code_of(board)] - 1);
            moves_clear(&moves);
            fifteen_solution_free(solution);
            fifteen_board_free(board);
        }
        free(distances);
        fifteen_board_free(goal);
    }
}

static void the_effect_and_the_budget_are_kept_on_any_shape(void **state)
{
    static const struct grid grids[] = {{1, 9}, {90, 1}, {2, 90}, {90, 3},
                                        {3, 3}, {7, 5},  {70, 70}};
    static const size_t lengths[] = {0, 1, 2, 30, 700, 70000};
    struct random random = {2};
    for (size_t round = 0; round < COUNT(grids) * COUNT(lengths); round++) {
        size_t length = lengths[round % COUNT(lengths)];
        uint64_t max_nodes = random_below(&random, 400000);
        fifteen_board *board = shuffled_board(*state, grids[round / COUNT(lengths)], &random);
        fifteen_board *end;
        fifteen_moves moves = wander(board, length, &random, &end);
        assert_in_range(shorten(board, &moves, max_nodes, 1).nodes, 0, max_nodes + length + 400);
        assert_solves(board, end, &moves);
        assert_in_range(moves.length, 0, length > 2 ? length - 2 : length);
        moves_clear(&moves);
        fifteen_board_free(end);
        fifteen_board_free(board);
    }
}

static void a_cycle_of_any_length_is_cut_without_search(void **state)
{
    struct random random = {3};
    fifteen_board *board = shuffled_board(*state, (struct grid){6, 6}, &random);
    fifteen_board *end;
    fifteen_moves moves = wander(board, 5000, &random, &end);
    fifteen_solution *back = constructed(end, board, FIFTEEN_METHOD_GREEDY);
    const fifteen_moves *steps = fifteen_solution_moves(back, 0);
    moves_append(&moves, steps->steps, steps->length);
    shorten(board, &moves, 0, 1);
    assert_int_equal(moves.length, 0);
    moves_clear(&moves);
    fifteen_solution_free(back);
    fifteen_board_free(end);
    fifteen_board_free(board);
}

/* A collision is forced by giving the current board the hash of the start. */
static void boards_with_the_same_hash_are_told_apart(void **state)
{
    static const uint32_t tiles[] = {1, 2, 3, 0};
    static uint8_t steps[] = {UP, LEFT};
    fifteen_moves path = {.context = *state, .steps = steps, .length = COUNT(steps)};
    struct visited_set set;
    size_t index;
    assert_true(visited_create(&set, (struct path_start){tiles, 4, {2, 2}, 3}, &path, 2));
    uint64_t start = set.hash;
    visited_play(&set, &path, 0);
    visited_add(&set);
    visited_play(&set, &path, 1);
    uint64_t end = set.hash;
    set.hash = start;
    assert_false(visited_find(&set, 0, &index));

    set.hash = end;
    visited_undo(&set, &path, 1);
    assert_true(visited_find(&set, 0, &index));
    assert_int_equal(index, 1);
    visited_free(&set);
}

/* The board is wide enough for the blank to run off a window's own small board. */
static void threads_do_not_change_the_result(void **state)
{
    struct random random = {4};
    fifteen_board *goal = named_goal(*state, (struct grid){40, 3}, "snail");
    fifteen_board *board = solvable_board(goal, &random);
    fifteen_solution *solution = constructed(board, goal, FIFTEEN_METHOD_ROWS);
    const fifteen_moves *original = fifteen_solution_moves(solution, 0);
    fifteen_moves alone = copy_of(original);
    fifteen_moves shared = copy_of(original);
    assert_int_equal(shorten(board, &alone, 1000000, 1).nodes,
                     shorten(board, &shared, 1000000, 3).nodes);
    assert_solves(board, goal, &alone);
    assert_true(alone.length < original->length);
    assert_int_equal(alone.length, shared.length);
    assert_memory_equal(alone.steps, shared.steps, alone.length);
    moves_clear(&alone);
    moves_clear(&shared);
    fifteen_solution_free(solution);
    fifteen_board_free(board);
    fifteen_board_free(goal);
}

/* Each of a list lies after the last and within `outer`, and leaves the board as its run does. */
static size_t assert_shortcuts_hold(const fifteen_board *start, const fifteen_moves *played,
                                    const fifteen_shortcut *list, fifteen_shortcut outer)
{
    size_t inner = 0;
    for (uint64_t done = outer.first; list; done = list->first + list->length, list = list->next) {
        assert_in_range(list->first, done, outer.first + outer.length - list->length);
        assert_true(list->moves->length < list->length);
        fifteen_board *before;
        fifteen_board *after;
        assert_ok(fifteen_board_copy(start, &before));
        assert_ok(fifteen_board_play(before, played, 0, list->first));
        assert_ok(fifteen_board_copy(before, &after));
        assert_ok(fifteen_board_play(after, played, list->first, list->length));
        assert_solves(before, after, list->moves);
        fifteen_board_free(before);
        fifteen_board_free(after);
        inner += (list->inner != NULL) + assert_shortcuts_hold(start, played, list->inner, *list);
    }
    return inner;
}

/* Taking the shortcuts one by one gives the review's moves. */
static void assert_shortcuts_add_up(const fifteen_moves *played, const fifteen_review *review)
{
    fifteen_moves spliced = {.context = played->context};
    uint64_t done = 0;
    const fifteen_shortcut *shortcut = fifteen_review_shortcuts(review);
    for (; shortcut; shortcut = shortcut->next) {
        moves_append(&spliced, played->steps + done, shortcut->first - done);
        moves_append(&spliced, shortcut->moves->steps, shortcut->moves->length);
        done = shortcut->first + shortcut->length;
    }
    moves_append(&spliced, played->steps + done, played->length - done);
    assert_int_equal(fifteen_review_moves(review)->length, spliced.length);
    assert_memory_equal(fifteen_review_moves(review)->steps, spliced.steps, spliced.length);
    moves_clear(&spliced);
}

static const fifteen_review_options small_effort = {.struct_size = sizeof small_effort,
                                                    .effort = 1};

static void a_review_accounts_for_every_move_saved(void **state)
{
    struct random random = {5};
    size_t with_inner = 0;
    for (uint32_t round = 0; round < 12; round++) {
        struct grid grid = {2 + round % 4, 2 + round % 3};
        fifteen_board *board = shuffled_board(*state, grid, &random);
        fifteen_board *end;
        fifteen_moves played = wander(board, 20 + 30 * round, &random, &end);
        fifteen_review *review;
        assert_ok(fifteen_review_create(board, &played, &small_effort, NULL, &review));
        assert_non_null(fifteen_review_shortcuts(review));
        with_inner += assert_shortcuts_hold(board, &played, fifteen_review_shortcuts(review),
                                            (fifteen_shortcut){.length = played.length});
        assert_shortcuts_add_up(&played, review);
        fifteen_review_free(review);
        moves_clear(&played);
        fifteen_board_free(end);
        fifteen_board_free(board);
    }
    assert_true(with_inner > 0);
}

static void a_review_names_just_the_wasted_moves(void **state)
{
    /* Right; eight moves round a square, where four the other way would do; down and back. */
    static uint8_t steps[] = {RIGHT, RIGHT, DOWN, LEFT, UP,    RIGHT, DOWN, LEFT,
                              UP,    LEFT,  DOWN, DOWN, RIGHT, DOWN,  UP,   RIGHT};
    fifteen_moves played = {.context = *state, .steps = steps, .length = COUNT(steps)};
    fifteen_board *board = named_goal(*state, (struct grid){4, 4}, "first");
    fifteen_review *review;
    assert_ok(fifteen_review_create(board, &played, NULL, NULL, &review));
    const fifteen_shortcut *turn = fifteen_review_shortcuts(review);
    const fifteen_shortcut *dither = turn->next;
    assert_true(turn->first == 1 && turn->length == 8 && turn->moves->length == 4);
    assert_true(dither->first == 13 && dither->length == 2 && dither->moves->length == 0);
    assert_null(dither->next);
    fifteen_review_free(review);
    fifteen_board_free(board);
}

static bool stop_when_counted_down(void *user)
{
    return --*(int *)user < 0;
}

static void a_cancelled_review_keeps_what_it_found(void **state)
{
    struct random random = {6};
    fifteen_board *board = shuffled_board(*state, (struct grid){5, 5}, &random);
    fifteen_board *end;
    fifteen_moves played = wander(board, 80000, &random, &end);
    for (int polls = 0; polls < 6; polls++) {
        int left = polls;
        fifteen_limits limits = {
            .struct_size = sizeof limits, .should_stop = stop_when_counted_down, .user = &left};
        fifteen_review *review;
        assert_int_equal(fifteen_review_create(board, &played, NULL, &limits, &review),
                         FIFTEEN_CANCELLED);
        assert_solves(board, end, fifteen_review_moves(review));
        assert_true(fifteen_review_moves(review)->length < played.length);
        fifteen_review_free(review);
    }
    moves_clear(&played);
    fifteen_board_free(end);
    fifteen_board_free(board);
}

static void a_review_refuses_what_it_cannot_do(void **state)
{
    static uint8_t steps[] = {UP, UP};
    fifteen_moves played = {.context = *state, .steps = steps, .length = 2};
    fifteen_board *board = board_of(*state, "1 2/3 0");

    fifteen_review *review;
    assert_int_equal(fifteen_review_create(board, &played, NULL, NULL, &review), FIFTEEN_BAD_INPUT);
    fifteen_review_options options = {.struct_size = sizeof options, .metric = 2};
    assert_int_equal(fifteen_review_create(board, &played, &options, NULL, &review),
                     FIFTEEN_BAD_INPUT);
    assert_non_null(strstr(fifteen_context_error(*state), "metric"));
    fifteen_limits limits = {.struct_size = sizeof limits, .memory = 399};
    assert_int_equal(fifteen_review_create(board, &played, NULL, &limits, &review),
                     FIFTEEN_MEMORY_LIMIT);
    played.length = 5000001;
    assert_int_equal(fifteen_review_create(board, &played, NULL, NULL, &review),
                     FIFTEEN_UNSUPPORTED);
    assert_non_null(strstr(fifteen_context_error(*state), "5,000,000"));
    assert_null(review);

    fifteen_board_free(board);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_boards_end_shortest),
        cmocka_unit_test(the_effect_and_the_budget_are_kept_on_any_shape),
        cmocka_unit_test(a_cycle_of_any_length_is_cut_without_search),
        cmocka_unit_test(boards_with_the_same_hash_are_told_apart),
        cmocka_unit_test(threads_do_not_change_the_result),
        cmocka_unit_test(a_review_accounts_for_every_move_saved),
        cmocka_unit_test(a_review_names_just_the_wasted_moves),
        cmocka_unit_test(a_cancelled_review_keeps_what_it_found),
        cmocka_unit_test(a_review_refuses_what_it_cannot_do),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
