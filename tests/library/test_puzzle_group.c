/* The groups of puzzles, against brute force. */
#include "support/brute_force.h"
#include "support/families.h"
#include "support/ration.h"

#include "model/puzzle.h"

#include <stdlib.h>

enum { MOST_GENERATORS = 64 };

static uint64_t number_in(const char *text)
{
    return strtoull(text, NULL, 10);
}

/* The moves must be legal, and do what the permutation says. */
static void assert_makes(const fifteen_board *goal, const fifteen_moves *moves,
                         const fifteen_permutation *generator)
{
    fifteen_board *board;
    assert_ok(fifteen_board_copy(goal, &board));
    assert_ok(fifteen_board_play(board, moves, 0, fifteen_moves_length(moves, FIFTEEN_METRIC_STM)));
    for (size_t cell = 0; cell < fifteen_puzzle_cells(fifteen_board_puzzle(goal)); cell++) {
        uint32_t tile = fifteen_board_tiles(board)[cell];
        assert_int_equal(tile ? fifteen_permutation_images(generator)[tile - 1] + 1 : 0,
                         fifteen_board_tiles(goal)[cell]);
    }
    fifteen_board_free(board);
}

static void assert_generators(fifteen_context *context, const fifteen_board *goal,
                              const fifteen_group *group)
{
    fifteen_permutation *generators[MOST_GENERATORS];
    size_t count = fifteen_group_generator_count(group);
    assert_true(count <= MOST_GENERATORS);
    for (size_t i = 0; i < count; i++) {
        fifteen_moves *moves;
        assert_ok(fifteen_group_generator(group, i, &generators[i]));
        assert_ok(fifteen_group_generator_moves(group, i, &moves));
        assert_makes(goal, moves, generators[i]);
        fifteen_moves_free(moves);
    }
    fifteen_group *generated;
    assert_ok(fifteen_group_from_generators(context, (const fifteen_permutation *const *)generators,
                                            count, NULL, &generated));
    assert_string_equal(fifteen_group_order(generated), fifteen_group_order(group));
    fifteen_group_free(generated);
    while (count > 0)
        fifteen_permutation_free(generators[--count]);
}

static void named_puzzles_have_their_groups(void **state)
{
    static const struct {
        const char *puzzle;
        size_t blanks;
        const char *name, *classes, *states;
    } rows[] = {
        {"2x2", 1, "C3", "2", "12"},
        {"2x3", 1, "A5", "2", "360"},
        {"2x4", 1, "A7", "2", "20160"},
        {"3x3", 1, "A8", "2", "181440"},
        {"2x5", 1, "A9", "2", "1814400"},
        {"3x4", 1, "A11", "2", "239500800"},
        {"4x4", 1, "A15", "2", "10461394944000"},
        {"varikon", 1, "A7", "2", "20160"},
        {"varikon:3", 1, "A19", "2", "1216451004088320000"},
        {"coiled", 1, "S15", "1", "20922789888000"},
        {"torus:4x4", 1, "A15", "2", "10461394944000"},
        {"torus:3x3", 1, "S8", "1", "362880"},
        {"4x4", 2, "S14", "1", "10461394944000"},
        {"3x3", 2, "S7", "1", "181440"},
        {"petersen", 1, "S9", "1", "3628800"},
        {"theta0", 1, "PGL2(5)", "6", "840"},
        {"cycle:7", 1, "C6", "120", "42"},
        {"cycle:6", 2, "C4", "6", "60"},
        {"5x5", 1, "A24", "2", "7755605021665492992000000"},
        {"graph:5:1-2-5-1,3-4-5-3", 1, "C2 x C2", "6", "20"},
        {"6x1", 2, "1", "24", "15"},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        fifteen_board *goal = goal_on(*state, rows[i].puzzle, rows[i].blanks);
        fifteen_group *group;
        assert_ok(fifteen_group_from_goal(goal, &group));
        assert_string_equal(fifteen_group_name(group), rows[i].name);
        assert_string_equal(fifteen_group_classes(group), rows[i].classes);
        assert_string_equal(fifteen_group_states(group), rows[i].states);
        assert_generators(*state, goal, group);
        fifteen_group_free(group);
        fifteen_board_free(goal);
    }
}

struct trial {
    const fifteen_board *goal;
    const fifteen_group *group;
    struct explored explored;
    uint32_t tiles[EXPLORED_CELLS];
    size_t cells;
    uint64_t members; /* Boards in the goal's class with the blanks at home. */
    uint64_t classes;
};

/* Visits every order of the tiles on the goal's cells, from `cell` on. */
static void each_order(struct trial *trial, size_t cell, void (*visit)(struct trial *))
{
    uint32_t *tiles = trial->tiles;
    if (cell == trial->cells) {
        visit(trial);
        return;
    }
    uint32_t own = tiles[cell];
    for (size_t other = cell; other < trial->cells; other++) {
        if (other != cell && (own == 0 || tiles[other] == 0))
            continue;
        tiles[cell] = tiles[other];
        tiles[other] = own;
        each_order(trial, cell + 1, visit);
        tiles[other] = tiles[cell];
        tiles[cell] = own;
    }
}

