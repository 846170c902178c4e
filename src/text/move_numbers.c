/* Reading the numbers and cells notations. */
#include "text/move_text.h"

#include "base/context.h"
#include "model/play.h"
#include "model/roster.h"

static fifteen_status read_number(fifteen_context *context, struct source *source,
                                  const char *expected, uint32_t *number)
{
    if (!character_is_digit(move_text_next(source)))
        return move_text_fail(context, source, expected);
    *number = move_text_number(source);
    if (*number > MAX_TILE)
        return FAIL(context, FIFTEEN_BAD_INPUT, "the moves have a number above 1,000,000");
    return FIFTEEN_OK;
}

static fifteen_status read_move(fifteen_context *context, struct source *source,
                                fifteen_notation notation, struct slide *move)
{
    if (notation == FIFTEEN_NOTATION_NUMBERS)
        return read_number(context, source, "a tile's number", &move->from);
    fifteen_status status = read_number(context, source, "a cell's number", &move->from);
    if (status != FIFTEEN_OK)
        return status;
    if (move_text_next(source) != '-')
        return move_text_fail(context, source, "the dash of a move such as 12-16");
    source_skip(source);
    return read_number(context, source, "a cell's number", &move->to);
}

/* Until they are played, the slides hold what was written: a tile, or two cells counted from 1. */
static fifteen_status read_list(struct source *source, fifteen_notation notation,
                                fifteen_moves *slides)
{
    fifteen_status status = FIFTEEN_OK;
    while (status == FIFTEEN_OK && move_text_next(source) != SOURCE_END) {
        if (slides->length == MAX_MOVES)
            return move_text_fail_too_many(slides->context);
        struct slide move = {0};
        status = read_move(slides->context, source, notation, &move);
        moves_push_slide(slides, move);
        if (slides->failed)
            return FAIL_NO_MEMORY(slides->context);
    }
    return status;
}

static fifteen_status fail_illegal(fifteen_context *context, const fifteen_moves_options *options,
                                   size_t index, struct slide move, const char *why)
{
    if (options->notation == FIFTEEN_NOTATION_NUMBERS)
        return FAIL(context, FIFTEEN_BAD_INPUT, "move %zu (tile %u) %s: %s", index + 1, move.from,
                    move_text_verdict(options), why);
    return FAIL(context, FIFTEEN_BAD_INPUT, "move %zu (%u-%u) %s: %s", index + 1, move.from,
                move.to, move_text_verdict(options), why);
}

/* Finds the slide that plays a written move, or undoes it; or returns what is wrong with it. */
static const char *find_slide(const struct roster *roster, const fifteen_moves_options *options,
                              struct slide move, struct slide *slide)
{
    if (options->notation == FIFTEEN_NOTATION_NUMBERS)
        return roster_find_slide(roster, move.from, slide);
    *slide = (struct slide){move.from - 1, move.to - 1};
    *slide = options->ends_on_board ? slide_reversed(*slide) : *slide;
    return play_slide_obstacle(roster->board, *slide);
}

static fifteen_status play_list(fifteen_moves *slides, const fifteen_moves_options *options,
                                struct roster *roster)
{
    bool backwards = options->ends_on_board;
    for (size_t played = 0; played < slides->length; played++) {
        size_t index = backwards ? slides->length - 1 - played : played;
        struct slide slide;
        const char *why = find_slide(roster, options, slides->slides[index], &slide);
        if (why)
            return fail_illegal(slides->context, options, index, slides->slides[index], why);
        roster_play(roster, slide);
        slides->slides[index] = backwards ? slide_reversed(slide) : slide;
    }
    return FIFTEEN_OK;
}

/* With no board the moves can still be counted, inverted and simplified. A tile that is named twice
 * running must slide back, as its number would otherwise fit two slides. */
static fifteen_status read_unplayed(struct source *source, const fifteen_moves_options *options,
                                    fifteen_moves *moves)
{
    fifteen_moves slides = {.context = moves->context};
    fifteen_status status = read_list(source, options->notation, &slides);
    moves->names_tiles = options->notation == FIFTEEN_NOTATION_NUMBERS;
    moves->slides = slides.slides;
    moves->length = slides.length;
    for (size_t i = 0; status == FIFTEEN_OK && i < slides.length; i++) {
        struct slide move = slides.slides[i];
        uint32_t to = moves->names_tiles ? move.from : move.to;
        if (move.from == 0 || to == 0 || move.from == move.to)
            status = fail_illegal(moves->context, options, i, move, "no puzzle has such a move");
        slides.slides[i] = (struct slide){move.from - 1, to - 1};
    }
    return status;
}

fifteen_status move_numbers_read(struct source *source, const fifteen_moves_options *options,
                                 fifteen_moves *moves)
{
    if (!options->board)
        return read_unplayed(source, options, moves);
    fifteen_moves slides = {.context = moves->context};
    struct roster roster = {0};
    fifteen_status status = read_list(source, options->notation, &slides);
    if (status == FIFTEEN_OK)
        status = roster_create(options->board, &roster);
    if (status == FIFTEEN_OK)
        status = play_list(&slides, options, &roster);
    if (status == FIFTEEN_OK)
        *moves = moves_from_slides(options->board, &slides);
    roster_free(&roster);
    moves_clear(&slides);
    return status;
}
