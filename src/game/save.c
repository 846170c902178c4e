/* Saves and loads a sliding puzzle. docs/internals/saved-games.md has the format. */
#include "base/memory.h"
#include "game/document.h"
#include "game/game.h"
#include "model/play.h"
#include "text/format.h"

#include <fifteen/reader.h>

#include <inttypes.h>
#include <string.h>

enum { MAX_SAVED_PLAN = 100 * 1000 };

static void write_slide(struct text *text, char separator, struct slide slide)
{
    text_printf(text, "%c%" PRIu32 "-%" PRIu32, separator, slide.from + 1, slide.to + 1);
}

static void write_advice(struct text *text, const fifteen_game *game)
{
    const fifteen_game_state *state = &game->state;
    size_t omitted = game->plan.length > MAX_SAVED_PLAN ? game->plan.length - MAX_SAVED_PLAN : 0;
    text_printf(text, "plan %d %d %" PRIu64, state->to_go > 0, state->to_go_is_shortest,
                game->plan_omitted + omitted);
    for (size_t i = omitted; i < game->plan.length; i++)
        write_slide(text, ' ', game->plan.slides[i]);
    text_printf(text, "\nassessment %" PRIu64 " %" PRIu64, state->best_known, state->lower_bound);
    for (const fifteen_loss *loss = game->losses; loss < game->losses + state->loss_count; loss++)
        text_printf(text, " %" PRIu64 ",%" PRIu64 ",%" PRIu64, loss->first, loss->length,
                    loss->shorter);
    text_append_char(text, '\n');
    if (game->walked > 0)
        text_printf(text, "walked %" PRIu64 "\n", game->walked);
}

fifteen_status fifteen_game_save(const fifteen_game *game, char **saved)
{
    const fifteen_game_state *state = &game->state;
    struct text text = {.context = game->context};
    document_begin(&text, "game");
    text_printf(&text, "goal ");
    text_append_board(&text, game->goal, false);
    text_printf(&text, "\nstart ");
    text_append_board(&text, game->start, false);
    text_printf(&text,
                "\nlevel %d\nmilliseconds %" PRIu64 "\nassisted %d\nrecorded %d\nplayed %" PRIu64
                "\nturns",
                (int)state->level, document_milliseconds(state->seconds), state->assisted,
                game->recorded, state->moves);
    for (size_t i = 0; i < game->step_count; i++)
        write_slide(&text, game->steps[i].begins_turn ? ' ' : ',', game->steps[i].slide);
    text_append_char(&text, '\n');
    write_advice(&text, game);
    return document_finish(&text, saved);
}

static uint64_t read_field(struct document *document, const char *key, uint64_t most)
{
    document_seek(document, key);
    return document_number(document, most);
}

static struct slide read_slide(struct document *document)
{
    uint32_t from = (uint32_t)document_number(document, MAX_GAME_CELLS);
    uint32_t to = (uint32_t)document_number(document, MAX_GAME_CELLS);
    return (struct slide){from - 1, to - 1};
}

static fifteen_status read_boards(struct document *document, fifteen_game **game)
{
    fifteen_context *context = document->context;
    document_seek(document, "goal");
    char *goal_text = document_rest(document);
    document_seek(document, "start");
    char *start_text = document_rest(document);
    fifteen_reader_options options = {.struct_size = sizeof options, .goal = goal_text};
    fifteen_board *start = NULL;
    fifteen_board *goal = NULL;
    fifteen_status status = goal_text && start_text
                                ? fifteen_board_parse(context, start_text, &options, &start, &goal)
                                : FAIL_NO_MEMORY(context);
    if (status == FIFTEEN_OK)
        status = fifteen_game_create(start, goal, game);
    fifteen_board_free(start);
    fifteen_board_free(goal);
    memory_free(context, start_text);
    memory_free(context, goal_text);
    document->damaged |= status != FIFTEEN_OK;
    return status == FIFTEEN_NO_MEMORY ? status : document_status(document);
}

/* Plays every turn to check it, and then undoes those that the player had undone. */
static fifteen_status read_turns(struct document *document, fifteen_game *game)
{
    for (document_seek(document, "turns"); document_has_more(document);) {
        bool begins_turn = document->next[-1] == ' ';
        struct slide slide = read_slide(document);
        document->damaged |= play_slide_obstacle(game->board, slide) != NULL;
        if (document->damaged)
            break;
        if (!game_append(game, (struct game_step){slide, begins_turn}))
            return FAIL_NO_MEMORY(game->context);
        game_advance(game);
    }
    game_refresh(game);
    for (uint64_t played = read_field(document, "played", game->step_count);
         game->state.moves > played;)
        fifteen_game_undo(game);
    return FIFTEEN_OK;
}

static fifteen_status read_plan(struct document *document, fifteen_game *game)
{
    fifteen_moves *plan = &game->plan;
    bool is_followed = read_field(document, "plan", 1);
    game->state.to_go_is_shortest = document_number(document, 1);
    game->plan_omitted = document_number(document, UINT32_MAX);
    while (document_has_more(document))
        moves_push_slide(plan, read_slide(document));
    game->state.to_go = is_followed && plan->length > 0 ? plan->length + game->plan_omitted : 0;

    fifteen_board *board;
    if (plan->failed || fifteen_board_copy(game->board, &board) != FIFTEEN_OK)
        return FAIL_NO_MEMORY(game->context);
    for (size_t i = plan->length; i-- > 0 && !document->damaged;) {
        document->damaged = play_slide_obstacle(board, plan->slides[i]) != NULL;
        if (!document->damaged)
            slide_play(plan->slides[i], board->tiles);
    }
    fifteen_board_free(board);
    return FIFTEEN_OK;
}

static void read_figures(struct document *document, fifteen_game *game)
{
    fifteen_game_state *state = &game->state;
    state->level = (fifteen_level)read_field(document, "level", FIFTEEN_LEVEL_GIVEN);
    state->seconds = (double)read_field(document, "milliseconds", MAX_MILLISECONDS) / 1000;
    state->assisted = read_field(document, "assisted", 1);
    game->recorded = read_field(document, "recorded", 1);
    if (document_find(document, "walked"))
        game->walked = document_number(document, UINT32_MAX);
    state->best_known = read_field(document, "assessment", UINT32_MAX);
    state->lower_bound = document_number(document, state->best_known);
    while (document_has_more(document) && state->loss_count < MAX_LOSSES) {
        fifteen_loss *loss = &game->losses[state->loss_count++];
        loss->first = document_number(document, game->step_count);
        loss->length = document_number(document, game->step_count - loss->first);
        loss->shorter = document_number(document, loss->length);
    }
}

fifteen_status fifteen_game_load(fifteen_context *context, const char *text, fifteen_game **game)
{
    *game = NULL;
    struct document document;
    fifteen_status status = document_open(&document, context, "game", text);
    if (status == FIFTEEN_OK)
        status = read_boards(&document, game);
    if (status == FIFTEEN_OK && *game)
        status = read_turns(&document, *game);
    if (status == FIFTEEN_OK && *game)
        status = read_plan(&document, *game);
    if (status == FIFTEEN_OK && *game) {
        read_figures(&document, *game);
        status = document_status(&document);
    }
    if (status != FIFTEEN_OK) {
        fifteen_game_free(*game);
        *game = NULL;
    }
    return status;
}
