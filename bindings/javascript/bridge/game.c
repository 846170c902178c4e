/* Sliding-puzzle games in progress. The Play and Learn views each keep one, in a numbered slot. */
#include "bridge.h"

enum { SLOTS = 2, MOVES_AT_ONCE = 512 };

static fifteen_game *games[SLOTS];

static void reply_state(const fifteen_game *game)
{
    const fifteen_game_state *state = fifteen_game_view(game);
    reply_board("board", state->board);
    reply_number("moves", (int64_t)state->moves);
    reply_number("pushes", (int64_t)state->pushes);
    fifteen_record_real(reply(), "seconds", state->seconds);
    fifteen_record_bool(reply(), "solved", state->solved);
    fifteen_record_bool(reply(), "assisted", state->assisted);
    fifteen_record_bool(reply(), "canUndo", state->can_undo);
    fifteen_record_bool(reply(), "canRedo", state->can_redo);
    reply_number("toGo", (int64_t)state->to_go);
    fifteen_record_bool(reply(), "toGoIsShortest", state->to_go_is_shortest);
}

static const char *send_state(unsigned slot, fifteen_status status)
{
    if (status == FIFTEEN_OK)
        reply_state(games[slot]);
    return reply_send(status);
}

/* Writes what stays the same throughout a game. */
static fifteen_status reply_setting(const fifteen_game_state *state)
{
    const fifteen_puzzle *puzzle = fifteen_board_puzzle(state->board);
    reply_board("start", state->start);
    reply_board("goal", state->goal);
    reply_number("level", state->level);
    fifteen_status status = bridge_admit(puzzle);
    return status == FIFTEEN_OK ? reply_puzzle("puzzle", puzzle) : status;
}

/* Puts a new game in the slot. After a failure, the old one stays. */
static const char *send_new(unsigned slot, fifteen_status status, fifteen_game *game)
{
    if (status == FIFTEEN_OK)
        status = reply_setting(fifteen_game_view(game));
    if (status != FIFTEEN_OK) {
        fifteen_game_free(game);
        return reply_send(status);
    }
    fifteen_game_free(games[slot]);
    games[slot] = game;
    return send_state(slot, status);
}

CALL(game_deal, unsigned slot, const char *goal, fifteen_level level, uint64_t seed)
{
    struct board_pair pair;
    fifteen_game *game = NULL;
    fifteen_status status = board_pair_read(&pair, "", goal, goal);
    if (status == FIFTEEN_OK)
        status = fifteen_game_deal(pair.goal, level, seed, &game);
    board_pair_free(&pair);
    return send_new(slot, status, game);
}

/* Plays each move as a turn of its own. */
static fifteen_status play_all(fifteen_game *game, const char *text)
{
    const fifteen_board *board = fifteen_game_view(game)->board;
    fifteen_moves *moves;
    fifteen_status status = moves_read(board, text, &moves);
    uint64_t length = status == FIFTEEN_OK ? fifteen_moves_length(moves, FIFTEEN_METRIC_STM) : 0;
    for (uint64_t first = 0; status == FIFTEEN_OK && first < length; first += MOVES_AT_ONCE) {
        uint32_t cells[2 * MOVES_AT_ONCE];
        uint64_t count = length - first < MOVES_AT_ONCE ? length - first : MOVES_AT_ONCE;
        status = fifteen_moves_cells(moves, board, first, count, cells);
        for (size_t i = 0; status == FIFTEEN_OK && i < count; i++)
            status = fifteen_game_move(game, cells[2 * i], cells[2 * i + 1]);
    }
    fifteen_moves_free(moves);
    return status;
}

CALL(game_open, unsigned slot, const char *board, const char *goal, const char *moves)
{
    struct board_pair pair;
    fifteen_game *game = NULL;
    fifteen_status status = board_pair_read(&pair, "", board, goal);
    if (status == FIFTEEN_OK)
        status = fifteen_game_create(pair.board, pair.goal, &game);
    if (status == FIFTEEN_OK)
        status = play_all(game, moves);
    board_pair_free(&pair);
    return send_new(slot, status, game);
}

CALL(game_load, unsigned slot, const char *saved)
{
    fifteen_game *game;
    fifteen_status status = fifteen_game_load(bridge_context(), saved, &game);
    return send_new(slot, status, game);
}

