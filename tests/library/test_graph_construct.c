/* The construction for any graph: every list of moves is replayed. */
#include "support/families.h"
#include "support/ration.h"

#include "construct/graph/construct.h"

#include <stdlib.h>
#include <string.h>

/* Returns the number of moves. */
static size_t assert_constructed(const struct graph_problem *layout)
{
    fifteen_moves moves = {.context = layout->context};
    assert_ok(graph_construct(layout, NULL, &moves));
    size_t bytes = layout->graph->cells * sizeof(uint32_t);
    uint32_t *tiles = memcpy(malloc(bytes), layout->tiles, bytes);
    size_t legal = 0;
    for (; legal < moves.length; legal++) {
        struct slide slide = moves.slides[legal];
        if (!graph_has_edge(layout->graph, slide.from, slide.to) || tiles[slide.from] == 0 ||
            tiles[slide.to] != 0)
            break;
        tiles[slide.to] = tiles[slide.from];
        tiles[slide.from] = 0;
    }
    assert_int_equal(legal, moves.length);
    assert_memory_equal(tiles, layout->goal, bytes);
    free(tiles);
    moves_clear(&moves);
    return legal;
}

static void assert_refused(const struct graph_problem *layout, fifteen_status status)
{
    fifteen_moves moves = {.context = layout->context};
    assert_int_equal(graph_construct(layout, NULL, &moves), status);
    assert_null(moves.slides);
}

static void assert_case(const struct graph_problem *layout, bool reachable)
{
    if (reachable)
        assert_constructed(layout);
    else
        assert_refused(layout, FIFTEEN_UNSOLVABLE);
}

static void the_listed_cases_are_solved_or_refused(void **state)
{
    assert_int_equal(for_each_graph_case(*state, assert_case), 399);
}

struct arrangements {
    struct graph_problem layout;
    uint32_t *tiles; /* Then the goal. */
};

static struct arrangements deal_pair(fifteen_context *context, const struct graph *graph,
                                     uint32_t blanks, uint32_t colours, struct random *random)
{
    uint32_t *tiles = calloc(graph->cells, 2 * sizeof *tiles);
    deal_tiles(tiles + graph->cells, graph->cells, blanks, colours, random);
    deal_reachable(context, graph, tiles + graph->cells, tiles, random);
    return (struct arrangements){{context, graph, tiles, tiles + graph->cells}, tiles};
}

static size_t solve_random_pair(fifteen_context *context, const struct graph *graph,
                                uint32_t blanks, uint32_t colours, struct random *random)
{
    struct arrangements pair = deal_pair(context, graph, blanks, colours, random);
    size_t length = assert_constructed(&pair.layout);
    free(pair.tiles);
    return length;
}

static void solve_every_family(fifteen_context *context, uint32_t rounds, uint32_t fewest_cells,
                               uint32_t most_cells)
{
    struct random random = {most_cells};
    for (uint32_t round = 0; round < rounds * FAMILY_COUNT; round++) {
        uint32_t cells = fewest_cells + random_below(&random, most_cells - fewest_cells + 1);
        struct graph graph = family_graph(context, round % FAMILY_COUNT, cells, &random);
        uint32_t blanks[] = {1, 2, 3 + random_below(&random, 4), random_below(&random, cells + 1)};
        uint32_t colours[] = {0, 0, 2, cells};
        for (size_t i = 0; i < COUNT(blanks); i++)
            solve_random_pair(context, &graph, blanks[i], colours[random_below(&random, 4)],
                              &random);
        graph_free(context, &graph);
    }
}

static void small_graphs_of_every_family_are_solved(void **state)
{
    solve_every_family(*state, thorough_run() ? 3000 : 40, 8, 16);
    solve_every_family(*state, thorough_run() ? 500 : 8, 17, 50);
}

static void graphs_of_200_cells_are_solved(void **state)
{
    solve_every_family(*state, thorough_run() ? 20 : 1, 200, 200);
}

/* Three paths with these numbers of inner cells, between cells 0 and 1. */
static struct graph theta_graph(fifteen_context *context, const uint32_t inner[3])
{
    struct edge *edges = calloc(inner[0] + inner[1] + inner[2] + 3, sizeof *edges);
    size_t count = 0;
    uint32_t cells = 2;
    for (int path = 0; path < 3; path++) {
        uint32_t previous = 0;
        for (uint32_t i = 0; i < inner[path]; i++, previous = cells++)
            edges[count++] = (struct edge){previous, cells};
        edges[count++] = (struct edge){previous, 1};
    }
    struct graph graph;
    assert_true(graph_create(context, cells, edges, count, &graph));
    free(edges);
    return graph;
}

