/* Reading the tile and blank notations: a way to go, and perhaps how many times. */
#include "notation/move_text.h"

#include "base/context.h"
#include "puzzle/play.h"

#include <string.h>

/* No row is longer. */
enum { MAX_REPEAT = MAX_CELLS - 1 };

static const char a_way[] = "a move: U, D, L or R";

static const struct {
    const char *word;
    int32_t arrow;
} ways[] = {[UP] = {"up", 0x2191},
            [LEFT] = {"left", 0x2190},
            [RIGHT] = {"right", 0x2192},
            [DOWN] = {"down", 0x2193}};

static bool next_is(struct source *source, char letter)
{
    return (source_peek_simplified(source) | ' ') == letter;
}

/* Reads a letter, a word or an arrow. No word's second letter is a move, so none is ambiguous. */
static bool read_way(struct source *source, enum direction *way)
{
    for (*way = UP; *way < DIRECTIONS; ++*way)
        if (next_is(source, ways[*way].word[0]) || source_peek(source) == ways[*way].arrow)
            break;
    if (*way == DIRECTIONS)
        return false;
    source_skip(source);
    const char *rest = ways[*way].word + 1;
    if (!next_is(source, *rest))
        return true;
    for (; *rest && next_is(source, *rest); rest++)
        source_skip(source);
    return !*rest;
}

/* Counts the moves, and stores them too unless `steps` is NULL. */
static fifteen_status read_steps(fifteen_context *context, struct source *source,
                                 fifteen_notation notation, uint8_t *steps, size_t *count)
{
    for (*count = 0; move_text_next(source) != SOURCE_END;) {
        enum direction way;
        if (!read_way(source, &way))
            return move_text_fail(context, source, a_way);
        if (source_peek_simplified(source) == '0')
            return move_text_fail(context, source, "the start of a repeat count");
        uint32_t repeats = move_text_number(source);
        repeats += repeats == 0;
        if (repeats > MAX_REPEAT)
            return FAIL(context, FIFTEEN_UNSUPPORTED,
                        "the repeat count at move %zu is past the limit of 999,999", *count + 1);
        if (*count + repeats > MAX_MOVES)
            return move_text_fail_too_many(context);
        if (steps)
            memset(steps + *count,
                   (int)(notation == FIFTEEN_NOTATION_TILE ? direction_reversed(way) : way),
                   repeats);
        *count += repeats;
    }
    return FIFTEEN_OK;
}

static fifteen_status check_legal(const fifteen_moves_options *options, fifteen_moves *moves)
{
    uint32_t blank;
    fifteen_status status = play_find_blank(options->board, &blank);
    if (status != FIFTEEN_OK)
        return status;
    bool backwards = options->ends_on_board;
    if (backwards)
        fifteen_moves_invert(moves);
    size_t illegal =
        play_find_illegal(options->board->puzzle->grid, blank, moves, 0, moves->length);
    if (illegal < moves->length) {
        enum direction step = moves->steps[illegal];
        return FAIL(moves->context, FIFTEEN_BAD_INPUT, "move %zu (%c) %s: %s",
                    backwards ? moves->length - illegal : illegal + 1,
                    move_letter(backwards ? direction_reversed(step) : step, options->notation),
                    move_text_verdict(options), play_obstacle(step));
    }
    if (backwards)
        fifteen_moves_invert(moves);
    return FIFTEEN_OK;
}

fifteen_status move_letters_read(struct source *source, const fifteen_moves_options *options,
                                 fifteen_moves *moves)
{
    /* Counting first means that a short text with huge repeats takes no memory to refuse. */
    struct source again = *source;
    size_t count;
    fifteen_status status = read_steps(moves->context, source, options->notation, NULL, &count);
    if (status != FIFTEEN_OK)
        return status;
    if (!moves_reserve(moves, count))
        return FAIL_NO_MEMORY(moves->context);
    read_steps(moves->context, &again, options->notation, moves->steps, &moves->length);
    return options->board && count > 0 ? check_legal(options, moves) : FIFTEEN_OK;
}
