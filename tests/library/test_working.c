/* The four methods against each other, against the rule, and against brute force. */
#include "support/brute_force.h"
#include "support/families.h"
#include "support/ration.h"

#include "model/board.h"

#include <string.h>

enum { PROOFS = FIFTEEN_PROOF_CYCLES + 1, SMALL = 8, MOST_BOARDS = 40320, MOST_TEXT = 8000 };

static fifteen_status create(const fifteen_board *board, const fifteen_board *goal, int proof,
                             fifteen_working **working)
{
    fifteen_working_options options = {.struct_size = sizeof options,
                                       .proof = (fifteen_proof)proof};
    return fifteen_working_create(board, goal, &options, working);
}

static size_t text_size(const fifteen_item *item)
{
    size_t size = strlen(item->text) + (item->formula ? strlen(item->formula) : 0);
    for (size_t i = 0; i < item->rows * item->columns; i++)
        size += strlen(item->cells[i]);
    return size;
}

/* Every step says something, the whole is short, and the last title has the verdict. */
static void assert_readable(const fifteen_working *working, bool solvable)
{
    size_t size = 0;
    size_t step = 0;
    for (; fifteen_working_title(working, step); step++) {
        assert_non_null(fifteen_working_item(working, step, 0));
        const fifteen_item *item;
        for (size_t i = 0; (item = fifteen_working_item(working, step, i)); i++) {
            assert_true(text_size(item) > 0);
            size += text_size(item);
        }
    }
    assert_in_range(size, 1, MOST_TEXT);
    assert_null(fifteen_working_item(working, step, 0));
    assert_string_equal(fifteen_working_title(working, step - 1),
                        solvable ? "Conclusion: solvable" : "Conclusion: unsolvable");
}

/* Returns how many methods fit the board. */
static int assert_all_find(const fifteen_board *board, const fifteen_board *goal, bool solvable)
{
    int fitting = 0;
    for (int proof = 0; proof < PROOFS; proof++) {
        fifteen_working *working;
        fifteen_status status = create(board, goal, proof, &working);
        if (status == FIFTEEN_UNSUPPORTED && proof != FIFTEEN_PROOF_PERMUTATION)
            continue;
        assert_ok(status);
        assert_int_equal(fifteen_working_findings(working)->solvable, solvable);
        assert_readable(working, solvable);
        fifteen_working_free(working);
        fitting++;
    }
    return fitting;
}

static fifteen_board *deal(const fifteen_puzzle *puzzle, uint32_t blanks, uint32_t colours,
                           struct random *random)
{
    fifteen_board *board;
    assert_ok(board_create_empty(puzzle, &board));
    deal_tiles(board->tiles, puzzle->cell_count, blanks, colours, random);
    return board;
}

/* Every second board is dealt several times, in search of a solvable one. Returns how many
 * methods fit. */
static int compare_with_search(const fifteen_board *goal, int boards, struct random *random)
{
    uint32_t cells = goal->puzzle->cell_count;
    struct explored explored = explored_create(MOST_BOARDS);
    explore_from(&explored, goal->puzzle, pack_board(goal->tiles, cells));
    fifteen_board *board;
    assert_ok(fifteen_board_copy(goal, &board));
    int fitting = 0;
    for (int i = 0; i < boards; i++) {
        uint32_t tries = i % 2 ? 1 : 50;
        bool reached = false;
        while (tries-- > 0 && !reached) {
            deal_again(board->tiles, cells, random);
            reached = explored_has(&explored, pack_board(board->tiles, cells));
        }
        fitting = assert_all_find(board, goal, reached);
    }
    fifteen_board_free(board);
    explored_free(&explored);
    return fitting;
}

static void small_puzzles_match_brute_force(void **state)
{
    static const struct {
        const char *name;
        int fitting;
    } puzzles[] = {{"1x1", 4},    {"2x1", 4},     {"1x4", 4},     {"5x1", 4},      {"2x2", 4},
                   {"2x3", 4},    {"3x2", 4},     {"4x2", 4},     {"2x4", 4},      {"varikon", 2},
                   {"theta0", 2}, {"cycle:3", 2}, {"cycle:6", 2}, {"torus:3x2", 2}};
    struct random random = {1};
    for (size_t i = 0; i < COUNT(puzzles); i++) {
        fifteen_puzzle *puzzle;
        assert_ok(fifteen_puzzle_create(*state, puzzles[i].name, &puzzle));
        for (uint32_t round = 0; round < 8; round++) {
            uint32_t blanks = round < 5 ? 1 : round - 5;
            fifteen_board *goal = deal(puzzle, blanks % (puzzle->cell_count + 1),
                                       round == 4 || round == 6 ? 3 : 0, &random);
            int fitting = compare_with_search(goal, 60, &random);
            if (round < 4)
                assert_int_equal(fitting, puzzles[i].fitting);
            fifteen_board_free(goal);
        }
        fifteen_puzzle_free(puzzle);
    }
}

/* A path in a random order, or else a forest, with a few more edges. */
static fifteen_puzzle *random_puzzle(fifteen_context *context, uint32_t cells, bool whole_path,
                                     struct random *random)
{
    uint32_t order[SMALL];
    uint32_t ends[4 * SMALL];
    size_t count = 0;
    deal_tiles(order, cells, 1, 0, random);
    for (uint32_t i = 1; i < cells; i++) {
        ends[count++] = order[i];
        ends[count++] = order[whole_path ? i - 1 : random_below(random, i + 1)];
    }
    for (uint32_t extra = 2 * random_below(random, 4); extra > 0; extra--)
        ends[count++] = random_below(random, cells);
    fifteen_puzzle *puzzle;
    assert_ok(fifteen_puzzle_from_edges(context, cells, ends, count / 2, &puzzle));
    return puzzle;
}

