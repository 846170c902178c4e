/* Shortest solutions on any graph, against a breadth-first search written here. */
#include "support/families.h"
#include "support/solving.h"

#include "heuristics/graph/graph.h"
#include "model/board.h"
#include "model/solution.h"

#include <stdlib.h>

enum { SMALL = 8, SLOTS = 1 << 17, MOST_TO_LIST = 2000, NEAR = 22 };

/* Every board that can reach a goal, four bits to a cell, nearest first. */
struct census {
    uint32_t count;
    uint32_t boards[SLOTS / 2];
    uint32_t distances[SLOTS / 2];
    double ways[SLOTS / 2]; /* Shortest solutions. */
    uint32_t slots[SLOTS];
};

static void reach(struct census *census, uint32_t board, uint32_t distance, double ways)
{
    uint64_t slot = random_mix(board) % SLOTS;
    while (census->slots[slot] && census->boards[census->slots[slot] - 1] != board)
        slot = (slot + 1) % SLOTS;
    if (!census->slots[slot]) {
        census->boards[census->count] = board;
        census->distances[census->count] = distance;
        census->slots[slot] = ++census->count;
    }
    if (census->distances[census->slots[slot] - 1] == distance)
        census->ways[census->slots[slot] - 1] += ways;
}

static struct census *census_of(const fifteen_board *goal)
{
    struct census *census = calloc(1, sizeof *census);
    const struct graph *graph;
    assert_ok(puzzle_graph(goal->puzzle, &graph));
    uint32_t packed = 0;
    for (uint32_t cell = 0; cell < graph->cells; cell++)
        packed |= goal->tiles[cell] << 4 * cell;
    reach(census, packed, 0, 1);
    for (uint32_t i = 0; i < census->count; i++) {
        uint32_t board = census->boards[i];
        for (uint32_t from = 0; from < graph->cells; from++) {
            uint32_t tile = board >> 4 * from & 15;
            for (uint32_t j = 0; tile && j < graph_degree(graph, from); j++) {
                uint32_t to = graph_neighbours(graph, from)[j];
                if ((board >> 4 * to & 15) == 0)
                    reach(census, board ^ tile << 4 * from ^ tile << 4 * to,
                          census->distances[i] + 1, census->ways[i]);
            }
        }
    }
    return census;
}

static void check_board(struct pair pair, const struct census *census, uint32_t index,
                        fifteen_solve_options options)
{
    for (uint32_t cell = 0; cell < pair.board->puzzle->cell_count; cell++)
        pair.board->tiles[cell] = census->boards[index] >> 4 * cell & 15;
    for (int all = 0; all <= (census->ways[index] <= MOST_TO_LIST); all++) {
        fifteen_solution *solution;
        options.all = all;
        fifteen_status status = pair_solve(pair, options, (fifteen_limits){0}, &solution);
        if (status == FIFTEEN_BAD_INPUT && options.tables)
            return; /* No tile is of a kind that such patterns can hold. */
        assert_ok(status);
        assert_int_equal(solution_length(solution), census->distances[index]);
        assert_true(fifteen_solution_optimal(solution));
        assert_int_equal(fifteen_solution_count(solution), all ? census->ways[index] : 1);
        fifteen_solution_free(solution);
    }
}

static void check_pair(struct pair pair, struct random *random)
{
    struct census *census = census_of(pair.goal);
    check_board(pair, census, census->count - 1, (fifteen_solve_options){0});
    check_board(pair, census, random_below(random, census->count), (fifteen_solve_options){0});

    /* IDA* alone would take too long over the farthest boards of a thin graph. */
    uint32_t near = 0;
    while (near < census->count && census->distances[near] <= NEAR &&
           census->ways[near] <= MOST_TO_LIST)
        near++;
    check_board(pair, census, random_below(random, near),
                (fifteen_solve_options){.method = FIFTEEN_METHOD_MANHATTAN});
    static const char *const tables[] = {"graph-1", "graph-2", "graph-3", "graph-4"};
    for (size_t i = 0; i < COUNT(tables); i++)
        check_board(pair, census, random_below(random, near),
                    (fifteen_solve_options){.tables = tables[i]});
    free(census);
}

static void every_method_matches_brute_force(void **state)
{
    struct random random = {1};
    unsigned trials = thorough_run() ? 200 : is_sanitized() ? 4 : 10;
    for (enum family family = 0; family < FAMILY_COUNT; family++) {
        for (unsigned trial = 0; trial < trials; trial++) {
            static const uint32_t blanks[] = {1, 2, 1, 3, 1, 2, 5, 4, 0, 8};
            uint32_t colours = trial % 3 == 2 ? 1 + random_below(&random, 4) : 0;
            struct pair pair =
                pair_dealt(*state, family, SMALL, blanks[trial % COUNT(blanks)], colours, &random);
            check_pair(pair, &random);
            pair_free(pair);
        }
    }
}

