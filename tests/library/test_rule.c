/* The rule for any graph, against a flood fill of every arrangement that real moves reach. */
#include "support/families.h"
#include "support/ration.h"

#include "model/board.h"
#include "theory/rule.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CELLS = 12, MOST_REACHED = 100000, TABLE_SIZE = 1 << 18 };

/* An arrangement packs into 4 bits a cell. */
static uint32_t tile_at(uint64_t code, uint32_t cell)
{
    return (uint32_t)(code >> 4 * cell & 15);
}

static uint64_t swapped(uint64_t code, uint32_t a, uint32_t b)
{
    uint64_t difference = tile_at(code, a) ^ tile_at(code, b);
    return code ^ difference << 4 * a ^ difference << 4 * b;
}

struct set {
    uint64_t table[TABLE_SIZE]; /* Codes plus one. */
    uint64_t codes[TABLE_SIZE];
    size_t count;
};

static uint64_t *entry_for(struct set *set, uint64_t code)
{
    size_t i = random_mix(code) % TABLE_SIZE;
    while (set->table[i] != 0 && set->table[i] != code + 1)
        i = (i + 1) % TABLE_SIZE;
    return &set->table[i];
}

static void add(struct set *set, uint64_t code)
{
    uint64_t *entry = entry_for(set, code);
    if (*entry == 0)
        set->codes[set->count++] = code;
    *entry = code + 1;
}

/* Spreads from the goal by legal moves or by any swaps. Returns false if there are too many. */
static bool flood(struct set *set, const fifteen_board *goal, bool legal)
{
    while (set->count > 0)
        *entry_for(set, set->codes[--set->count]) = 0;
    uint32_t cells = goal->puzzle->cell_count;
    uint64_t first = 0;
    for (uint32_t cell = 0; cell < cells; cell++)
        first |= (uint64_t)goal->tiles[cell] << 4 * cell;
    add(set, first);
    for (size_t i = 0; i < set->count && set->count < MOST_REACHED; i++) {
        for (uint32_t a = 0; a < cells; a++) {
            if (!legal)
                add(set, swapped(set->codes[i], a, 0));
            for (uint32_t b = 0; legal && b < cells && tile_at(set->codes[i], a) == 0; b++)
                if (puzzle_has_edge(goal->puzzle, a, b))
                    add(set, swapped(set->codes[i], a, b));
        }
    }
    return set->count < MOST_REACHED;
}

struct trial {
    fifteen_context *context;
    struct random random;
    struct set all;
    struct set solvable;
    size_t graphs;
    size_t pairs;
};

static struct trial *trial_create(fifteen_context *context)
{
    struct trial *trial = calloc(1, sizeof *trial);
    trial->context = context;
    return trial;
}

/* A repair must be offered exactly when one exists, and send as many tiles home as any does. */
static void assert_repair(struct trial *trial, const fifteen_verdict *verdict,
                          const fifteen_board *goal, uint64_t code)
{
    uint32_t repair[2] = {0};
    bool offered = fifteen_verdict_repair(verdict, repair);
    int best = 0;
    int ours = 0;
    for (uint32_t a = 0; a < goal->puzzle->cell_count; a++) {
        for (uint32_t b = 0; b < goal->puzzle->cell_count; b++) {
            uint32_t x = tile_at(code, a);
            uint32_t y = tile_at(code, b);
            if (x == 0 || x >= y || !*entry_for(&trial->solvable, swapped(code, a, b)))
                continue;
            int merit = 1 + (goal->tiles[b] == x) + (goal->tiles[a] == y);
            best = merit > best ? merit : best;
            ours = x == repair[0] && y == repair[1] && merit > ours ? merit : ours;
        }
    }
    assert_int_equal(offered, best > 0);
    assert_int_equal(ours, best);
}

