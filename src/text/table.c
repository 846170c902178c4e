/* Fields are quoted as in RFC 4180. A list in brackets needs no quotes. */
#include "text/table.h"

#include "base/ascii.h"

#include <string.h>

static bool divides(const char *at, char separator)
{
    if (separator == TABLE_WIDE_SPACES)
        return at[0] == ' ' && (at[1] == ' ' || at[1] == '\0');
    return *at == separator;
}

/* Returns the quote that closes a field, or the end of the line. */
static const char *find_closing_quote(const char *open)
{
    const char *at = open + 1;
    while (*at && (*at != '"' || at[1] == '"'))
        at += 1 + (*at == '"');
    return at;
}

/* Returns the bracket that closes a list, or NULL if it is never closed. */
static const char *find_closing_bracket(const char *open)
{
    size_t depth = 0;
    for (const char *at = open; *at; at++) {
        depth += *at == '[' || *at == '(' || *at == '{';
        depth -= *at == ']' || *at == ')' || *at == '}';
        if (depth == 0)
            return at;
    }
    return NULL;
}

bool table_next_field(struct table_row *row, struct substring *field)
{
    if (!row->rest)
        return false;
    const char *start = row->rest + strspn(row->rest, " ");
    bool is_aligned = row->separator == TABLE_SPACES || row->separator == TABLE_WIDE_SPACES;
    if (is_aligned && !*start) {
        row->rest = NULL;
        return false;
    }
    const char *closing = start;
    if (*start == '"')
        closing = find_closing_quote(start);
    else if (*start == '[' || *start == '(' || *start == '{')
        closing = find_closing_bracket(start);
    const char *end = closing ? closing : start + strlen(start);
    while (*end && !divides(end, row->separator))
        end++;
    row->rest = *end ? end + 1 : NULL;
    while (end > start && end[-1] == ' ')
        end--;
    bool is_quoted = *start == '"' && closing == end - 1 && *closing == '"';
    *field = is_quoted ? (struct substring){start + 1, (size_t)(end - start) - 2}
                       : (struct substring){start, (size_t)(end - start)};
    return true;
}

size_t table_count_fields(struct table_row row)
{
    size_t count = 0;
    for (struct substring field; table_next_field(&row, &field);)
        count++;
    return count;
}

char table_separator(const char *line)
{
    for (const char *separator = "\t|;,"; *separator; separator++) {
        struct table_row row = {line, *separator};
        struct substring field;
        if (strchr(line, *separator) && table_next_field(&row, &field) && row.rest)
            return *separator;
    }
    return TABLE_SPACES;
}

bool table_row_is_open(struct table_row row)
{
    const char *last = NULL;
    for (struct substring field; row.rest; table_next_field(&row, &field))
        last = row.rest + strspn(row.rest, " ");
    return last && *last == '"' && !*find_closing_quote(last);
}

void table_append_value(struct text *text, struct substring field)
{
    for (size_t i = 0; i < field.length; i++) {
        text_append_char(text, field.text[i]);
        i += field.text[i] == '"' && i + 1 < field.length && field.text[i + 1] == '"';
    }
}

bool table_is_rule(const char *line)
{
    if (line[strspn(line, "-+=~*_:| \t")])
        return false;
    if (!line[strspn(line, "=| \t")] && !strstr(line, "=="))
        return false; /* A row of walls. */
    /* A sign that stands alone, as in "| - | - |", may be a value. */
    for (const char *at = line; *at; at++)
        if (!strchr(" \t|", *at) && (!strchr(" \t", at[1]) || (at > line && at[-1] == '|')))
            return true;
    return false;
}

static bool is_upper(char character)
{
    return character >= 'A' && character <= 'Z';
}

static bool is_letter(char character)
{
    return is_upper(character) || (character >= 'a' && character <= 'z') || character & 0x80;
}

bool heading_next_word(struct substring *heading, struct substring *word)
{
    const char *end = heading->text + heading->length;
    const char *start = heading->text;
    while (start < end && !is_letter(*start))
        start++;
    const char *at = start + (start < end);
    while (at < end && is_letter(*at) && (!is_upper(*at) || is_upper(at[-1])))
        at++;
    *word = (struct substring){start, (size_t)(at - start)};
    *heading = (struct substring){at, (size_t)(end - at)};
    return word->length > 0;
}

bool word_is_among(struct substring word, const char *list)
{
    int first = word.length > 0 ? *word.text | (is_upper(*word.text) ? ' ' : 0) : '\0';
    for (const char *at = list; first && (at = strchr(at, first)); at++)
        if ((at == list || at[-1] == ' ') && strcspn(at, " ") == word.length &&
            ascii_strncasecmp(at, word.text, word.length) == 0)
            return true;
    return false;
}
