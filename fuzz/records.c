/* A list of personal bests without its checksum. If it can be read then a win can be added, which
 * counts and makes no best worse, and merging the old list back in changes nothing. */
#include "support/documents.h"

static fifteen_game *won_game(fifteen_context *context)
{
    static char saved[] =
        "fifteen game 1\ngoal 1 2/3 0\nstart 1 2/0 3\nlevel 0\nmilliseconds 1500\n"
        "assisted 0\nrecorded 0\nplayed 1\nturns 4-3\nplan 0 0 0\nassessment 0 0\n";
    char *text = with_checksum(context, (struct input){saved, sizeof saved - 1});
    fifteen_game *game;
    REQUIRE_OK(fifteen_game_load(context, text, &game));
    fifteen_text_free(context, text);
    return game;
}

void fuzz_one(fifteen_context *context, struct input input)
{
    char *records = with_checksum(context, input);
    fifteen_game *game = won_game(context);
    fifteen_bests before = {.struct_size = sizeof before};
    fifteen_bests after = {.struct_size = sizeof after};
    if (accepted(context, fifteen_game_bests(game, records, &before))) {
        char *updated;
        REQUIRE_OK(fifteen_game_record(game, records, &updated));
        REQUIRE_OK(fifteen_game_bests(game, updated, &after));
        REQUIRE(after.wins > before.wins || after.wins == UINT32_MAX);
        REQUIRE(after.moves <= 1 && after.pushes <= 1 && after.seconds <= 1.5);
        REQUIRE(before.wins == 0 ||
                (after.moves <= before.moves && after.seconds <= before.seconds));
        char *merged;
        if (accepted(context, fifteen_game_merge_records(context, records, updated, &merged))) {
            REQUIRE_OK(fifteen_game_bests(game, merged, &before));
            REQUIRE(before.wins == after.wins && before.moves == after.moves);
            fifteen_text_free(context, merged);
        }
        fifteen_text_free(context, updated);
    }
    fifteen_game_free(game);
    fifteen_text_free(context, records);
}
