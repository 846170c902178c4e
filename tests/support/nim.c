#include "support/nim.h"

fifteen_nim_rules *rules_of(fifteen_context *context, const char *text)
{
    fifteen_nim_rules *rules;
    assert_ok(fifteen_nim_rules_create(context, text, &rules));
    return rules;
}

struct game game_start(fifteen_context *context, fifteen_nim_rules *rules, const char *heaps)
{
    struct game game = {.context = context};
    assert_ok(fifteen_nim_position_parse(context, heaps, &game.position));
    assert_ok(fifteen_nim_analysis_create(rules, game.position, NULL, &game.analysis));
    return game;
}

bool game_next(struct game *game)
{
    fifteen_text_free(game->context, game->move);
    game->move = NULL;
    fifteen_status status = fifteen_nim_analysis_next_move(game->analysis);
    if (status == FIFTEEN_END)
        return false;
    assert_ok(status);
    assert_ok(fifteen_nim_analysis_move_result(game->analysis, &game->move));
    return true;
}

void game_end(struct game *game)
{
    fifteen_text_free(game->context, game->move);
    fifteen_nim_analysis_free(game->analysis);
    fifteen_nim_position_free(game->position);
}