/* Gives the state of a saved game, and leaves those in progress as they are. */
CALL(game_read, const char *saved)
{
    fifteen_game *game;
    fifteen_status status = fifteen_game_load(bridge_context(), saved, &game);
    if (status == FIFTEEN_OK)
        status = reply_setting(fifteen_game_view(game));
    if (status == FIFTEEN_OK)
        reply_state(game);
    fifteen_game_free(game);
    return reply_send(status);
}

CALL(game_save, unsigned slot)
{
    char *saved;
    reply_made_text("saved", fifteen_game_save(games[slot], &saved), &saved);
    return reply_send(FIFTEEN_OK);
}

CALL(game_slide, unsigned slot, unsigned axis, bool forward)
{
    return send_state(slot, fifteen_game_slide(games[slot], axis, forward));
}

CALL(game_push, unsigned slot, uint32_t cell)
{
    return send_state(slot, fifteen_game_push(games[slot], cell));
}

CALL(game_move, unsigned slot, uint32_t from, uint32_t to)
{
    return send_state(slot, fifteen_game_move(games[slot], from, to));
}

CALL(game_undo, unsigned slot)
{
    fifteen_game_undo(games[slot]);
    return send_state(slot, FIFTEEN_OK);
}

CALL(game_redo, unsigned slot)
{
    fifteen_game_redo(games[slot]);
    return send_state(slot, FIFTEEN_OK);
}

CALL(game_tick, unsigned slot, double seconds)
{
    fifteen_game_tick(games[slot], seconds);
    fifteen_record_real(reply(), "seconds", fifteen_game_view(games[slot])->seconds);
    return reply_send(FIFTEEN_OK);
}

CALL(game_moves, unsigned slot)
{
    fifteen_moves *moves;
    fifteen_status status = fifteen_game_moves(games[slot], &moves);
    const fifteen_board *start = fifteen_game_view(games[slot])->start;
    if (status == FIFTEEN_OK)
        fifteen_record_moves(reply(), moves, start, fifteen_board_notation(start),
                             FIFTEEN_METRIC_STM);
    fifteen_moves_free(moves);
    return reply_send(status);
}

/* This would search, on the page's own thread, if the game held no solution to follow. So unless
 * `toGo` is above 0, the page calls game_plan() first. */
CALL(game_hint, unsigned slot)
{
    uint32_t from = 0;
    uint32_t to = 0;
    fifteen_status status = fifteen_game_hint(games[slot], NULL, &from, &to);
    reply_number("from", from);
    reply_number("to", to);
    return send_state(slot, status);
}

/* For the worker: hands back a saved game with a solution for hints to follow. */
CALL(game_plan, const char *saved)
{
    fifteen_game *game;
    fifteen_status status = fifteen_game_load(bridge_context(), saved, &game);
    if (status == FIFTEEN_OK) {
        fifteen_limits limits = bridge_limits();
        uint32_t from;
        uint32_t to;
        status = fifteen_game_hint(game, &limits, &from, &to);
    }
    char *planned;
    if (status == FIFTEEN_OK)
        reply_made_text("saved", fifteen_game_save(game, &planned), &planned);
    fifteen_game_free(game);
    return reply_send(status);
}

/* Gives the bests for the game's goal and level. Empty `records` are none. */
CALL(game_bests, unsigned slot, const char *records)
{
    fifteen_bests bests = {.struct_size = sizeof bests};
    fifteen_status status = fifteen_game_bests(games[slot], *records ? records : NULL, &bests);
    reply_number("wins", (int64_t)bests.wins);
    reply_number("moves", (int64_t)bests.moves);
    reply_number("pushes", (int64_t)bests.pushes);
    fifteen_record_real(reply(), "seconds", bests.seconds);
    return reply_send(status);
}

static const char *send_records(fifteen_status status, char *records)
{
    fifteen_record_string(reply(), "records", records);
    fifteen_text_free(bridge_context(), records);
    return reply_send(status);
}

/* Gives the records with the game added, or null if it does not count. */
CALL(game_record, unsigned slot, const char *records)
{
    char *updated;
    fifteen_status status = fifteen_game_record(games[slot], *records ? records : NULL, &updated);
    return send_records(status, updated);
}

CALL(records_merge, const char *first, const char *second)
{
    char *merged;
    fifteen_status status = fifteen_game_merge_records(bridge_context(), *first ? first : NULL,
                                                       *second ? second : NULL, &merged);
    return send_records(status, merged);
}