static uint64_t shortest_length(struct pair pair, fifteen_solve_options options)
{
    fifteen_solution *solution;
    options.optimal = true;
    assert_ok(pair_solve(pair, options, (fifteen_limits){0}, &solution));
    uint64_t length = solution_length(solution);
    assert_true(fifteen_solution_optimal(solution));
    fifteen_solution_free(solution);
    return length;
}

static void a_grid_given_as_a_graph_gets_the_grids_lengths(void **state)
{
    struct random random = {2};
    for (int trial = 0; trial < 6; trial++) {
        struct pair grid = pair_walked(*state, "4x4", 1, 1, 150, &random);
        const struct graph *graph;
        assert_ok(puzzle_graph(grid.board->puzzle, &graph));
        struct pair pair = pair_on(*state, graph, grid.board->tiles, grid.goal->tiles);
        assert_int_equal(
            shortest_length(pair, (fifteen_solve_options){0}),
            shortest_length(grid, (fifteen_solve_options){.method = FIFTEEN_METHOD_MANHATTAN}));
        pair_free(grid);
        pair_free(pair);
    }
}

/* These are large enough for symmetries to count, and for the work to be split among threads. */
static void tables_and_threads_leave_lengths_alone(void **state)
{
    (void)state;
    static const struct {
        const char *puzzle;
        uint32_t blanks, identical, slides;
    } cases[] = {{"coiled", 1, 1, 120}, {"torus:4x4", 1, 1, 60}, {"2x2x2x2", 2, 1, 50},
                 {"4x4", 2, 1, 120},    {"4x4", 1, 2, 150},      {"4x4", 3, 4, 90},
                 {"3x3x3", 1, 1, 40},   {"varikon:3", 1, 1, 300}};
    fifteen_context *context = context_with(NULL, 3);
    struct random random = {3};
    for (size_t i = 0; i < COUNT(cases) * (is_sanitized() ? 1 : 2); i++) {
        size_t n = i % COUNT(cases);
        struct pair pair = pair_walked(context, cases[n].puzzle, cases[n].blanks,
                                       cases[n].identical, cases[n].slides, &random);
        uint64_t length = shortest_length(pair, (fifteen_solve_options){.tables = "none"});
        assert_int_equal(shortest_length(pair, (fifteen_solve_options){0}), length);
        assert_int_equal(shortest_length(pair, (fifteen_solve_options){.tables = "graph-3"}),
                         length);
        pair_free(pair);
    }
    fifteen_context_free(context);
}

/* Tries every way to give the tiles from this cell on a home that is not yet taken. */
static uint64_t cheapest(const struct state_space *space, const uint32_t *tiles, uint32_t cell,
                         uint32_t taken)
{
    if (cell == space->cells)
        return 0;
    if (tiles[cell] == 0)
        return cheapest(space, tiles, cell + 1, taken);
    uint64_t best = UINT32_MAX;
    for (uint32_t home = 0; home < space->cells; home++) {
        if (taken >> home & 1 || space->problem.goal[home] != tiles[cell])
            continue;
        uint64_t cost = state_space_distances(space, cell)[home] +
                        cheapest(space, tiles, cell + 1, taken | 1U << home);
        best = cost < best ? cost : best;
    }
    return best;
}

static void the_matching_stays_cheapest_as_tiles_move(void **state)
{
    struct random random = {4};
    struct pair pair = pair_walked(*state, "torus:4x3", 3, 5, 200, &random);
    struct graph_problem problem;
    struct state_space space;
    assert_ok(graph_problem_of(pair.board, pair.goal, &problem));
    assert_true(state_space_create(&space, &problem));
    struct matching_entry matching[12];
    int64_t sum = (int64_t)matching_start_all(matching, &space);
    uint32_t *tiles = pair.board->tiles;
    for (int trial = 0; trial < 600; trial++) {
        uint32_t piece = space.blanks + random_below(&random, space.cells - space.blanks);
        struct slide slide = {matching[piece].place, random_below(&random, space.cells)};
        if (tiles[slide.to] != 0)
            continue;
        slide_play(slide, tiles);
        sum += matching_move(matching, &space, piece, slide.to);
        assert_int_equal(sum, cheapest(&space, tiles, 0, 0));
    }
    state_space_free(&space);
    pair_free(pair);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_matches_brute_force),
        cmocka_unit_test(a_grid_given_as_a_graph_gets_the_grids_lengths),
        cmocka_unit_test(tables_and_threads_leave_lengths_alone),
        cmocka_unit_test(the_matching_stays_cheapest_as_tiles_move),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
