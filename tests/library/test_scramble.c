/* Scrambles on puzzles too large to list: their moves, their seeds and their failures. */
#include "support/families.h"
#include "support/ration.h"

#include "model/play.h"
#include "scramble/scramble.h"
#include "theory/rule.h"

#include <string.h>

enum { METHODS = FIFTEEN_SCRAMBLE_MIXED + 1, MOST_CELLS = 128 };

static fifteen_status make_goal(fifteen_context *context, const char *name, size_t blanks,
                                fifteen_board **goal)
{
    fifteen_puzzle *puzzle;
    *goal = NULL;
    fifteen_status status = fifteen_puzzle_create(context, name, &puzzle);
    if (status == FIFTEEN_OK)
        status = fifteen_goal_create(puzzle, "last", blanks, goal);
    fifteen_puzzle_free(puzzle);
    return status;
}

static fifteen_status deal(const fifteen_board *goal, fifteen_scramble_options options,
                           uint64_t index, fifteen_board **board, fifteen_moves **moves)
{
    options.struct_size = sizeof options;
    fifteen_scrambler *scrambler;
    fifteen_status status = fifteen_scrambler_create(goal, &options, &scrambler);
    if (status == FIFTEEN_OK)
        status = fifteen_scrambler_deal(scrambler, index, NULL, board, moves);
    fifteen_scrambler_free(scrambler);
    return status;
}

static fifteen_board *family_goal(fifteen_context *context, enum family family,
                                  struct random *random)
{
    struct graph graph = family_graph(context, family, 40, random);
    uint32_t *ends = test_malloc((2 * (size_t)graph.first[graph.cells] + 1) * sizeof *ends);
    for (uint32_t cell = 0; cell < graph.cells; cell++) {
        for (size_t i = graph.first[cell]; i < graph.first[cell + 1]; i++) {
            ends[2 * i] = cell;
            ends[2 * i + 1] = graph.neighbours[i];
        }
    }
    uint32_t tiles[MOST_CELLS];
    deal_tiles(tiles, graph.cells, 1 + random_below(random, 3), random_below(random, 2) * 4,
               random);
    fifteen_puzzle *puzzle;
    fifteen_board *goal;
    assert_ok(
        fifteen_puzzle_from_edges(context, graph.cells, ends, graph.first[graph.cells], &puzzle));
    assert_ok(fifteen_board_create(puzzle, tiles, graph.cells, &goal));
    fifteen_puzzle_free(puzzle);
    test_free(ends);
    graph_free(context, &graph);
    return goal;
}

/* The moves must lead to the board, and leave no unvisited cell beside a visited one. */
static void assert_tour(const fifteen_board *goal, const fifteen_board *board,
                        const fifteen_moves *moves)
{
    uint32_t cells = goal->puzzle->cell_count;
    bool visited[MOST_CELLS] = {false};
    fifteen_board *played;
    assert_ok(fifteen_board_copy(goal, &played));
    for (size_t i = 0; i <= fifteen_moves_length(moves, FIFTEEN_METRIC_STM); i++) {
        if (i > 0)
            assert_ok(fifteen_board_play(played, moves, i - 1, 1));
        for (uint32_t cell = 0; cell < cells; cell++)
            visited[cell] |= played->tiles[cell] == BLANK;
    }
    assert_true(fifteen_board_equal(played, board));
    assert_false(fifteen_board_equal(goal, board));
    for (uint32_t a = 0; a < cells; a++)
        for (uint32_t b = 0; b < a; b++)
            assert_true(visited[a] == visited[b] || !puzzle_has_edge(goal->puzzle, a, b));
    fifteen_board_free(played);
}

static void check_tour(const fifteen_board *goal, fifteen_scramble_method method, uint64_t index)
{
    fifteen_scramble_options options = {.method = method};
    fifteen_board *board = NULL;
    fifteen_board *without_moves = NULL;
    fifteen_moves *moves = NULL;
    assert_ok(deal(goal, options, index, &board, &moves));
    assert_ok(deal(goal, options, index, &without_moves, NULL));
    assert_true(fifteen_board_equal(board, without_moves));
    assert_tour(goal, board, moves);
    fifteen_moves_free(moves);
    fifteen_board_free(without_moves);
    fifteen_board_free(board);
}