static void test_membership(struct trial *trial)
{
    bool reached = explored_has(&trial->explored, pack_board(trial->tiles, trial->cells));
    trial->members += reached;
    /* Asking about each board would take most of the time. */
    if (trial->cells > 4 && random_mix(pack_board(trial->tiles, trial->cells)) % 16 != 0)
        return;
    uint32_t images[EXPLORED_CELLS];
    size_t degree = 0;
    for (size_t cell = 0; cell < trial->cells; cell++) {
        if (trial->tiles[cell] != 0) {
            images[trial->tiles[cell] - 1] = fifteen_board_tiles(trial->goal)[cell] - 1;
            degree++;
        }
    }
    fifteen_permutation *permutation;
    bool contains;
    assert_ok(fifteen_permutation_create(fifteen_board_puzzle(trial->goal)->context, images, degree,
                                         &permutation));
    assert_ok(fifteen_group_contains(trial->group, permutation, &contains));
    assert_int_equal(contains, reached);
    fifteen_permutation_free(permutation);
}

static void count_class(struct trial *trial)
{
    trial->classes += explore_from(&trial->explored, fifteen_board_puzzle(trial->goal),
                                   pack_board(trial->tiles, trial->cells)) > 0;
}

static void assert_matches_brute_force(fifteen_context *context, const fifteen_puzzle *puzzle,
                                       uint32_t blanks, struct random *random)
{
    struct trial trial = {.cells = fifteen_puzzle_cells(puzzle), .classes = 1};
    size_t boards = 1;
    for (size_t factor = trial.cells; factor > blanks; factor--)
        boards *= factor;
    trial.explored = explored_create(boards);
    deal_tiles(trial.tiles, (uint32_t)trial.cells, blanks, 0, random);
    fifteen_board *goal;
    fifteen_group *group;
    assert_ok(fifteen_board_create(puzzle, trial.tiles, trial.cells, &goal));
    assert_ok(fifteen_group_from_goal(goal, &group));
    trial.goal = goal;
    trial.group = group;

    assert_int_equal(explore_from(&trial.explored, puzzle, pack_board(trial.tiles, trial.cells)),
                     number_in(fifteen_group_states(group)));
    each_order(&trial, 0, test_membership);
    assert_int_equal(trial.members, number_in(fifteen_group_order(group)));
    each_order(&trial, 0, count_class);
    assert_int_equal(trial.classes, number_in(fifteen_group_classes(group)));
    assert_generators(context, goal, group);
    fifteen_group_free(group);
    fifteen_board_free(goal);
    explored_free(&trial.explored);
}

/* Bit by bit, `mask` says which pairs of cells are joined. Every graph has a numbering whose
 * degrees never rise, so the other numberings are passed over. */
static bool try_graph(fifteen_context *context, uint32_t cells, uint32_t mask,
                      struct random *random)
{
    uint32_t ends[EXPLORED_CELLS * EXPLORED_CELLS];
    uint32_t degrees[EXPLORED_CELLS] = {0};
    size_t count = 0;
    for (uint32_t a = 0; a < cells; a++) {
        for (uint32_t b = 0; b < a; b++, mask >>= 1) {
            if (mask & 1) {
                degrees[ends[count++] = a]++;
                degrees[ends[count++] = b]++;
            }
        }
    }
    for (uint32_t cell = 1; cell < cells; cell++)
        if (degrees[cell] > degrees[cell - 1])
            return false;
    fifteen_puzzle *puzzle;
    assert_ok(fifteen_puzzle_from_edges(context, cells, ends, count / 2, &puzzle));
    for (uint32_t blanks = 0; blanks <= cells; blanks++)
        assert_matches_brute_force(context, puzzle, blanks, random);
    fifteen_puzzle_free(puzzle);
    return true;
}

static void every_small_graph_matches_brute_force(void **state)
{
    struct random random = {8};
    size_t graphs = 0;
    for (uint32_t cells = 1; cells <= (thorough_run() ? 7 : 6); cells++)
        for (uint32_t mask = 0; mask < 1U << cells * (cells - 1) / 2; mask++)
            graphs += try_graph(*state, cells, mask, &random);
    print_message("%zu numbered graphs, with every number of blanks\n", graphs);
}

static fifteen_status use_group(const fifteen_board *goal)
{
    fifteen_group *group;
    fifteen_permutation *generator = NULL;
    fifteen_moves *moves = NULL;
    bool contains;
    fifteen_status status = fifteen_group_from_goal(goal, &group);
    if (status == FIFTEEN_OK)
        status = fifteen_group_generator(group, 0, &generator);
    if (status == FIFTEEN_OK)
        status = fifteen_group_generator_moves(group, 0, &moves);
    if (status == FIFTEEN_OK)
        status = fifteen_group_contains(group, generator, &contains);
    fifteen_moves_free(moves);
    fifteen_permutation_free(generator);
    fifteen_group_free(group);
    return status;
}

static void every_failed_allocation_is_reported_and_leaks_nothing(void **state)
{
    (void)state;
    struct ration ration;
    fifteen_context *context = rationed_context(&ration);
    for (size_t blanks = 1; blanks <= 2; blanks++) {
        ration.until_failure = -1;
        fifteen_board *goal = goal_on(context, "theta0", blanks);
        long live = ration.live;
        fifteen_status status = FIFTEEN_NO_MEMORY;
        for (long allowed = 0; status != FIFTEEN_OK; allowed++) {
            ration.until_failure = allowed;
            status = use_group(goal);
            assert_int_equal(status, ration.until_failure < 0 ? FIFTEEN_NO_MEMORY : FIFTEEN_OK);
            assert_int_equal(ration.live, live);
        }
        fifteen_board_free(goal);
    }
    fifteen_context_free(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(named_puzzles_have_their_groups),
        cmocka_unit_test(every_small_graph_matches_brute_force),
        cmocka_unit_test(every_failed_allocation_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
