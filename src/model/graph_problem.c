#include "model/graph_problem.h"

#include "model/board.h"

fifteen_status layout_of(const fifteen_board *board, const fifteen_board *goal,
                         struct layout *layout)
{
    *layout = (struct layout){
        .context = board_context(board), .tiles = board->tiles, .goal = goal->tiles};
    return puzzle_graph(board->puzzle, &layout->graph);
}
