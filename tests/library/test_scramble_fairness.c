/* Scrambles on small puzzles, against the list of all their boards. */
#include "support/brute_force.h"
#include "support/families.h"

#include "model/board.h"
#include "scramble/scramble.h"

#include <math.h>
#include <stdlib.h>

/* Between them these have every kind of zone. */
static const char *const goals[] = {
    "1 2/3 0",
    "1 2 3/4 5 0",
    "1 0/2 3/4 5",
    "1 1 2/2 0 3",
    "1 2 0/3 0 4",
    "5x1:1 0 2 0 3",
    "cycle:6:1 2 3 0 4 5",
    "cycle:7:1 2 0 1 2 0 0",
    "theta0:1 2 3 4 5 6 0",
    "theta0:1 0 1 2 2 3 3",
    "theta0:1 1 1 2 3 0 4",
    "graph:5:1-2-3-1-4-5-1:1 2 3 4 0",
    "graph:5:1-2-3-4-5-1-3:0 1 2 3 4",
    "graph:7:1-2-3-4-5,3-6-7:1 2 3 4 0 5 0",
    "graph:7:1-2-3-1,3-4-5-6-7-5:1 0 2 3 4 0 5",
    "graph:7:1-2-3-1,4-5-6:1 2 0 3 0 4 5",
};

static fifteen_board *parse_goal(fifteen_context *context, const char *text)
{
    fifteen_reader_options options = {.struct_size = sizeof options, .goal = text};
    fifteen_board *goal;
    assert_ok(fifteen_board_parse(context, text, &options, &goal, NULL));
    return goal;
}

static fifteen_board *random_goal(fifteen_context *context, struct random *random)
{
    uint32_t cells = 2 + random_below(random, MAX_ORBIT_CELLS - 1);
    uint32_t ends[2 * (MAX_ORBIT_CELLS + 2)];
    size_t edges = cells - 1 + random_below(random, 4);
    for (size_t i = 0; i < edges; i++) {
        bool is_in_tree = i + 1 < cells && random_below(random, 8) > 0;
        ends[2 * i] = is_in_tree ? (uint32_t)i + 1 : random_below(random, cells);
        ends[2 * i + 1] = random_below(random, is_in_tree ? (uint32_t)i + 1 : cells);
    }
    uint32_t tiles[MAX_ORBIT_CELLS];
    uint32_t blanks = 1 + random_below(random, cells > 3 ? cells / 2 : 1);
    deal_tiles(tiles, cells, blanks, random_below(random, 4), random);
    fifteen_puzzle *puzzle;
    fifteen_board *goal;
    assert_ok(fifteen_puzzle_from_edges(context, cells, ends, edges, &puzzle));
    assert_ok(fifteen_board_create(puzzle, tiles, cells, &goal));
    fifteen_puzzle_free(puzzle);
    return goal;
}

static void for_each_goal(fifteen_context *context,
                          void (*check)(const fifteen_board *goal, const struct orbit *orbit))
{
    struct random random = {1};
    for (size_t i = 0; i < COUNT(goals) + (thorough_run() ? 1000 : 24); i++) {
        fifteen_board *goal =
            i < COUNT(goals) ? parse_goal(context, goals[i]) : random_goal(context, &random);
        struct orbit orbit = orbit_of(goal);
        check(goal, &orbit);
        orbit_free(&orbit);
        fifteen_board_free(goal);
    }
}

