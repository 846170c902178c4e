/* The searches that review the moves of a saved game. The page makes them in a worker. */
#include "bridge.h"

static void reply_assessment(const fifteen_game *game)
{
    const fifteen_game_state *state = fifteen_game_view(game);
    reply_number("bestKnown", (int64_t)state->best_known);
    fifteen_record_open_list(reply(), "losses");
    for (size_t i = 0; i < state->loss_count; i++) {
        const fifteen_loss *loss = fifteen_game_loss(game, i);
        fifteen_record_open_object(reply(), NULL);
        reply_number("first", (int64_t)loss->first);
        reply_number("length", (int64_t)loss->length);
        reply_number("shorter", (int64_t)loss->shorter);
        fifteen_record_close(reply());
    }
    fifteen_record_close(reply());
}

/* Compares a game with the best solution that can be found. */
CALL(game_assess, const char *saved)
{
    fifteen_game *game;
    fifteen_status status = fifteen_game_load(bridge_context(), saved, &game);
    if (status == FIFTEEN_OK) {
        fifteen_limits limits = bridge_limits();
        status = fifteen_game_assess(game, &limits);
    }
    if (status == FIFTEEN_OK)
        reply_assessment(game);
    fifteen_game_free(game);
    return reply_send(status);
}

/* `board` is the one that the move was played on, after `first` single-tile moves. */
static void reply_mistake(const fifteen_rated_move *played, const fifteen_board *board,
                          size_t index, uint64_t first)
{
    fifteen_notation notation = fifteen_board_notation(board);
    char *text;
    fifteen_record_open_object(reply(), NULL);
    reply_number("number", (int64_t)index + 1);
    reply_number("first", (int64_t)first);
    reply_made_text("played", fifteen_moves_format(played->move, board, notation, &text), &text);
    if (played->better)
        reply_made_text("better", fifteen_moves_format(played->better, board, notation, &text),
                        &text);
    fifteen_record_close(reply());
}

static fifteen_status reply_mistakes(const fifteen_analysis *analysis, const fifteen_board *start)
{
    fifteen_board *board;
    fifteen_status status = fifteen_board_copy(start, &board);
    const fifteen_rated_move *played;
    uint64_t first = 0;
    int64_t undecided = 0;
    fifteen_record_open_list(reply(), "mistakes");
    for (size_t i = 0; status == FIFTEEN_OK && (played = fifteen_analysis_played(analysis, i));
         i++) {
        if (played->rating == FIFTEEN_RATING_MISTAKE)
            reply_mistake(played, board, i, first);
        undecided += played->rating == FIFTEEN_RATING_UNDECIDED;
        uint64_t length = fifteen_moves_length(played->move, FIFTEEN_METRIC_STM);
        status = fifteen_board_play(board, played->move, 0, length);
        first += length;
    }
    fifteen_record_close(reply());
    reply_number("undecided", undecided);
    const fifteen_bounds *distance = fifteen_analysis_distance(analysis);
    if (distance->lower == distance->upper)
        reply_number("distance", (int64_t)distance->lower);
    fifteen_board_free(board);
    return status;
}

/* Finds the moves of a game that do not bring the goal nearer, in the option `metric`. */
CALL(game_mistakes, const char *saved)
{
    fifteen_analysis_options options = {.struct_size = sizeof options,
                                        .scope = FIFTEEN_SCOPE_DISTANCE,
                                        .metric = option_integer("metric", FIFTEEN_METRIC_STM)};
    fifteen_limits limits = bridge_limits();
    fifteen_game *game;
    fifteen_moves *moves = NULL;
    fifteen_analysis *analysis = NULL;
    fifteen_status status = fifteen_game_load(bridge_context(), saved, &game);
    if (status == FIFTEEN_OK)
        status = fifteen_game_moves(game, &moves);
    if (status == FIFTEEN_OK) {
        const fifteen_game_state *state = fifteen_game_view(game);
        status =
            fifteen_analyse_moves(state->start, state->goal, moves, &options, &limits, &analysis);
        if (analysis)
            status = reply_mistakes(analysis, state->start);
    }
    fifteen_analysis_free(analysis);
    fifteen_moves_free(moves);
    fifteen_game_free(game);
    return reply_send(status);
}
