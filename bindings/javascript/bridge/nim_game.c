/* The game of Nim in progress. Every call gives the whole state, and the text that saves it. */
#include "bridge.h"

static fifteen_nim_game *in_progress;

static void reply_position(const fifteen_nim_game *game)
{
    const fifteen_nim_game_state *state = fifteen_nim_game_view(game);
    reply_numbers("start", state->start, state->heap_count);
    reply_numbers("heaps", state->heaps, state->heap_count);
    reply_number("nimSum", state->nim_sum);
    fifteen_record_open_list(reply(), "ones");
    for (unsigned column = 0; column < state->column_count; column++)
        reply_number(NULL, state->ones[column]);
    fifteen_record_close(reply());
    uint32_t hint[2];
    bool has_hint = fifteen_nim_game_hint(game, &hint[0], &hint[1]) == FIFTEEN_OK;
    reply_numbers("hint", hint, has_hint ? 2 : 0);
}

static void reply_state(const fifteen_nim_game *game)
{
    const fifteen_nim_game_state *state = fifteen_nim_game_view(game);
    reply_position(game);
    fifteen_record_bool(reply(), "misere", state->misere);
    reply_number("opponent", state->opponent);
    fifteen_record_bool(reply(), "opponentStarts", state->opponent_starts);
    reply_number("toMove", state->to_move);
    reply_number("winner", state->winner);
    fifteen_record_bool(reply(), "over", state->over);
    fifteen_record_bool(reply(), "computerToMove", state->computer_to_move);
    fifteen_record_bool(reply(), "canUndo", state->can_undo);
    fifteen_record_bool(reply(), "canRedo", state->can_redo);
    reply_number("lastHeap", state->last_heap);
    reply_number("lastTaken", state->last_taken);
    char *saved;
    reply_made_text("saved", fifteen_nim_game_save(game, &saved), &saved);
}

static const char *send_state(fifteen_status status)
{
    if (status == FIFTEEN_OK)
        reply_state(in_progress);
    return reply_send(status);
}

static const char *send_new(fifteen_status status, fifteen_nim_game *made)
{
    if (status == FIFTEEN_OK) {
        fifteen_nim_game_free(in_progress);
        in_progress = made;
    }
    return send_state(bridge_refuse_overflow(status));
}

/* If `heaps` is empty, random ones are dealt. */
CALL(nim_new, const char *heaps, bool misere, fifteen_opponent opponent, bool opponent_starts,
     uint64_t seed)
{
    fifteen_nim_game_options options = {.struct_size = sizeof options,
                                        .heaps = *heaps ? heaps : NULL,
                                        .misere = misere,
                                        .opponent = opponent,
                                        .opponent_starts = opponent_starts,
                                        .seed = seed};
    fifteen_nim_game *made;
    fifteen_status status = fifteen_nim_game_create(bridge_context(), &options, &made);
    return send_new(status, made);
}

CALL(nim_load, const char *saved)
{
    fifteen_nim_game *made;
    fifteen_status status = fifteen_nim_game_load(bridge_context(), saved, &made);
    return send_new(status, made);
}

/* Gives the state of a saved game, and leaves the one in progress as it is. */
CALL(nim_read, const char *saved)
{
    fifteen_nim_game *read;
    fifteen_status status = fifteen_nim_game_load(bridge_context(), saved, &read);
    if (status == FIFTEEN_OK)
        reply_state(read);
    fifteen_nim_game_free(read);
    return reply_send(bridge_refuse_overflow(status));
}

CALL(nim_take, uint32_t heap, uint32_t stones)
{
    return send_state(fifteen_nim_game_take(in_progress, heap, stones));
}

CALL(nim_reply, void)
{
    return send_state(fifteen_nim_game_reply(in_progress));
}

CALL(nim_undo, void)
{
    fifteen_nim_game_undo(in_progress);
    return send_state(FIFTEEN_OK);
}

CALL(nim_redo, void)
{
    fifteen_nim_game_redo(in_progress);
    return send_state(FIFTEEN_OK);
}