static int compare_codes(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* Bounds both tails, at 5 standard deviations of Wilson and Hilferty's cube root. */
static void assert_even(uint32_t *codes, uint32_t draws, uint32_t boards)
{
    qsort(codes, draws, sizeof *codes, compare_codes);
    double squares = 0;
    for (uint32_t first = 0, end = 0; first < draws; first = end) {
        while (end < draws && codes[end] == codes[first])
            end++;
        squares += (double)(end - first) * (end - first);
    }
    double chi_square = squares * boards / draws - draws;
    double freedom = boards > 1 ? boards - 1 : 1;
    double variance = 2 / (9 * freedom);
    double score = (cbrt(chi_square / freedom) - 1 + variance) / sqrt(variance);
    if (fabs(score) > 5)
        fail_msg("chi-square is %.1f on %u boards", chi_square, boards);
}

/* There are `boards` whose distances lie from `least` to `most`; only they may come, and evenly. */
static void assert_deals_evenly(const fifteen_board *goal, const struct orbit *orbit,
                                fifteen_scramble_options options, uint32_t boards,
                                const int range[2])
{
    options.struct_size = sizeof options;
    options.seed = orbit->codes[0];
    fifteen_scrambler *scrambler;
    fifteen_status status = fifteen_scrambler_create(goal, &options, &scrambler);
    assert_int_equal(status, boards > 0 ? FIFTEEN_OK : FIFTEEN_BAD_INPUT);
    if (boards == 0)
        return;
    uint32_t draws = 200 + boards * (options.unsolvable ? 2 : 20);
    uint32_t *codes = test_malloc(draws * sizeof *codes);
    for (uint32_t i = 0; i < draws; i++) {
        fifteen_board *board;
        assert_ok(fifteen_scrambler_deal(scrambler, i, NULL, &board, NULL));
        codes[i] = orbit_code(board);
        int distance = orbit->distances[codes[i]];
        assert_true(distance >= range[0] && distance <= range[1]);
        fifteen_board_free(board);
    }
    assert_even(codes, draws, boards);
    test_free(codes);
    fifteen_scrambler_free(scrambler);
}

static void check_uniform(const fifteen_board *goal, const struct orbit *orbit)
{
    assert_deals_evenly(goal, orbit, (fifteen_scramble_options){0}, orbit->size - 1,
                        (int[]){1, INT16_MAX});
}

static void uniform_passes_chi_square(void **state)
{
    for_each_goal(*state, check_uniform);
}

static void check_unsolvable(const fifteen_board *goal, const struct orbit *orbit)
{
    uint32_t alike[MAX_ORBIT_CELLS + 1] = {0};
    uint32_t arrangements = 1;
    for (uint32_t cell = 0; cell < orbit->cells; cell++)
        arrangements = arrangements * (cell + 1) / ++alike[goal->tiles[cell]];
    assert_deals_evenly(goal, orbit, (fifteen_scramble_options){.unsolvable = true},
                        arrangements - orbit->size, (int[]){OUT_OF_ORBIT, OUT_OF_ORBIT});
}

static void unsolvable_boards_are_dealt_exactly_where_there_are_some(void **state)
{
    for_each_goal(*state, check_unsolvable);
}

static int farthest(const struct orbit *orbit)
{
    return orbit->distances[orbit->codes[orbit->size - 1]];
}

static void check_distances(const fifteen_board *goal, const struct orbit *orbit)
{
    struct size_bounds bounds;
    assert_ok(size_bounds_find(goal, FIFTEEN_METRIC_STM, &bounds));
    assert_true(bounds.boards >= orbit->size && bounds.distance >= (uint32_t)farthest(orbit));
    if (orbit->size == 1)
        return;
    for (int distance = farthest(orbit); distance > 0; distance /= 2) {
        uint32_t boards = 0;
        for (uint32_t i = 0; i < orbit->size; i++)
            boards += orbit->distances[orbit->codes[i]] == distance;
        assert_deals_evenly(goal, orbit, (fifteen_scramble_options){.distance = (uint64_t)distance},
                            boards, (int[]){distance, distance});
    }
    fifteen_scramble_options options = {sizeof options, .distance = (uint64_t)farthest(orbit) + 1};
    fifteen_scrambler *scrambler;
    fifteen_board *board;
    assert_ok(fifteen_scrambler_create(goal, &options, &scrambler));
    assert_int_equal(fifteen_scrambler_deal(scrambler, 0, NULL, &board, NULL), FIFTEEN_BAD_INPUT);
    assert_null(board);
    fifteen_scrambler_free(scrambler);
}

static void a_distance_is_exact_and_even_or_does_not_exist(void **state)
{
    for_each_goal(*state, check_distances);
}

/* Only large puzzles are climbed in earnest, but here the true distances are known. */
static void check_climbs(const fifteen_board *goal, const struct orbit *orbit)
{
    struct budget budget;
    struct random random = {orbit->size};
    fifteen_board *board;
    assert_ok(budget_start(&budget, board_context(goal), NULL));
    assert_ok(fifteen_board_copy(goal, &board));
    int distance = (farthest(orbit) + 1) / 2;
    if (distance > 0)
        assert_ok(climb_to_distance(goal, (uint32_t)distance, FIFTEEN_METRIC_STM, &random, &budget,
                                    board));
    assert_int_equal(orbit->distances[orbit_code(board)], distance);
    fifteen_board_free(board);
}

static void a_climb_ends_at_its_distance(void **state)
{
    for_each_goal(*state, check_climbs);
}

static bool lies_at(const struct explored *explored, const fifteen_board *board, size_t distance)
{
    size_t first = 0;
    for (size_t depth = 0; depth < distance; depth++)
        first += explored->depths[depth];
    uint64_t packed = pack_board(board->tiles, board->puzzle->cell_count);
    for (size_t i = 0; i < explored->depths[distance]; i++)
        if (explored->boards[first + i] == packed)
            return true;
    return false;
}

/* The solver need not take these puzzles, so each climb is short enough to gain at every move. */
static void a_climb_in_multi_tile_moves_ends_at_its_distance(void **state)
{
    static const struct {
        const char *puzzle;
        uint32_t tiles[EXPLORED_CELLS];
        uint32_t farthest;
    } rows[] = {
        {"3x3", {1, 2, 3, 4, 5, 6, 7, 0, 0}, 7},
        {"4x3", {1, 1, 2, 2, 1, 1, 2, 2, 3, 3, 3, 0}, 7},
        {"2x2x3", {1, 2, 2, 1, 0, 3, 0, 0, 2, 1, 1, 0}, 6},
        {"4x1x3", {1, 0, 0, 2, 0, 0, 3, 0, 4, 0, 0, 1}, 5},
    };
    struct budget budget;
    assert_ok(budget_start(&budget, *state, NULL));
    struct random random = {1};
    for (size_t i = 0; i < COUNT(rows); i++) {
        fifteen_board *goal = goal_on(*state, rows[i].puzzle, 1);
        fifteen_board *board = goal_on(*state, rows[i].puzzle, 1);
        memcpy(goal->tiles, rows[i].tiles, goal->puzzle->cell_count * sizeof *goal->tiles);
        struct explored explored = explored_create(300000);
        explored.metric = FIFTEEN_METRIC_MTM;
        explore_from(&explored, goal->puzzle, pack_board(goal->tiles, goal->puzzle->cell_count));
        for (uint32_t trial = 0; trial < 100; trial++) {
            uint32_t distance = 1 + trial % rows[i].farthest;
            assert_ok(
                climb_to_distance(goal, distance, FIFTEEN_METRIC_MTM, &random, &budget, board));
            assert_true(lies_at(&explored, board, distance));
        }
        explored_free(&explored);
        fifteen_board_free(board);
        fifteen_board_free(goal);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uniform_passes_chi_square),
        cmocka_unit_test(unsolvable_boards_are_dealt_exactly_where_there_are_some),
        cmocka_unit_test(a_distance_is_exact_and_even_or_does_not_exist),
        cmocka_unit_test(a_climb_ends_at_its_distance),
        cmocka_unit_test(a_climb_in_multi_tile_moves_ends_at_its_distance),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