static void compare_pair(struct trial *trial, const fifteen_board *goal, uint64_t code)
{
    fifteen_board *board;
    assert_ok(board_create_empty(goal->puzzle, &board));
    for (uint32_t cell = 0; cell < goal->puzzle->cell_count; cell++)
        board->tiles[cell] = tile_at(code, cell);
    fifteen_verdict *verdict;
    assert_ok(fifteen_check(board, goal, &verdict));
    bool solvable = *entry_for(&trial->solvable, code) != 0;
    assert_int_equal(fifteen_verdict_solvable(verdict), solvable);
    const char *reason = fifteen_verdict_reason(verdict);
    assert_int_equal(reason[strlen(reason) - 1], '.');
    assert_null(strstr(reason, "cell 0"));
    if (!solvable)
        assert_repair(trial, verdict, goal, code);
    fifteen_verdict_free(verdict);
    fifteen_board_free(board);
    trial->pairs++;
}

static fifteen_board *empty_board_on(fifteen_context *context, const struct graph *graph)
{
    fifteen_puzzle *puzzle = puzzle_on(context, graph);
    fifteen_board *board;
    assert_ok(board_create_empty(puzzle, &board));
    fifteen_puzzle_free(puzzle);
    return board;
}

/* Every start, or an even spread of about `most`, against a random goal, for each number of blanks,
 * with and without colours. */
static void compare_starts(struct trial *trial, const struct graph *graph, size_t most)
{
    static const uint32_t colours[] = {0, 2, 4};
    fifteen_board *goal = empty_board_on(trial->context, graph);
    for (uint32_t blanks = 0; blanks <= graph->cells; blanks++) {
        for (size_t i = 0; i < COUNT(colours); i++) {
            deal_tiles(goal->tiles, graph->cells, blanks, colours[i], &trial->random);
            assert_true(flood(&trial->all, goal, false) && flood(&trial->solvable, goal, true));
            for (size_t j = 0; j < trial->all.count; j += 1 + (trial->all.count - 1) / most)
                compare_pair(trial, goal, trial->all.codes[j]);
        }
    }
    fifteen_board_free(goal);
    trial->graphs++;
}

/* A set of edges is a mask, in which the edge between a and b has this bit. */
static uint32_t edge_bit(uint32_t a, uint32_t b)
{
    return a < b ? 1U << (b * (b - 1) / 2 + a) : edge_bit(b, a);
}

static size_t list_edges(uint32_t mask, const uint32_t *names, uint32_t cells, struct edge *edges)
{
    size_t count = 0;
    for (uint32_t b = 0; b < cells; b++)
        for (uint32_t a = 0; a < b; a++)
            if (mask & edge_bit(a, b))
                edges[count++] = (struct edge){names[a], names[b]};
    return count;
}

/* Marks the graph under every renaming of its cells from `fixed` on. */
static void mark_copies(uint32_t mask, uint32_t *names, uint32_t fixed, uint32_t cells, bool *seen)
{
    if (fixed == cells) {
        struct edge edges[32];
        uint32_t copy = 0;
        for (size_t i = list_edges(mask, names, cells, edges); i-- > 0;)
            copy |= edge_bit(edges[i].a, edges[i].b);
        seen[copy] = true;
    }
    for (uint32_t i = fixed; i < cells; i++) {
        uint32_t held = names[i];
        names[i] = names[fixed];
        names[fixed] = held;
        mark_copies(mask, names, fixed + 1, cells, seen);
        names[fixed] = names[i];
        names[i] = held;
    }
}

static void every_small_graph_matches_brute_force(void **state)
{
    static const size_t graphs_up_to[] = {0, 1, 3, 7, 18, 52, 208, 1252};
    struct trial *trial = trial_create(*state);
    for (uint32_t cells = 1; cells <= (thorough_run() ? 7U : 5U); cells++) {
        uint32_t masks = 1U << cells * (cells - 1) / 2;
        bool *seen = calloc(masks, sizeof *seen);
        for (uint32_t mask = 0; mask < masks; mask++) {
            if (seen[mask])
                continue;
            uint32_t names[MOST_CELLS];
            struct edge edges[32];
            struct graph graph;
            deal_tiles(names, cells, 1, 0, &trial->random);
            mark_copies(mask, names, 0, cells, seen);
            size_t count = list_edges(mask, names, cells, edges);
            assert_true(graph_create(*state, cells, edges, count, &graph));
            compare_starts(trial, &graph, 720);
            graph_free(*state, &graph);
        }
        free(seen);
        assert_int_equal(trial->graphs, graphs_up_to[cells]);
    }
    print_message("%zu graphs, %zu pairs\n", trial->graphs, trial->pairs);
    free(trial);
}