static void small_graphs_match_brute_force(void **state)
{
    struct random random = {2};
    for (int round = 0; round < (thorough_run() ? 30000 : 600); round++) {
        uint32_t cells = 4 + random_below(&random, SMALL - 3);
        bool whole_path = round % 2;
        bool classic = round % 3 > 0;
        fifteen_puzzle *puzzle = random_puzzle(*state, cells, whole_path, &random);
        fifteen_board *goal = deal(puzzle, classic ? 1 : random_below(&random, 4),
                                   classic ? 0 : 3 * random_below(&random, 2), &random);
        int fitting = compare_with_search(goal, 12, &random);
        if (whole_path && classic)
            assert_int_equal(fitting, 2);
        fifteen_board_free(goal);
        fifteen_puzzle_free(puzzle);
    }
}

static void larger_puzzles_match_the_rule(void **state)
{
    static const char *const names[] = {
        "3x3",    "4x4",      "5x4",       "4x5",       "8x8",       "9x8",
        "2x40",   "40x2",     "70x1",      "31x30",     "3x3x3",     "2x3x2x3",
        "coiled", "petersen", "varikon:3", "torus:4x4", "torus:9x9", "cycle:80"};
    struct random random = {3};
    for (size_t i = 0; i < 10 * COUNT(names); i++) {
        fifteen_puzzle *puzzle;
        assert_ok(fifteen_puzzle_create(*state, names[i / 10], &puzzle));
        fifteen_board *board = deal(puzzle, 1, 0, &random);
        fifteen_board *goal = deal(puzzle, 1, 0, &random);
        fifteen_verdict *verdict;
        assert_ok(fifteen_check(board, goal, &verdict));
        int fitting = assert_all_find(board, goal, fifteen_verdict_solvable(verdict));
        assert_true(fitting == PROOFS || !puzzle_is_grid(puzzle));
        fifteen_verdict_free(verdict);
        fifteen_board_free(board);
        fifteen_board_free(goal);
        fifteen_puzzle_free(puzzle);
    }
}

/* Plays all the moves, checking each board that is shown on the way, after the opening's. */
static void play_working(const fifteen_working *working, fifteen_board *board)
{
    const fifteen_item *item;
    for (size_t step = 1; fifteen_working_title(working, step); step++) {
        for (size_t i = 0; (item = fifteen_working_item(working, step, i)); i++) {
            if (item->board)
                assert_true(fifteen_board_equal(item->board, board));
            if (item->moves)
                assert_ok(fifteen_board_play(
                    board, item->moves, 0, fifteen_moves_length(item->moves, FIFTEEN_METRIC_STM)));
        }
    }
}

static void the_cycles_moves_end_at_the_goal_or_one_swap_away(void **state)
{
    struct random random = {4};
    for (int round = 0; round < 400; round++) {
        struct grid grid = {2 + random_below(&random, 4), 2 + random_below(&random, 4)};
        fifteen_board *board = shuffled_board(*state, grid, &random);
        fifteen_board *goal = shuffled_board(*state, grid, &random);
        fifteen_working *working;
        assert_ok(create(board, goal, FIFTEEN_PROOF_CYCLES, &working));
        play_working(working, board);
        uint32_t wrong = 0;
        for (uint32_t cell = 0; cell < grid_cells(grid); cell++)
            wrong += board->tiles[cell] != goal->tiles[cell];
        assert_int_equal(wrong, fifteen_working_findings(working)->solvable ? 0 : 2);
        fifteen_working_free(working);
        fifteen_board_free(board);
        fifteen_board_free(goal);
    }
}

/* The text is a method's number, then a puzzle, whose board is its goal backwards. */
static fifteen_status explain_reversed(fifteen_context *context, const char *text)
{
    fifteen_puzzle *puzzle = NULL;
    fifteen_board *goal = NULL;
    fifteen_board *board = NULL;
    fifteen_working *working = NULL;
    fifteen_status status = fifteen_puzzle_create(context, text + 2, &puzzle);
    if (status == FIFTEEN_OK)
        status = fifteen_goal_create(puzzle, "last", 1, &goal);
    if (status == FIFTEEN_OK)
        status = fifteen_board_copy(goal, &board);
    if (status == FIFTEEN_OK) {
        for (uint32_t cell = 0; cell < puzzle->cell_count; cell++)
            board->tiles[cell] = goal->tiles[puzzle->cell_count - 1 - cell];
        status = create(board, NULL, text[0] - '0', &working);
    }
    fifteen_working_free(working);
    fifteen_board_free(board);
    fifteen_board_free(goal);
    fifteen_puzzle_free(puzzle);
    return status;
}

static void failed_allocations_are_survived(void **state)
{
    (void)state;
    static const char *const cases[] = {
        "0 3x3", "0 2x2x2", "0 theta0", "0 graph:6:1-2-3-1,3-4-5-6-3",
        "1 4x2", "1 4x1",   "2 3x3",    "2 graph:4:1-3-2-4-1",
        "3 3x3", "3 7x6",   "3 1x3"};
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_survives_failures(explain_reversed, cases[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_puzzles_match_brute_force),
        cmocka_unit_test(small_graphs_match_brute_force),
        cmocka_unit_test(larger_puzzles_match_the_rule),
        cmocka_unit_test(the_cycles_moves_end_at_the_goal_or_one_swap_away),
        cmocka_unit_test(failed_allocations_are_survived),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