static void tours_visit_every_cell_of_a_grid(void **state)
{
    static const struct grid grids[] = {{2, 1}, {1, 6}, {7, 1}, {2, 2},
                                        {3, 2}, {2, 9}, {4, 4}, {8, 5}};
    struct random random = {1};
    for (uint32_t i = 0; i < 20 * COUNT(grids); i++) {
        fifteen_board *goal = named_goal(*state, grids[i % COUNT(grids)], "last");
        uint32_t cells = goal->puzzle->cell_count;
        deal_tiles(goal->tiles, cells, i % 3 ? 1 : cells / 2, i % 5, &random);
        for (fifteen_scramble_method method = FIFTEEN_SCRAMBLE_WALK; (int)method < METHODS;
             method++)
            check_tour(goal, method, i);
        fifteen_board_free(goal);
    }
}

static bool is_reachable(const fifteen_board *board, const fifteen_board *goal)
{
    struct graph_problem layout;
    bool reachable;
    assert_ok(graph_problem_of(board, goal, &layout));
    assert_ok(rule_decide(&layout, &reachable));
    return reachable;
}

static void graphs_of_every_family_are_dealt_fairly(void **state)
{
    struct random random = {2};
    unsigned dealt = 0;
    for (unsigned i = 0; i < 20 * FAMILY_COUNT; i++) {
        fifteen_board *goal = family_goal(*state, i % FAMILY_COUNT, &random);
        for (int unsolvable = 0; unsolvable < 2; unsolvable++) {
            fifteen_board *board = NULL;
            fifteen_scramble_options options = {.unsolvable = unsolvable};
            if (deal(goal, options, i, &board, NULL) == FIFTEEN_BAD_INPUT)
                continue;
            assert_int_equal(is_reachable(board, goal), !unsolvable);
            fifteen_board_free(board);
            if (!unsolvable)
                check_tour(goal, FIFTEEN_SCRAMBLE_WALK, i);
            dealt++;
        }
        fifteen_board_free(goal);
    }
    assert_true(dealt > 25 * FAMILY_COUNT);
}

/* The odd tile is shut in on the one cell that hangs from a cycle: one shuffle in thousands. */
static void rare_unsolvable_boards_are_still_dealt(void **state)
{
    fifteen_board *goal;
    fifteen_board *board = NULL;
    enum { CELLS = 2000 };
    static uint32_t ends[2 * CELLS];
    for (size_t cell = 0; cell < CELLS; cell++) {
        ends[2 * cell] = (uint32_t)cell;
        ends[2 * cell + 1] = (uint32_t)(cell + 1) % (CELLS - 1);
    }
    fifteen_puzzle *puzzle;
    assert_ok(fifteen_puzzle_from_edges(*state, CELLS, ends, CELLS, &puzzle));
    assert_ok(board_create_empty(puzzle, &goal));
    for (uint32_t cell = 1; cell < CELLS; cell++)
        goal->tiles[cell] = cell == 5 ? 2 : 1;
    assert_ok(deal(goal, (fifteen_scramble_options){.unsolvable = true}, 0, &board, NULL));
    assert_false(is_reachable(board, goal));
    fifteen_board_free(board);
    fifteen_board_free(goal);
    fifteen_puzzle_free(puzzle);
}

