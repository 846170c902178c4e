#include "text/graph/fields.h"

#include "text/token.h"

#include <stdlib.h>
#include <string.h>

static bool is_one_of(int32_t character, const char *set)
{
    return character > 0 && character <= '~' && strchr(set, character);
}

static bool is_separator(int32_t character)
{
    return is_one_of(character, " \t,;|\"'([");
}

static bool ends_field(int32_t character)
{
    return !character_is_digit(character) && (character == SOURCE_END || is_separator(character) ||
                                              is_one_of(character, "\n)]-<>#{"));
}

/* A brace begins the attributes that NetworkX writes after an edge, and a backquote a fence. */
static bool begins_comment(const struct source *source, int32_t character)
{
    if (character == '#')
        return !token_is_failed_cell(*source);
    if (character != '/')
        return character == '%' || character == '{' || character == '`';
    struct source ahead = *source;
    struct cell cell;
    return token_read(&ahead, &cell) == TOKEN_LAYER;
}

static void read_text(struct source *source, struct edge_field *field, size_t bytes)
{
    bool fits = true;
    do {
        fits = bytes + UTF8_SIZE < FIELD_TEXT_SIZE;
        if (fits)
            bytes += character_to_utf8(character_printable(source_peek_simplified(source)),
                                       field->text + bytes);
        source_skip(source);
    } while (!ends_field(source_peek_simplified(source)));
    field->text[bytes] = '\0';
    field->kind =
        fits && token_whole_number(field->text, &field->value) ? FIELD_NUMBER : FIELD_WORD;
    if (field->kind == FIELD_NUMBER && field->text[strspn(field->text, "0123456789")] == '\0') {
        unsigned long long exact = strtoull(field->text, NULL, 10);
        field->value = exact < UINT32_MAX ? (uint32_t)exact : UINT32_MAX;
    }
}

/* Skips a run of dashes. Returns whether it is a minus sign: one, close only to what follows. */
static bool skip_dashes(struct source *source, bool after_space)
{
    size_t dashes = 0;
    for (; source_peek_simplified(source) == '-'; source_skip(source))
        dashes++;
    return dashes == 1 && after_space && character_is_digit(source_peek(source));
}

void field_read(struct source *source, struct edge_field *field)
{
    *field = (struct edge_field){0};
    for (bool spaced = source->column == 1;; spaced = true) {
        int32_t next = source_peek_simplified(source);
        if (is_separator(next)) {
            source_skip(source);
        } else if (begins_comment(source, next)) {
            source_skip_line(source);
        } else if (next == '-' && !skip_dashes(source, spaced)) {
            field->joined = true;
        } else if (next == '<' || next == '>' || (next >= 0x2190 && next <= 0x21ff)) {
            field->kind = FIELD_ARROW;
            return;
        } else if (next == SOURCE_END || next == '\n' || next == ')' || next == ']') {
            field->kind = next == SOURCE_END ? FIELD_END : FIELD_BREAK;
            return;
        } else {
            field->text[0] = '-';
            read_text(source, field, next == '-');
            return;
        }
    }
}
