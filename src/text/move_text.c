#include "text/move_text.h"

#include "base/context.h"
#include "base/memory.h"
#include "model/board.h"
#include "text/token.h"

#include <inttypes.h>
#include <stdio.h>

static bool is_filler(int32_t character)
{
    switch (character) {
    case ' ':
    case '\t':
    case '\n':
    case ',':
    case ';':
    case '"':
    case '\'':
    case '`':
    case '[':
    case ']':
        return true;
    default:
        return false;
    }
}

int32_t move_text_next(struct source *source)
{
    for (;;) {
        int32_t character = source_peek_simplified(source);
        if (character == '#' && !token_is_failed_cell(*source))
            source_skip_line(source);
        else if (is_filler(character))
            source_skip(source);
        else
            return character;
    }
}

uint32_t move_text_number(struct source *source)
{
    uint32_t number = 0;
    for (int32_t digit; character_is_digit(digit = source_peek_simplified(source));) {
        number = number > MAX_TILE ? number : number * 10 + (uint32_t)(digit - '0');
        source_skip(source);
    }
    return number;
}

fifteen_status move_text_fail(fifteen_context *context, struct source *source, const char *expected)
{
    int32_t character = source_peek(source);
    char found[UTF8_SIZE + 1] = "";
    char line[40] = "";
    if (source->line > 1)
        snprintf(line, sizeof line, "line %" PRIu64 ", ", source->line);
    if (character == SOURCE_END || character == '\n')
        return FAIL(context, FIFTEEN_BAD_INPUT, "the moves lack %s at %scolumn %u", expected, line,
                    source->column);
    if (character == '#' && token_is_failed_cell(*source))
        return FAIL(context, FIFTEEN_BAD_INPUT,
                    "the moves have a spreadsheet's error, such as #N/A, at %scolumn %u", line,
                    source->column);
    character_to_utf8(character_printable(character), found);
    return FAIL(context, FIFTEEN_BAD_INPUT, "\"%s\" at %scolumn %u of the moves is not %s", found,
                line, source->column, expected);
}

fifteen_status move_text_fail_too_many(fifteen_context *context)
{
    return FAIL(context, FIFTEEN_UNSUPPORTED, "the moves are past the limit of 500,000,000");
}

const char *move_text_verdict(const fifteen_moves_options *options)
{
    return options->ends_on_board ? "cannot be undone" : "is illegal";
}

static fifteen_status read_moves(struct source *source, const fifteen_moves_options *options,
                                 fifteen_moves *moves)
{
    switch (options->notation) {
    case FIFTEEN_NOTATION_TILE:
    case FIFTEEN_NOTATION_BLANK:
        return move_letters_read(source, options, moves);
    case FIFTEEN_NOTATION_NUMBERS:
    case FIFTEEN_NOTATION_CELLS:
        return move_numbers_read(source, options, moves);
    default:
        return FAIL(moves->context, FIFTEEN_BAD_INPUT, "there is no notation %d",
                    (int)options->notation);
    }
}

fifteen_status fifteen_moves_parse(fifteen_context *context, const char *text, size_t length,
                                   const fifteen_moves_options *options, fifteen_moves **moves)
{
    fifteen_moves_options ours;
    *moves = NULL;
    fifteen_status status = options_copy(context, &ours, sizeof ours, options);
    if (status != FIFTEEN_OK)
        return status;
    *moves = memory_allocate(context, 1, sizeof **moves);
    if (!*moves)
        return FAIL_NO_MEMORY(context);
    (*moves)->context = context;

    struct source source = source_from_text(text, length);
    status = read_moves(&source, &ours, *moves);
    if ((*moves)->failed)
        status = FAIL_NO_MEMORY(context);
    else if (source.binary)
        status = FAIL(context, FIFTEEN_BAD_INPUT, "the moves are not text");
    if (status != FIFTEEN_OK) {
        fifteen_moves_free(*moves);
        *moves = NULL;
    }
    return status;
}
