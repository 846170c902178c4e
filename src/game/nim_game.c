/* A game of Nim that is being played: its turns, the computer's replies, and its saved form, which
 * docs/internals/saved-games.md describes. */
#include "base/context.h"
#include "base/memory.h"
#include "base/random.h"
#include "game/document.h"
#include "nim/position.h"

#include <fifteen/nim_game.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_HEAPS = 12, MAX_STONES = 255, MAX_COLUMNS = 8, MAX_TURNS = MAX_HEAPS * MAX_STONES };

struct nim_turn {
    uint8_t heap;
    uint8_t stones;
};

struct fifteen_nim_game {
    fifteen_nim_game_state state;
    fifteen_context *context;
    uint64_t seed;
    /* The arrays that `state` points to. */
    uint32_t start[MAX_HEAPS];
    uint32_t heaps[MAX_HEAPS];
    unsigned ones[MAX_COLUMNS];
    struct nim_turn turns[MAX_TURNS]; /* The first `state.turns` have been played. */
    uint32_t turn_count;
};

/* Whether the player to move can force a win, by Bouton's theorem. Misere play differs only once no
 * heap has more than one stone. */
static bool mover_wins(const fifteen_nim_game_state *state, const uint32_t *heaps)
{
    uint32_t sum = 0;
    bool has_large = false;
    for (size_t heap = 0; heap < state->heap_count; heap++) {
        sum ^= heaps[heap];
        has_large |= heaps[heap] > 1;
    }
    return (sum != 0) != (state->misere && !has_large);
}

static void count_columns(fifteen_nim_game *game)
{
    fifteen_nim_game_state *state = &game->state;
    state->nim_sum = 0;
    for (unsigned column = 0; column < MAX_COLUMNS; column++) {
        game->ones[column] = 0;
        for (size_t heap = 0; heap < state->heap_count; heap++) {
            game->ones[column] += state->heaps[heap] >> column & 1;
            if (state->start[heap] >> column)
                state->column_count = column + 1;
        }
        state->nim_sum |= game->ones[column] % 2 << column;
    }
}

static uint32_t stones_left(const fifteen_nim_game_state *state)
{
    uint32_t stones = 0;
    for (size_t heap = 0; heap < state->heap_count; heap++)
        stones += state->heaps[heap];
    return stones;
}

static bool is_computers_turn(const fifteen_nim_game_state *state, uint32_t turn)
{
    return state->opponent != FIFTEEN_OPPONENT_HUMAN && (turn + state->opponent_starts) % 2 == 1;
}

/* Sets the state to what it is after the first `turn` turns. */
static void nim_game_go_to_turn(fifteen_nim_game *game, uint32_t turn)
{
    fifteen_nim_game_state *state = &game->state;
    memcpy(game->heaps, game->start, sizeof game->heaps);
    state->last_heap = state->last_taken = 0;
    for (state->turns = 0; state->turns < turn; state->turns++) {
        state->last_heap = game->turns[state->turns].heap;
        state->last_taken = game->turns[state->turns].stones;
        game->heaps[state->last_heap] -= state->last_taken;
    }
    state->to_move = (turn + state->opponent_starts) % 2;
    state->winner = mover_wins(state, state->heaps) ? state->to_move : 1 - state->to_move;
    state->over = stones_left(state) == 0;
    state->computer_to_move = is_computers_turn(state, turn) && !state->over;
    state->can_undo = turn > (uint32_t)is_computers_turn(state, 0);
    state->can_redo = turn < game->turn_count;
    count_columns(game);
}

static void deal_heaps(fifteen_nim_game *game)
{
    fifteen_nim_game_state *state = &game->state;
    struct random random = {game->seed};
    state->heap_count = 3 + random_below(&random, 2);
    do
        for (size_t heap = 0; heap < state->heap_count; heap++)
            game->start[heap] = 2 + random_below(&random, 8);
    while (!mover_wins(state, state->start));
}

