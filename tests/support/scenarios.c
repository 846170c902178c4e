#include "support/scenarios.h"

void play_each(play_function play, unsigned threads, const char *const *texts)
{
    for (; *texts; texts++)
        assert_survives_shortages((struct scenario){play, *texts, threads});
}

void observe_and_free(fifteen_context *context, char *text)
{
    observe(text);
    fifteen_text_free(context, text);
}

void observe_board(const fifteen_board *board)
{
    for (size_t cell = 0; cell < fifteen_puzzle_cells(fifteen_board_puzzle(board)); cell++)
        observe_number(fifteen_board_tiles(board)[cell]);
}

void observe_moves(const fifteen_moves *moves)
{
    observe_number(moves ? fifteen_moves_length(moves, FIFTEEN_METRIC_STM) : 0);
}

struct pair read_pair(fifteen_context *context, const char *text)
{
    struct pair pair;
    assert_ok(fifteen_board_parse(context, text, NULL, &pair.board, &pair.goal));
    return pair;
}

void free_pair(struct pair pair)
{
    fifteen_board_free(pair.board);
    fifteen_board_free(pair.goal);
}
