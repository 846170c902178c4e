#include "model/graph_problem.h"

#include "model/board.h"

fifteen_status graph_problem_of(const fifteen_board *board, const fifteen_board *goal,
                                struct graph_problem *problem)
{
    *problem = (struct graph_problem){
        .context = board_context(board), .tiles = board->tiles, .goal = goal->tiles};
    return puzzle_graph(board->puzzle, &problem->graph);
}