static fifteen_status read_heaps(fifteen_nim_game *game, const char *text)
{
    fifteen_nim_game_state *state = &game->state;
    fifteen_nim_position *position;
    fifteen_status status = fifteen_nim_position_parse(game->context, text, &position);
    if (status != FIFTEEN_OK)
        return status;
    unsigned long largest = 0;
    char *next = position->text;
    for (; state->heap_count < MAX_HEAPS && *next; state->heap_count++) {
        unsigned long stones = strtoul(next, &next, 10);
        largest = stones > largest ? stones : largest;
        game->start[state->heap_count] = (uint32_t)stones;
    }
    if (*next || largest > MAX_STONES)
        status = FAIL(game->context, FIFTEEN_UNSUPPORTED,
                      "a game may have up to %d heaps of up to %d stones", MAX_HEAPS, MAX_STONES);
    else if (largest == 0)
        status = FAIL(game->context, FIFTEEN_BAD_INPUT, "a game needs at least one stone");
    fifteen_nim_position_free(position);
    return status;
}

fifteen_status fifteen_nim_game_create(fifteen_context *context,
                                       const fifteen_nim_game_options *options,
                                       fifteen_nim_game **game)
{
    fifteen_nim_game_options chosen;
    *game = NULL;
    fifteen_status status = options_copy(context, &chosen, sizeof chosen, options);
    if (status != FIFTEEN_OK)
        return status;
    if ((unsigned)chosen.opponent > FIFTEEN_OPPONENT_HUMAN)
        return FAIL(context, FIFTEEN_BAD_INPUT, "the opponent must be perfect, fallible or human");
    fifteen_nim_game *made = memory_allocate(context, 1, sizeof *made);
    if (!made)
        return FAIL_NO_MEMORY(context);
    made->context = context;
    made->seed = chosen.seed;
    made->state = (fifteen_nim_game_state){.start = made->start,
                                           .heaps = made->heaps,
                                           .ones = made->ones,
                                           .misere = chosen.misere,
                                           .opponent = chosen.opponent,
                                           .opponent_starts = chosen.opponent_starts};
    status = chosen.heaps ? read_heaps(made, chosen.heaps) : FIFTEEN_OK;
    if (status != FIFTEEN_OK) {
        fifteen_nim_game_free(made);
        return status;
    }
    if (!chosen.heaps)
        deal_heaps(made);
    nim_game_go_to_turn(made, 0);
    *game = made;
    return FIFTEEN_OK;
}

void fifteen_nim_game_free(fifteen_nim_game *game)
{
    if (game)
        memory_free(game->context, game);
}

const fifteen_nim_game_state *fifteen_nim_game_view(const fifteen_nim_game *game)
{
    return &game->state;
}

/* Takes stones for whichever player is to move, if the heap has them. */
static fifteen_status nim_game_play(fifteen_nim_game *game, uint32_t heap, uint32_t stones)
{
    const fifteen_nim_game_state *state = &game->state;
    if (heap >= state->heap_count)
        return FAIL(game->context, FIFTEEN_BAD_INPUT, "there is no such heap");
    if (stones == 0 || stones > state->heaps[heap])
        return FAIL(game->context, FIFTEEN_BAD_INPUT, "cannot take %u from heap %u, which has %u",
                    stones, heap + 1, state->heaps[heap]);
    game->turns[state->turns] = (struct nim_turn){(uint8_t)heap, (uint8_t)stones};
    game->turn_count = state->turns + 1;
    nim_game_go_to_turn(game, game->turn_count);
    return FIFTEEN_OK;
}

fifteen_status fifteen_nim_game_take(fifteen_nim_game *game, uint32_t heap, uint32_t stones)
{
    return game->state.computer_to_move
               ? FAIL(game->context, FIFTEEN_BAD_INPUT, "it is the computer's turn")
               : nim_game_play(game, heap, stones);
}

fifteen_status fifteen_nim_game_hint(const fifteen_nim_game *game, uint32_t *heap, uint32_t *stones)
{
    const fifteen_nim_game_state *state = &game->state;
    uint32_t heaps[MAX_HEAPS];
    for (*heap = 0; *heap < state->heap_count; ++*heap) {
        memcpy(heaps, state->heaps, sizeof heaps);
        for (*stones = 1; heaps[*heap]-- > 0; ++*stones)
            if (!mover_wins(state, heaps))
                return FIFTEEN_OK;
    }
    return FIFTEEN_END;
}