/* The small ones have the exceptional groups. */
static void every_small_theta_graph_is_solved(void **state)
{
    struct random random = {1};
    for (uint32_t a = 1; a <= 7; a++) {
        for (uint32_t b = 1; b <= a; b++) {
            for (uint32_t c = 0; c <= b; c++) {
                struct graph graph = theta_graph(*state, (uint32_t[]){a, b, c});
                for (uint32_t i = 0; i < 6; i++)
                    solve_random_pair(*state, &graph, 1 + i / 4, i % 2 * 5, &random);
                graph_free(*state, &graph);
            }
        }
    }
}

/* The textbook's 3-cycles would take hundreds of moves a tile. */
static void tiles_of_a_box_go_almost_straight_home(void **state)
{
    struct random random = {2};
    struct graph graph = family_graph(*state, FAMILY_BOX, 1000, &random);
    assert_in_range(solve_random_pair(*state, &graph, 1, 0, &random), 1, 50 * 1000);
    assert_in_range(solve_random_pair(*state, &graph, 1, 2, &random), 1, 10 * 1000);
    graph_free(*state, &graph);
}

static void too_many_cells_or_moves_are_refused(void **state)
{
    static const uint32_t longest[] = {GRAPH_CONSTRUCT_MAX_CELLS, 1000};
    struct random random = {3};
    for (size_t i = 0; i < COUNT(longest); i++) {
        struct graph graph = theta_graph(*state, (uint32_t[]){longest[i], 1, 0});
        struct arrangements pair = deal_pair(*state, &graph, 1, 0, &random);
        assert_refused(&pair.layout, FIFTEEN_UNSUPPORTED);
        free(pair.tiles);
        graph_free(*state, &graph);
    }
}

static bool always(void *user)
{
    (void)user;
    return true;
}

static void only_a_long_construction_is_cancelled(void **state)
{
    static const struct {
        uint32_t cells;
        fifteen_status status;
    } cases[] = {{100, FIFTEEN_OK}, {8000, FIFTEEN_CANCELLED}};
    struct budget budget;
    assert_ok(budget_start(
        &budget, *state,
        &(fifteen_limits){.struct_size = sizeof(fifteen_limits), .should_stop = always}));
    struct random random = {5};
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct graph graph = family_graph(*state, FAMILY_BOX, cases[i].cells, &random);
        struct arrangements pair = deal_pair(*state, &graph, 1, 0, &random);
        fifteen_moves moves = {.context = *state};
        assert_int_equal(graph_construct(&pair.layout, &budget, &moves), cases[i].status);
        moves_clear(&moves);
        free(pair.tiles);
        graph_free(*state, &graph);
    }
}

static void any_failed_allocation_is_survived(void **state)
{
    (void)state;
    struct ration ration;
    fifteen_context *context = rationed_context(&ration);
    struct random random = {4};
    for (uint32_t round = 0; round < 2 * FAMILY_COUNT; round++) {
        struct graph graph = family_graph(context, round / 2, 16, &random);
        struct arrangements pair = deal_pair(context, &graph, 1 + round % 2, 0, &random);
        long live = ration.live;
        fifteen_status status = FIFTEEN_NO_MEMORY;
        for (long allowed = 0; status == FIFTEEN_NO_MEMORY; allowed++) {
            fifteen_moves moves = {.context = context};
            ration.until_failure = allowed;
            status = graph_construct(&pair.layout, NULL, &moves);
            moves_clear(&moves);
            assert_int_equal(ration.live, live);
        }
        assert_ok(status);
        ration.until_failure = -1;
        free(pair.tiles);
        graph_free(context, &graph);
    }
    fifteen_context_free(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_listed_cases_are_solved_or_refused),
        cmocka_unit_test(every_small_theta_graph_is_solved),
        cmocka_unit_test(small_graphs_of_every_family_are_solved),
        cmocka_unit_test(graphs_of_200_cells_are_solved),
        cmocka_unit_test(tiles_of_a_box_go_almost_straight_home),
        cmocka_unit_test(too_many_cells_or_moves_are_refused),
        cmocka_unit_test(only_a_long_construction_is_cancelled),
        cmocka_unit_test(any_failed_allocation_is_survived),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
