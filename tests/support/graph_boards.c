#include "support/graph_boards.h"

#include "model/board.h"
#include "model/moves.h"

#include <string.h>

static struct pair pair_of(fifteen_puzzle *puzzle, const uint32_t *tiles, const uint32_t *goal)
{
    struct pair pair;
    assert_ok(board_create_empty(puzzle, &pair.board));
    assert_ok(board_create_empty(puzzle, &pair.goal));
    memcpy(pair.board->tiles, tiles, puzzle->cell_count * sizeof *tiles);
    memcpy(pair.goal->tiles, goal, puzzle->cell_count * sizeof *goal);
    fifteen_puzzle_free(puzzle);
    return pair;
}

fifteen_puzzle *puzzle_on(fifteen_context *context, const struct graph *graph)
{
    struct edge *edges = test_calloc(graph->first[graph->cells] + 1, sizeof *edges);
    for (uint32_t cell = 0; cell < graph->cells; cell++)
        for (uint32_t i = graph->first[cell]; i < graph->first[cell + 1]; i++)
            edges[i] = (struct edge){cell, graph->neighbours[i]};
    fifteen_puzzle *puzzle;
    assert_ok(puzzle_create_graph(context, "test", &(struct sides){1, {graph->cells}}, edges,
                                  graph->first[graph->cells], &puzzle));
    test_free(edges);
    return puzzle;
}

struct pair pair_on(fifteen_context *context, const struct graph *graph, const uint32_t *tiles,
                    const uint32_t *goal)
{
    return pair_of(puzzle_on(context, graph), tiles, goal);
}

struct pair pair_dealt(fifteen_context *context, enum family family, uint32_t cells,
                       uint32_t blanks, uint32_t colours, struct random *random)
{
    uint32_t tiles[MAX_PAIR_CELLS];
    uint32_t goal[MAX_PAIR_CELLS];
    struct graph graph = family_graph(context, family, cells, random);
    deal_tiles(goal, graph.cells, blanks < graph.cells ? blanks : graph.cells, colours, random);
    deal_reachable(context, &graph, goal, tiles, random);
    struct pair pair = pair_on(context, &graph, tiles, goal);
    graph_free(context, &graph);
    return pair;
}

struct pair pair_walked(fifteen_context *context, const char *puzzle_name, uint32_t blanks,
                        uint32_t alike, unsigned slides, struct random *random)
{
    fifteen_puzzle *puzzle;
    const struct graph *graph;
    assert_ok(fifteen_puzzle_create(context, puzzle_name, &puzzle));
    assert_ok(puzzle_graph(puzzle, &graph));
    uint32_t tiles[MAX_PAIR_CELLS] = {0};
    uint32_t goal[MAX_PAIR_CELLS] = {0};
    for (uint32_t cell = 0; cell + blanks < graph->cells; cell++)
        tiles[cell] = goal[cell] = 1 + cell / alike;
    while (slides > 0) {
        uint32_t from = random_below(random, graph->cells);
        uint32_t to =
            graph_neighbours(graph, from)[random_below(random, graph_degree(graph, from))];
        if (tiles[from] != 0 && tiles[to] == 0) {
            slide_play((struct slide){from, to}, tiles);
            slides--;
        }
    }
    return pair_of(puzzle, tiles, goal);
}

void pair_free(struct pair pair)
{
    fifteen_board_free(pair.board);
    fifteen_board_free(pair.goal);
}

static void replay(struct pair pair, const fifteen_moves *moves)
{
    const fifteen_puzzle *puzzle = pair.board->puzzle;
    uint32_t tiles[MAX_PAIR_CELLS];
    memcpy(tiles, pair.board->tiles, puzzle->cell_count * sizeof *tiles);
    for (size_t i = 0; i < moves->length; i++) {
        struct slide slide = moves->slides[i];
        assert_true(puzzle_has_edge(puzzle, slide.from, slide.to));
        assert_true(tiles[slide.from] != 0 && tiles[slide.to] == 0);
        tiles[slide.to] = tiles[slide.from];
        tiles[slide.from] = 0;
    }
    assert_memory_equal(tiles, pair.goal->tiles, puzzle->cell_count * sizeof *tiles);
}

fifteen_status pair_solve(struct pair pair, fifteen_solve_options options, fifteen_limits limits,
                          fifteen_solution **solution)
{
    options.struct_size = sizeof options;
    limits.struct_size = sizeof limits;
    fifteen_status status = fifteen_solve(pair.board, pair.goal, &options, &limits, solution);
    for (size_t i = 0; *solution && i < fifteen_solution_count(*solution); i++) {
        const fifteen_moves *moves = fifteen_solution_moves(*solution, i);
        if (moves->steps)
            assert_solves(pair.board, pair.goal, moves);
        else
            replay(pair, moves);
        assert_true(fifteen_solution_lower_bound(*solution) <= moves->length);
    }
    return status;
}