fifteen_status fifteen_nim_game_reply(fifteen_nim_game *game)
{
    const fifteen_nim_game_state *state = &game->state;
    if (!state->computer_to_move)
        return FAIL(game->context, FIFTEEN_BAD_INPUT, "it is not the computer's turn");
    struct random random = {random_mix(game->seed) + state->turns};
    bool slips = state->opponent == FIFTEEN_OPPONENT_FALLIBLE && random_below(&random, 3) == 0;
    uint32_t heap;
    uint32_t stones;
    if (!slips && fifteen_nim_game_hint(game, &heap, &stones) == FIFTEEN_OK)
        return nim_game_play(game, heap, stones);

    stones = 1 + random_below(&random, stones_left(state));
    for (heap = 0; stones > state->heaps[heap]; heap++)
        stones -= state->heaps[heap];
    /* With no winning move, taking little leaves the most room for a mistake. */
    return nim_game_play(game, heap, slips ? stones : 1);
}

bool fifteen_nim_game_undo(fifteen_nim_game *game)
{
    if (!game->state.can_undo)
        return false;
    uint32_t turn = game->state.turns - 1;
    nim_game_go_to_turn(game, turn - is_computers_turn(&game->state, turn));
    return true;
}

bool fifteen_nim_game_redo(fifteen_nim_game *game)
{
    if (!game->state.can_redo)
        return false;
    uint32_t turn = game->state.turns + 1;
    nim_game_go_to_turn(game,
                        turn + (turn < game->turn_count && is_computers_turn(&game->state, turn)));
    return true;
}

fifteen_status fifteen_nim_game_save(const fifteen_nim_game *game, char **saved)
{
    const fifteen_nim_game_state *state = &game->state;
    struct text text = {.context = game->context};
    document_begin(&text, "nim game");
    text_printf(&text, "options %d %d %d %" PRIu64 "\nplayed %u\nheaps", state->misere,
                (int)state->opponent, state->opponent_starts, game->seed, state->turns);
    for (size_t heap = 0; heap < state->heap_count; heap++)
        text_printf(&text, " %u", state->start[heap]);
    text_printf(&text, "\nturns");
    for (uint32_t turn = 0; turn < game->turn_count; turn++)
        text_printf(&text, " %d-%d", game->turns[turn].heap + 1, game->turns[turn].stones);
    text_append_char(&text, '\n');
    return document_finish(&text, saved);
}

static fifteen_status read_game(struct document *document, fifteen_nim_game **game)
{
    fifteen_nim_game_options options = {.struct_size = sizeof options};
    document_seek(document, "options");
    options.misere = document_number(document, 1);
    options.opponent = (fifteen_opponent)document_number(document, FIFTEEN_OPPONENT_HUMAN);
    options.opponent_starts = document_number(document, 1);
    options.seed = document_number(document, UINT64_MAX);
    document_seek(document, "heaps");
    char *heaps = document_rest(document);
    options.heaps = heaps;
    fifteen_status status = heaps ? fifteen_nim_game_create(document->context, &options, game)
                                  : FAIL_NO_MEMORY(document->context);
    memory_free(document->context, heaps);

    for (document_seek(document, "turns"); status == FIFTEEN_OK && document_has_more(document);) {
        uint32_t heap = (uint32_t)document_number(document, MAX_HEAPS) - 1;
        status = nim_game_play(*game, heap, (uint32_t)document_number(document, MAX_STONES));
    }
    document_seek(document, "played");
    if (status == FIFTEEN_OK)
        nim_game_go_to_turn(*game, (uint32_t)document_number(document, (*game)->turn_count));
    document->damaged |= status != FIFTEEN_OK;
    return status == FIFTEEN_NO_MEMORY ? status : document_status(document);
}

fifteen_status fifteen_nim_game_load(fifteen_context *context, const char *text,
                                     fifteen_nim_game **game)
{
    *game = NULL;
    struct document document;
    fifteen_status status = document_open(&document, context, "nim game", text);
    if (status == FIFTEEN_OK)
        status = read_game(&document, game);
    if (status != FIFTEEN_OK) {
        fifteen_nim_game_free(*game);
        *game = NULL;
    }
    return status;
}