static void the_shortcut_for_grids_deals_the_same_boards(void **state)
{
    struct random random = {3};
    for (int i = 0; i < 500; i++) {
        struct grid grid = {2 + random_below(&random, 6), 2 + random_below(&random, 6)};
        fifteen_board *goal = named_goal(*state, grid, "last");
        deal_tiles(goal->tiles, grid_cells(grid), 1, random_below(&random, 2) * 5, &random);
        uint32_t general[MOST_CELLS];
        uint32_t quick[MOST_CELLS];
        struct random twin = random;
        if (uniform_is_by_parity(goal)) {
            assert_ok(uniform_draw(goal, &random, general));
            uniform_draw_by_parity(goal, &twin, quick);
            assert_memory_equal(general, quick, grid_cells(grid) * sizeof *quick);
            assert_int_equal(random.state, twin.state);
        }
        fifteen_board_free(goal);
    }
}

/* Seeds are promised for ever. If this fails, fix the code, never the table. */
static void seeds_give_the_boards_that_they_always_did(void **state)
{
    static const struct {
        const char *puzzle;
        size_t blanks;
        fifteen_scramble_options options;
        uint64_t digest; /* Of the first boards of seed 2026. */
    } pins[] = {
        {"4x4", 1, {0}, 0xff22b4d3548c1c7a},
        {"2x2", 1, {0}, 0xe0eace383834c26e},
        {"9x1", 3, {0}, 0x4aac59a25926b0d8},
        {"5x4", 3, {0}, 0x8e6b39f17dc96b03},
        {"3x3x3", 1, {0}, 0xf74543b2e6d6ef79},
        {"cycle:9", 2, {0}, 0x1aafd9cb1680ca74},
        {"theta0", 1, {0}, 0xf3ec34a4766402b3},
        {"petersen", 1, {0}, 0x807a0049948cff94},
        {"graph:10:1-2-3-1,3-4-5-6-7-4,7-8-9-10-7", 1, {0}, 0xf5a409b743ff7533},
        {"graph:9:1-2-3-4-5-6,2-7,5-8-9", 3, {0}, 0x1bdc60918d59bdef},
        {"graph:7:1-2-7-1,3-4-5-6-3", 2, {0}, 0x8b97fbe376c576d3},
        {"4x4", 1, {.method = FIFTEEN_SCRAMBLE_WALK}, 0xfbff0e37c73d4853},
        {"7x3", 2, {.method = FIFTEEN_SCRAMBLE_WALK}, 0x8a6bc159e4b87126},
        {"4x4", 1, {.method = FIFTEEN_SCRAMBLE_LOOP}, 0x33dcc2b640b85899},
        {"7x3", 2, {.method = FIFTEEN_SCRAMBLE_LOOP}, 0x3dd3918643f4a4e6},
        {"4x4", 1, {.method = FIFTEEN_SCRAMBLE_DIRECT}, 0x6ded3e6e7a682ea3},
        {"7x3", 2, {.method = FIFTEEN_SCRAMBLE_DIRECT}, 0xe8c124fa7d04fa53},
        {"4x4", 1, {.method = FIFTEEN_SCRAMBLE_MIXED}, 0xdb972765a70adb56},
        {"7x3", 2, {.method = FIFTEEN_SCRAMBLE_MIXED}, 0xe04a68fb992d8b9a},
        {"petersen", 1, {.method = FIFTEEN_SCRAMBLE_WALK}, 0x11434c63b893d0ac},
        {"4x4", 1, {.unsolvable = true}, 0x3e5d32566c9b1a55},
        {"cycle:9", 2, {.unsolvable = true}, 0x9530573717a0554f},
        {"3x3", 1, {.distance = 12}, 0xcd6bae2ff17a9d16},
        {"4x4", 1, {.distance = 30}, 0xa887d010e661185f},
        {"3x4", 1, {.distance = 35}, 0xb75ae53e1d177a1a},
        {"5x5", 1, {.distance = 70}, 0x5001e65fef5ac317},
        {"torus:4x4", 2, {.distance = 20}, 0x3263522346671406},
    };
    for (size_t i = 0; i < COUNT(pins); i++) {
        fifteen_board *goal;
        fifteen_scrambler *scrambler;
        fifteen_scramble_options options = pins[i].options;
        options.struct_size = sizeof options;
        options.seed = 2026;
        assert_ok(make_goal(*state, pins[i].puzzle, pins[i].blanks, &goal));
        assert_ok(fifteen_scrambler_create(goal, &options, &scrambler));
        uint64_t digest = 0;
        for (uint64_t index = 0; index < (options.distance ? 3 : 50); index++) {
            fifteen_board *board;
            assert_ok(fifteen_scrambler_deal(scrambler, index, NULL, &board, NULL));
            for (uint32_t cell = 0; cell < board->puzzle->cell_count; cell++)
                digest = random_mix(digest + board->tiles[cell] + 1);
            fifteen_board_free(board);
        }
        assert_int_equal(digest, pins[i].digest);
        fifteen_scrambler_free(scrambler);
        fifteen_board_free(goal);
    }
}

