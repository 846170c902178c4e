/* Games in progress. Each view that has one keeps it on a numbered table. */
#include "bridge/bridge.h"

enum { TABLES = 2, MOVES_AT_ONCE = 512 };

static fifteen_game *games[TABLES];

static void reply_state(const fifteen_game *game)
{
    const fifteen_game_state *state = fifteen_game_view(game);
    reply_board("board", state->board);
    reply_number("moves", (double)state->moves);
    reply_number("pushes", (double)state->pushes);
    reply_number("seconds", state->seconds);
    reply_bool("solved", state->solved);
    reply_bool("assisted", state->assisted);
    reply_bool("canUndo", state->can_undo);
    reply_bool("canRedo", state->can_redo);
    reply_number("toGo", (double)state->to_go);
    reply_bool("toGoIsShortest", state->to_go_is_shortest);
}

static const char *send_state(unsigned table, fifteen_status status)
{
    if (status == FIFTEEN_OK)
        reply_state(games[table]);
    return reply_send(status);
}

/* What stays the same throughout a game. */
static fifteen_status reply_setting(const fifteen_game_state *state)
{
    const fifteen_puzzle *puzzle = fifteen_board_puzzle(state->board);
    reply_board("start", state->start);
    reply_board("goal", state->goal);
    reply_number("level", state->level);
    fifteen_status status = bridge_admit(puzzle);
    return status == FIFTEEN_OK ? reply_puzzle("puzzle", puzzle) : status;
}

/* Puts a new game on the table. After a failure, the old one stays. */
static const char *send_new(unsigned table, fifteen_status status, fifteen_game *game)
{
    if (status == FIFTEEN_OK)
        status = reply_setting(fifteen_game_view(game));
    if (status != FIFTEEN_OK) {
        fifteen_game_free(game);
        return reply_send(status);
    }
    fifteen_game_free(games[table]);
    games[table] = game;
    return send_state(table, status);
}

CALL(game_deal, unsigned table, const char *puzzle, fifteen_level level, uint64_t seed)
{
    fifteen_board *goal;
    fifteen_game *game = NULL;
    fifteen_status status = goal_read(puzzle, &goal);
    if (status == FIFTEEN_OK)
        status = fifteen_game_deal(goal, level, seed, &game);
    fifteen_board_free(goal);
    return send_new(table, status, game);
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

CALL(game_open, unsigned table, const char *board, const char *goal, const char *moves)
{
    struct board_pair pair;
    fifteen_game *game = NULL;
    fifteen_status status = board_pair_read(&pair, "", board, goal);
    if (status == FIFTEEN_OK)
        status = fifteen_game_create(pair.board, pair.goal, &game);
    if (status == FIFTEEN_OK)
        status = play_all(game, moves);
    board_pair_free(&pair);
    return send_new(table, status, game);
}

CALL(game_load, unsigned table, const char *saved)
{
    fifteen_game *game;
    fifteen_status status = fifteen_game_load(bridge_context(), saved, &game);
    return send_new(table, status, game);
}

CALL(game_save, unsigned table)
{
    char *saved;
    reply_made_text("saved", fifteen_game_save(games[table], &saved), &saved);
    return reply_send(FIFTEEN_OK);
}

CALL(game_slide, unsigned table, unsigned axis, bool forward)
{
    return send_state(table, fifteen_game_slide(games[table], axis, forward));
}

CALL(game_push, unsigned table, uint32_t cell)
{
    return send_state(table, fifteen_game_push(games[table], cell));
}

CALL(game_move, unsigned table, uint32_t from, uint32_t to)
{
    return send_state(table, fifteen_game_move(games[table], from, to));
}

CALL(game_undo, unsigned table)
{
    fifteen_game_undo(games[table]);
    return send_state(table, FIFTEEN_OK);
}

CALL(game_redo, unsigned table)
{
    fifteen_game_redo(games[table]);
    return send_state(table, FIFTEEN_OK);
}

CALL(game_tick, unsigned table, double seconds)
{
    fifteen_game_tick(games[table], seconds);
    reply_number("seconds", fifteen_game_view(games[table])->seconds);
    return reply_send(FIFTEEN_OK);
}

CALL(game_moves, unsigned table)
{
    fifteen_moves *moves;
    fifteen_status status = fifteen_game_moves(games[table], &moves);
    if (status == FIFTEEN_OK)
        reply_moves("moves", moves, fifteen_game_view(games[table])->start);
    fifteen_moves_free(moves);
    return reply_send(status);
}

/* Quick only while the game has moves to go. Otherwise game_plan() must come first. */
CALL(game_hint, unsigned table)
{
    uint32_t from = 0;
    uint32_t to = 0;
    fifteen_status status = fifteen_game_hint(games[table], NULL, &from, &to);
    reply_number("from", from);
    reply_number("to", to);
    return send_state(table, status);
}

/* For the worker: hands back a saved game with a solution for hints to follow. */
CALL(game_plan, const char *saved)
{
    fifteen_game *game;
    fifteen_status status = fifteen_game_load(bridge_context(), saved, &game);
    if (status == FIFTEEN_OK) {
        fifteen_limits limits = bridge_limits(fifteen_game_view(game)->board);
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

static void reply_assessment(const fifteen_game *game)
{
    const fifteen_game_state *state = fifteen_game_view(game);
    reply_number("bestKnown", (double)state->best_known);
    reply_number("lowerBound", (double)state->lower_bound);
    reply_open("losses", '[');
    for (size_t i = 0; i < state->loss_count; i++) {
        const fifteen_loss *loss = fifteen_game_loss(game, i);
        reply_open(NULL, '{');
        reply_number("first", (double)loss->first);
        reply_number("length", (double)loss->length);
        reply_number("shorter", (double)loss->shorter);
        reply_close('}');
    }
    reply_close(']');
}

/* For the worker. */
CALL(game_assess, const char *saved)
{
    fifteen_game *game;
    fifteen_status status = fifteen_game_load(bridge_context(), saved, &game);
    if (status == FIFTEEN_OK) {
        fifteen_limits limits = bridge_limits(fifteen_game_view(game)->board);
        /* The search for losses uses all its time, and the player is waiting. */
        limits.seconds = 2;
        status = fifteen_game_assess(game, &limits);
    }
    if (status == FIFTEEN_OK)
        reply_assessment(game);
    fifteen_game_free(game);
    return reply_send(status);
}

/* Adds the game to the records if it counts, and gives the bests for its goal and level. */
CALL(game_record, unsigned table, const char *records)
{
    const char *kept = *records ? records : NULL;
    char *updated;
    fifteen_bests bests = {.struct_size = sizeof bests};
    fifteen_status status = fifteen_game_record(games[table], kept, &updated);
    if (status == FIFTEEN_OK)
        status = fifteen_game_bests(games[table], updated ? updated : kept, &bests);
    reply_text("updated", updated);
    reply_number("wins", (double)bests.wins);
    reply_number("moves", (double)bests.moves);
    reply_number("pushes", (double)bests.pushes);
    reply_number("seconds", bests.seconds);
    fifteen_text_free(bridge_context(), updated);
    return reply_send(status);
}