static void theta0_matches_brute_force(void **state)
{
    static const struct edge edges[] = {{0, 1}, {1, 2}, {2, 3}, {3, 4},
                                        {4, 5}, {5, 0}, {6, 0}, {6, 3}};
    struct trial *trial = trial_create(*state);
    struct graph graph;
    assert_true(graph_create(*state, 7, edges, COUNT(edges), &graph));
    compare_starts(trial, &graph, SIZE_MAX);
    graph_free(*state, &graph);
    free(trial);
}

/* The starts are within two swaps of solvable ones, where the rule is most easily wrong. */
static void larger_sparse_graphs_match_brute_force(void **state)
{
    struct trial *trial = trial_create(*state);
    struct random *random = &trial->random;
    for (uint32_t round = 0; round < (thorough_run() ? 1000U : 40U); round++) {
        uint32_t cells = 8 + random_below(random, thorough_run() ? MOST_CELLS - 7 : 1);
        struct graph graph = family_graph(*state, round % FAMILY_DENSE, cells, random);
        fifteen_board *goal = empty_board_on(*state, &graph);
        uint32_t blanks = 1 + random_below(random, 5);
        deal_tiles(goal->tiles, cells, blanks, random_below(random, 3) * 3, random);
        bool complete = flood(&trial->solvable, goal, true);
        for (uint32_t i = 0; complete && i < 300; i++) {
            uint64_t code = trial->solvable.codes[i * trial->solvable.count / 300];
            for (uint32_t swaps = i % 3; swaps > 0; swaps--) {
                uint32_t cell = random_below(random, cells);
                code = swapped(code, cell, random_below(random, cells));
            }
            compare_pair(trial, goal, code);
        }
        trial->graphs += complete;
        fifteen_board_free(goal);
        graph_free(*state, &graph);
    }
    print_message("%zu graphs, %zu pairs\n", trial->graphs, trial->pairs);
    assert_true(trial->graphs >= 30);
    free(trial);
}