static fifteen_status deal_every_way(fifteen_context *context, const char *name)
{
    fifteen_board *goal;
    fifteen_status status = make_goal(context, name, strcmp(name, "3x1") == 0 ? 2 : 1, &goal);
    static const fifteen_scramble_options ways[] = {
        {.method = FIFTEEN_SCRAMBLE_UNIFORM},
        {.method = FIFTEEN_SCRAMBLE_WALK},
        {.distance = 2},
        {.unsolvable = true},
        {.method = FIFTEEN_SCRAMBLE_MIXED},
    };
    for (size_t i = 0; i < COUNT(ways) && status == FIFTEEN_OK; i++) {
        fifteen_board *board = NULL;
        fifteen_moves *moves = NULL;
        status = deal(goal, ways[i], 0, &board, &moves);
        status = status == FIFTEEN_BAD_INPUT ? FIFTEEN_OK : status; /* Not all suit each puzzle. */
        fifteen_moves_free(moves);
        fifteen_board_free(board);
    }
    fifteen_board_free(goal);
    return status;
}

static void every_failed_allocation_is_reported_and_leaks_nothing(void **state)
{
    (void)state;
    static const char *const puzzles[] = {"3x1", "3x2", "theta0", "torus:4x4"};
    for (size_t i = 0; i < COUNT(puzzles); i++)
        assert_survives_failures(deal_every_way, puzzles[i]);
}

static bool stop_at_once(void *user)
{
    (void)user;
    return true;
}

static void long_deals_can_be_cancelled(void **state)
{
    static const struct {
        const char *puzzle;
        fifteen_scramble_options options;
    } deals[] = {
        {"2x3000", {sizeof(fifteen_scramble_options), .method = FIFTEEN_SCRAMBLE_WALK}},
        {"3x3", {sizeof(fifteen_scramble_options), .distance = 31}},
        {"5x5", {sizeof(fifteen_scramble_options), .distance = 150}},
    };
    fifteen_limits limits = {.struct_size = sizeof limits, .should_stop = stop_at_once};
    for (size_t i = 0; i < COUNT(deals); i++) {
        fifteen_board *goal;
        fifteen_board *board;
        fifteen_moves *moves;
        fifteen_scrambler *scrambler;
        assert_ok(make_goal(*state, deals[i].puzzle, 1, &goal));
        assert_ok(fifteen_scrambler_create(goal, &deals[i].options, &scrambler));
        fifteen_board_free(goal);
        assert_int_equal(fifteen_scrambler_deal(scrambler, 0, &limits, &board, &moves),
                         FIFTEEN_CANCELLED);
        assert_true(!board && !moves);
        fifteen_scrambler_free(scrambler);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tours_visit_every_cell_of_a_grid),
        cmocka_unit_test(graphs_of_every_family_are_dealt_fairly),
        cmocka_unit_test(rare_unsolvable_boards_are_still_dealt),
        cmocka_unit_test(the_shortcut_for_grids_deals_the_same_boards),
        cmocka_unit_test(seeds_give_the_boards_that_they_always_did),
        cmocka_unit_test(every_failed_allocation_is_reported_and_leaks_nothing),
        cmocka_unit_test(long_deals_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
