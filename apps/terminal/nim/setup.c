/* Nim's dialogs: a new game, and help. */
#include "nim/match.h"

#include "dialog.h"
#include "environment.h"
#include "play.h"

const char *const opponent_names[] = {"perfect", "fallible", "human", NULL};

enum { FIELD_HEAPS, FIELD_RULES, FIELD_OPPONENT, FIELD_FIRST, FIELD_COUNT };

fifteen_nim_game_options setup_options(const fifteen_nim_game_state *state, const char *heaps)
{
    return (fifteen_nim_game_options){
        .struct_size = sizeof(fifteen_nim_game_options),
        .heaps = heaps,
        .misere = state->misere,
        .opponent = state->opponent,
        .opponent_starts = state->opponent_starts,
        .seed = random_seed(),
    };
}

void setup_new_game(struct match *match)
{
    static const char *const rules[] = {"normal: take the last stone",
                                        "misère: avoid the last stone", NULL};
    static const char *const starters[] = {"you", "your opponent", NULL};
    const fifteen_nim_game_state *state = match->state;
    fifteen_context *context = match->session.app->context;
    char same[64] = "";
    for (size_t heap = 0, length = 0; heap < state->heap_count && length < sizeof same; heap++)
        length += (size_t)snprintf(same + length, sizeof same - length, "%s%u", heap > 0 ? " " : "",
                                   state->start[heap]);
    const char *const heaps[] = {"random", same, NULL};

    struct field fields[FIELD_COUNT] = {
        [FIELD_HEAPS] = {"Heaps", heaps, 0, "You can type the heaps, such as 1 3 5 7.", ""},
        [FIELD_RULES] = {"Rules", rules, state->misere, NULL, ""},
        [FIELD_OPPONENT] = {"Opponent", opponent_names, (int)state->opponent, NULL, ""},
        [FIELD_FIRST] = {"First move", starters, state->opponent_starts, NULL, ""},
    };
    struct form form = {.title = "New game of Nim", .fields = fields, .count = FIELD_COUNT};
    while (dialog_form(&form)) {
        const char *chosen = field_value(&fields[FIELD_HEAPS]);
        fifteen_nim_game_options options = setup_options(state, chosen == heaps[0] ? NULL : chosen);
        options.misere = fields[FIELD_RULES].chosen;
        options.opponent = (fifteen_opponent)fields[FIELD_OPPONENT].chosen;
        options.opponent_starts = fields[FIELD_FIRST].chosen;
        fifteen_nim_game *game;
        if (fifteen_nim_game_create(context, &options, &game) == FIFTEEN_OK) {
            match_start(match, game);
            return;
        }
        form.error = fifteen_context_error(context);
    }
}

void setup_help(const struct match *match)
{
    static const struct key_help keys[] = {
        {"↑ ↓, w s", "Choose a heap", 0},
        {"← →, a d", "Take more stones, or fewer; or type how many", 0},
        {"Enter, Space", "Take them", 0},
        {"Click", "Take that stone, and those to its right", 0},
        {"u r", "Undo and redo", 0},
        {"h", "Hint", 0},
        {"b", "Hide or show the binary columns", 0},
        {"n", "New game: the heaps, rules, opponent and who starts", 0},
        {"q", "Quit. 'fifteen play nim' resumes the game", 0},
        {NULL, NULL, 0},
    };
    dialog_help(match->state->misere
                    ? "Take any number of stones from one heap. Whoever takes the last stone "
                      "loses. Leave an even number of ones in every binary column, until your move "
                      "would leave only single stones: then leave an odd number of them."
                    : "Take any number of stones from one heap. Whoever takes the last stone wins. "
                      "Leave an even number of ones in every binary column, and you cannot lose.",
                keys);
}
