#include "text/graph/dot_token.h"

#include <strings.h>

static bool skip_if(struct source *source, int32_t character)
{
    bool found = source_peek_simplified(source) == character;
    if (found)
        source_skip(source);
    return found;
}

static void keep(struct source *source, struct dot_token *token)
{
    token->too_long = token->length >= MAX_DOT_NAME;
    if (!token->too_long)
        token->length += character_to_utf8(character_printable(source_peek(source)),
                                           token->text + token->length);
    source_skip(source);
}

static bool is_in_name(int32_t character)
{
    return character_is_digit(character) || character == '_' || character == '.' ||
           ((character | ' ') >= 'a' && (character | ' ') <= 'z') || character > '~';
}

static int32_t read_name(struct source *source, struct dot_token *token)
{
    while (is_in_name(source_peek_simplified(source)))
        keep(source, token);
    return DOT_NAME;
}

static int32_t read_string(struct source *source, struct dot_token *token)
{
    token->quoted = true;
    while (source_peek(source) != '"') {
        if (source_peek(source) == SOURCE_END)
            return DOT_END;
        if (source_peek(source) == '\\')
            keep(source, token);
        keep(source, token);
    }
    source_skip(source);
    return DOT_NAME;
}

static int32_t read_html(struct source *source, struct dot_token *token)
{
    token->quoted = true;
    for (size_t depth = 1; source_peek(source) != SOURCE_END; keep(source, token)) {
        depth += source_peek(source) == '<';
        depth -= source_peek(source) == '>';
        if (depth == 0 && skip_if(source, '>'))
            return DOT_NAME;
    }
    return DOT_END;
}

static int32_t read_after_dash(struct source *source, struct dot_token *token)
{
    if (skip_if(source, '-'))
        return DOT_EDGE;
    if (skip_if(source, '>'))
        return DOT_ARROW;
    token->text[token->length++] = '-';
    return '-';
}

static void skip_block_comment(struct source *source)
{
    while (source_peek(source) != SOURCE_END) {
        if (!skip_if(source, '*'))
            source_skip(source);
        else if (skip_if(source, '/'))
            return;
    }
}

/* Gives a space for a space or a comment. */
static int32_t read_kind(struct source *source, struct dot_token *token)
{
    int32_t first = source_peek_simplified(source);
    token->length = 0;
    token->line = source->line;
    if (first == SOURCE_END || is_in_name(first))
        return first == SOURCE_END ? DOT_END : read_name(source, token);
    if (skip_if(source, '"'))
        return read_string(source, token);
    if (skip_if(source, '<'))
        return read_html(source, token);
    if (skip_if(source, '-'))
        return read_after_dash(source, token);
    keep(source, token);
    if (first == '#' || (first == '/' && skip_if(source, '/')))
        source_skip_line(source);
    else if (first == '/' && skip_if(source, '*'))
        skip_block_comment(source);
    else if (first != '\t' && first != '\n')
        return first;
    return ' ';
}

void dot_token_read(struct source *source, struct dot_token *token)
{
    token->quoted = token->too_long = false;
    do
        token->kind = read_kind(source, token);
    while (token->kind == ' ');
    token->text[token->length] = '\0';
}

bool dot_token_is_keyword(const struct dot_token *token, const char *keyword)
{
    return token->kind == DOT_NAME && !token->quoted && strcasecmp(token->text, keyword) == 0;
}
