/* Splits DOT into names, strings and punctuation. */
#include "text/graph/dot_token.h"

#include "base/ascii.h"

static bool skip_if(struct source *source, int32_t character)
{
    bool found = source_peek_simplified(source) == character;
    if (found)
        source_skip(source);
    return found;
}

static int32_t peek_second(struct source source)
{
    source_peek(&source);
    source_skip(&source);
    return source_peek_simplified(&source);
}

static void keep(struct source *source, struct dot_token *token, int32_t character)
{
    token->too_long = token->length >= MAX_DOT_NAME;
    if (!token->too_long)
        token->length += character_to_utf8(character, token->text + token->length);
    source_skip(source);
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

/* Skips white space, comments and Markdown's fences, and peeks at what follows. */
static int32_t skip_space(struct source *source)
{
    for (;;) {
        int32_t next = source_peek_simplified(source);
        int32_t second = next == '/' ? peek_second(*source) : 0;
        if (next == '#' || next == '`' || second == '/')
            source_skip_line(source);
        else if (second == '*' && skip_if(source, '/') && skip_if(source, '*'))
            skip_block_comment(source);
        else if (next == ' ' || next == '\t' || next == '\n')
            source_skip(source);
        else
            return next;
    }
}

/* Whether the next character belongs to a name that has no quotes. This takes in more than DOT
 * allows, such as 2b and 1-2, so that the parser can refuse them whole. */
static bool is_in_name(struct source *source)
{
    int32_t next = source_peek_simplified(source);
    int32_t digit = next == '-' ? peek_second(*source) : next;
    return character_is_digit(digit) || digit == '.' || next == '_' ||
           ((next | ' ') >= 'a' && (next | ' ') <= 'z') || next > '~';
}

static int32_t read_name(struct source *source, struct dot_token *token)
{
    while (is_in_name(source))
        keep(source, token, source_peek_simplified(source) == '-' ? '-' : source_peek(source));
    return DOT_NAME;
}

/* Reads a string in quotes. A backslash escapes a quote, or continues the string on the next line.
 * A word processor's quotes close only a string that one of them opened. */
static bool read_quoted(struct source *source, struct dot_token *token)
{
    bool is_curly = source_peek(source) != '"';
    source_skip(source);
    while ((is_curly ? source_peek_simplified(source) : source_peek(source)) != '"') {
        if (source_peek(source) == SOURCE_END)
            return false;
        int32_t escaped = source_peek(source) == '\\' ? peek_second(*source) : 0;
        if (escaped == '\\')
            keep(source, token, '\\');
        else if (escaped == '"' || escaped == '\n')
            source_skip(source);
        if (escaped != '\n' || !skip_if(source, '\n'))
            keep(source, token, source_peek(source));
    }
    source_skip(source);
    return true;
}

static bool read_html(struct source *source, struct dot_token *token)
{
    size_t depth = 1;
    for (source_skip(source); source_peek(source) != SOURCE_END;
         keep(source, token, source_peek(source))) {
        depth += source_peek(source) == '<';
        depth -= source_peek(source) == '>';
        if (depth == 0)
            return skip_if(source, '>');
    }
    return false;
}

/* Reads one string, or several that are joined by plus signs. */
static int32_t read_strings(struct source *source, struct dot_token *token)
{
    token->quoted = true;
    for (int32_t next = skip_space(source); next == '"' || next == '<'; next = skip_space(source)) {
        if (!(next == '"' ? read_quoted : read_html)(source, token))
            return DOT_END;
        if (skip_space(source) != '+')
            return DOT_NAME;
        source_skip(source);
    }
    token->length = 1;
    token->text[0] = '+';
    return '+';
}

static int32_t read_punctuation(struct source *source, struct dot_token *token)
{
    int32_t first = source_peek_simplified(source);
    keep(source, token, first);
    if (first == '-' && skip_if(source, '-'))
        return DOT_EDGE;
    return first == '-' && skip_if(source, '>') ? DOT_ARROW : first;
}

void dot_token_read(struct source *source, struct dot_token *token)
{
    int32_t first = skip_space(source);
    token->line = source->line;
    token->length = 0;
    token->quoted = token->too_long = false;
    token->kind = first == SOURCE_END            ? DOT_END
                  : first == '"' || first == '<' ? read_strings(source, token)
                  : is_in_name(source)           ? read_name(source, token)
                                                 : read_punctuation(source, token);
    token->text[token->length] = '\0';
}

bool dot_token_is_keyword(const struct dot_token *token, const char *keyword)
{
    return token->kind == DOT_NAME && !token->quoted && ascii_strcasecmp(token->text, keyword) == 0;
}