static void the_reason_names_the_obstacle(void **state)
{
    static const char *const dumbbell = "graph:6:3-1-2-3-4-5-6-4";
    static const char *const fork = "graph:7:1-2-3-4-5-6,5-7";
    const struct {
        const char *puzzle;
        uint32_t tiles[8];
        const char *words;
    } cases[] = {
        {"2x2x2",
         {2, 1, 3, 4, 5, 6, 7},
         "is an odd number of swaps from the goal. It is bipartite"},
        {"2x2x2", {2, 3, 1, 4, 5, 6, 7}, "is an even number of swaps from the goal"},
        {"cycle:6",
         {2, 1, 3, 4, 5},
         "tile 2 is followed by tile 1, but in the goal it is followed by tile 3"},
        {"cycle:6", {2, 3, 4, 5, 1}, "already in the goal's order round the cycle"},
        {"theta0", {2, 1, 3, 4, 5, 6}, "The goal's order is not one of them"},
        {"theta0", {2, 1, 3, 4, 5}, "With 2 blanks any two tiles can be made to change places"},
        {dumbbell, {5, 2, 3, 4, 1}, "Tile 1 on cell 5 cannot cross the cut vertex at cell 4"},
        {dumbbell,
         {4, 2, 3, 1},
         "between cells 3 and 4. Getting through and out of the way takes 3 blanks and there are "
         "2"},
        {dumbbell, {2, 1, 3, 4}, "no tile needs to cross"},
        {fork, {2, 1, 3, 4, 5}, "stuck in the corridor between cells 1 and 5 cannot pass"},
        {fork, {5, 2, 3, 4, 1}, "Tile 1 on cell 5 cannot get deep enough"},
        {"graph:4:1-2,3-4", {3, 2, 1}, "Tile 3 on cell 1 belongs on cell 3, which is in another"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        fifteen_puzzle *puzzle;
        fifteen_board *board;
        fifteen_verdict *verdict;
        assert_ok(fifteen_puzzle_create(*state, cases[i].puzzle, &puzzle));
        assert_ok(fifteen_board_create(puzzle, cases[i].tiles, puzzle->cell_count, &board));
        assert_ok(fifteen_check(board, NULL, &verdict));
        if (!strstr(fifteen_verdict_reason(verdict), cases[i].words))
            fail_msg("%s", fifteen_verdict_reason(verdict));
        fifteen_verdict_free(verdict);
        fifteen_board_free(board);
        fifteen_puzzle_free(puzzle);
    }
}

static void assert_case(const struct graph_problem *problem, bool expected)
{
    bool reachable;
    assert_ok(rule_decide(problem, &reachable));
    assert_int_equal(reachable, expected);
}

static void the_listed_cases_get_their_answers(void **state)
{
    assert_int_equal(for_each_graph_case(*state, assert_case), 399);
}

static void a_room_holds_its_region_less_the_blanks(void **state)
{
    struct random random = {2};
    for (uint32_t round = 0; round < 200; round++) {
        struct graph graph = family_graph(*state, round % FAMILY_DENSE, 40, &random);
        uint32_t tiles[40];
        deal_tiles(tiles, graph.cells, 2 + round % 7, 0, &random);
        struct decomposition parts;
        assert_true(
            decomposition_create(&(struct graph_problem){*state, &graph, tiles, tiles}, &parts));
        for (const struct puzzle_part *part = parts.list; part < parts.list + parts.count; part++) {
            if (part->kind != PART_ROOM)
                continue;
            const struct room *room = &parts.rooms.list[part->index];
            assert_int_equal(part->size + block_tree_component(&parts.tree, room->top)->blanks,
                             room->region_size);
        }
        decomposition_free(&parts);
        graph_free(*state, &graph);
    }
}

/* A deep search would overflow the stack here. */
static void huge_graphs_are_decided(void **state)
{
    static const enum family families[] = {FAMILY_SPIDER, FAMILY_CYCLE, FAMILY_THETA};
    struct random random = {3};
    for (size_t i = 0; i < COUNT(families); i++) {
        struct graph graph = family_graph(*state, families[i], 100000, &random);
        uint32_t *goal = calloc(graph.cells, sizeof *goal);
        uint32_t *tiles = calloc(graph.cells, sizeof *tiles);
        deal_tiles(goal, graph.cells, 2, 0, &random);
        deal_tiles(tiles, graph.cells, 2, 0, &random);
        assert_case(&(struct graph_problem){*state, &graph, tiles, goal},
                    families[i] == FAMILY_THETA);
        free(goal);
        free(tiles);
        graph_free(*state, &graph);
    }
}

static void any_failed_allocation_is_survived(void **state)
{
    (void)state;
    struct ration ration;
    fifteen_context *context = rationed_context(&ration);
    struct random random = {4};
    for (enum family family = 0; family < FAMILY_COUNT; family++) {
        struct graph graph = family_graph(context, family, 12, &random);
        fifteen_board *goal = empty_board_on(context, &graph);
        fifteen_board *board = empty_board_on(context, &graph);
        deal_tiles(goal->tiles, graph.cells, 1 + family % 2, 0, &random);
        deal_tiles(board->tiles, graph.cells, 1 + family % 2, 0, &random);
        long live = ration.live;
        fifteen_status status = FIFTEEN_NO_MEMORY;
        for (long allowed = 0; status == FIFTEEN_NO_MEMORY; allowed++) {
            fifteen_verdict *verdict;
            ration.until_failure = allowed;
            status = fifteen_check(board, goal, &verdict);
            fifteen_verdict_free(verdict);
            assert_int_equal(ration.live, live);
        }
        assert_ok(status);
        ration.until_failure = -1;
        fifteen_board_free(board);
        fifteen_board_free(goal);
        graph_free(context, &graph);
    }
    fifteen_context_free(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_listed_cases_get_their_answers),
        cmocka_unit_test(every_small_graph_matches_brute_force),
        cmocka_unit_test(theta0_matches_brute_force),
        cmocka_unit_test(larger_sparse_graphs_match_brute_force),
        cmocka_unit_test(the_reason_names_the_obstacle),
        cmocka_unit_test(a_room_holds_its_region_less_the_blanks),
        cmocka_unit_test(huge_graphs_are_decided),
        cmocka_unit_test(any_failed_allocation_is_survived),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
