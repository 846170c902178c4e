/* Reads one token at a time, and classifies each cell as a number, a blank or a word. */
#include "text/token.h"

#include "model/board.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { SPELLING_SIZE = 48 };

static int32_t peek(struct source *source)
{
    return source_peek_simplified(source);
}

static bool is_space(int32_t character)
{
    return character == ' ' || character == '\f' || character == '\v' || character == '>';
}

/* The token that a character begins. */
static enum token token_of(int32_t character)
{
    switch (character) {
    case '\t':
        return TOKEN_TAB;
    case ',':
    case '&':
        return TOKEN_COMMA;
    case ';':
        return TOKEN_SEMICOLON;
    case '|':
        return TOKEN_BAR;
    case '#':
        return TOKEN_HASH;
    case '/':
    case '\\':
        return TOKEN_SLASH;
    case ':':
    case '=':
        return TOKEN_COLON;
    case '"':
    case '\'':
    case '`':
        return TOKEN_QUOTE;
    case '[':
    case '(':
    case '{':
        return TOKEN_OPEN;
    case ']':
    case ')':
    case '}':
        return TOKEN_CLOSE;
    case '\n':
        return TOKEN_NEWLINE;
    case SOURCE_END:
        return TOKEN_END;
    default:
        return TOKEN_CELL;
    }
}

bool token_whole_number(const char *text, uint32_t *value)
{
    static const char digits[] = "0123456789";
    text += *text == '+';
    size_t whole = strspn(text, digits);
    const char *fraction = text + whole + (text[whole] == '.');
    size_t count = whole + strspn(fraction, digits);
    const char *rest = fraction + (count - whole);
    size_t point = whole;
    /* Without a sign or a point, "12e3" is more likely a row in hexadecimal. */
    if ((*rest == 'e' || *rest == 'E') && (rest[1] == '+' || text[whole] == '.')) {
        size_t exponent = 0;
        for (rest += 1 + (rest[1] == '+'); character_is_digit(*rest) && exponent < 10; rest++)
            exponent = exponent * 10 + (size_t)(*rest - '0');
        point += exponent;
    }
    if (whole == 0 || *rest)
        return false;

    uint32_t number = 0;
    for (size_t i = 0; i < count || i < point; i++) {
        int digit = i < whole ? text[i] - '0' : i < count ? fraction[i - whole] - '0' : 0;
        if (i >= point && digit != 0)
            return false;
        if (i < point && number <= MAX_TILE)
            number = number * 10 + (uint32_t)digit;
    }
    *value = number <= MAX_TILE ? number : MAX_TILE + 1;
    return true;
}

/* Whether the text stands for a blank. A table's borders, such as "+---+", count too, since a line
 * of nothing but marks is ignored. */
static bool is_mark(const char *text)
{
    static const char *const words[] = {"-1", "null", "none", "nil", "nan", "blank", "empty"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strcasecmp(text, words[i]) == 0)
            return true;
    return text[strspn(text, "xX_.*-+~?")] == '\0';
}

static void keep_text(struct text_cell *cell, const char *spelling, size_t bytes)
{
    if (bytes < CELL_TEXT_SIZE) {
        memcpy(cell->text, spelling, bytes);
        return;
    }
    bytes = CELL_TEXT_SIZE - sizeof "...";
    while ((spelling[bytes] & 0xc0) == 0x80)
        bytes--;
    memcpy(cell->text, spelling, bytes);
    memcpy(cell->text + bytes, "...", sizeof "...");
}

/* Whether the next character is part of the same cell. The slash of "n/a" is. */
static bool continues_cell(const char *spelling, size_t bytes, int32_t next)
{
    if (next == '/')
        return bytes == 1 && (spelling[0] | ' ') == 'n';
    return !is_space(next) && token_of(next) == TOKEN_CELL;
}

static void read_cell(struct source *source, struct text_cell *cell)
{
    char spelling[SPELLING_SIZE + UTF8_SIZE];
    size_t bytes = 0;
    int32_t next = peek(source);
    /* The fast path: nearly every cell is just a few digits. */
    for (; character_is_digit(next) && bytes < 6; next = peek(source)) {
        cell->value = cell->value * 10 + (uint32_t)(next - '0');
        spelling[bytes++] = (char)next;
        source_skip(source);
    }
    size_t digits = bytes;
    if (digits > 0 && next == '-') {
        source_skip(source);
        next = peek(source);
        cell->before_dash = character_is_digit(next);
        if (!cell->before_dash)
            spelling[bytes++] = '-';
    }
    for (; !cell->before_dash && continues_cell(spelling, bytes, next); next = peek(source)) {
        if (bytes < SPELLING_SIZE)
            bytes += character_to_utf8(character_printable(next), spelling + bytes);
        source_skip(source);
    }
    spelling[bytes] = '\0';
    uint32_t length = source->column - cell->column - cell->before_dash;
    cell->length = length < UINT8_MAX ? (uint8_t)length : UINT8_MAX;
    keep_text(cell, spelling, bytes);
    if (bytes == digits)
        return;
    uint32_t home;
    cell->value = varikon_parse_block(spelling, &home) ? home + 1 : 0;
    if (cell->value > 0)
        return;
    if (bytes >= SPELLING_SIZE || !token_whole_number(spelling, &cell->value))
        cell->kind = is_mark(spelling) ? CELL_MARK : CELL_WORD;
}

void cell_join(struct text_cell *cell, const struct text_cell *next)
{
    char spelling[2 * CELL_TEXT_SIZE];
    int bytes = snprintf(spelling, sizeof spelling, "%s-%s", cell->text, next->text);
    unsigned length = cell->length + 1U + next->length;
    keep_text(cell, spelling, (size_t)bytes);
    cell->length = length < UINT8_MAX ? (uint8_t)length : UINT8_MAX;
    cell->kind = CELL_WORD;
    cell->value = 0;
    cell->before_dash = false;
}

static enum token skip_comment(struct source *source)
{
    source_skip_line(source);
    return TOKEN_COMMENT;
}

/* Reads on from a '#' with no space after it. A spreadsheet's error value must be reported: taken
 * for a comment, it would hide the rest of its row. */
static enum token after_joined_hash(struct source *source, struct text_cell *cell)
{
    static const char *const failures[] = {"#N/A",  "#DIV/0!", "#NAME?", "#NULL!",
                                           "#NUM!", "#REF!",   "#VALUE!"};
    while (cell->length < sizeof "#VALUE!" && peek(source) > ' ' && peek(source) <= 'Z') {
        cell->text[cell->length++] = (char)peek(source);
        source_skip(source);
        for (size_t i = 0; i < sizeof failures / sizeof *failures; i++)
            if (strcmp(cell->text, failures[i]) == 0)
                return TOKEN_CELL;
    }
    return skip_comment(source);
}

static enum token after_hash(struct source *source, struct text_cell *cell)
{
    cell->kind = CELL_MARK;
    int32_t next = peek(source);
    if (next == ' ')
        return TOKEN_HASH;
    switch (token_of(next)) {
    case TOKEN_TAB:
    case TOKEN_NEWLINE:
    case TOKEN_END:
        return TOKEN_HASH;
    case TOKEN_COMMA:
    case TOKEN_SEMICOLON:
    case TOKEN_BAR:
    case TOKEN_SLASH:
    case TOKEN_QUOTE:
    case TOKEN_CLOSE:
        return TOKEN_CELL;
    default:
        cell->kind = CELL_WORD;
        return after_joined_hash(source, cell);
    }
}

static enum token after_slash(struct source *source, struct text_cell *cell)
{
    for (; peek(source) == '/'; source_skip(source))
        if (cell->layers < UINT8_MAX)
            cell->layers++;
    return cell->layers > 0 ? TOKEN_LAYER : TOKEN_SLASH;
}

/* The "\n" of a string in a program ends a row, as does TeX's "\\". */
static enum token after_backslash(struct source *source)
{
    if (peek(source) == 'n' || peek(source) == 'r')
        source_skip(source);
    return TOKEN_SLASH;
}

static enum token after_brace(struct source *source)
{
    while (peek(source) == ' ' || peek(source) == '\t' || peek(source) == '\n')
        source_skip(source);
    return source_peek(source) == '"' || source_peek(source) == '\'' ? TOKEN_RECORD : TOKEN_OPEN;
}

enum token token_read(struct source *source, struct text_cell *cell)
{
    while (is_space(peek(source)))
        source_skip(source);
    int32_t first = peek(source);
    enum token token = token_of(first);
    *cell = (struct text_cell){.line = source->line, .column = source->column};
    if (token == TOKEN_CELL) {
        read_cell(source, cell);
        bool names_goal = source_peek(source) == '(' && strcmp(cell->text, "for-goal") == 0;
        return names_goal ? TOKEN_RECORD : token;
    }
    cell->text[0] = (char)first;
    cell->length = 1;
    cell->kind = CELL_WORD;
    source_skip(source);
    switch (first) {
    case '#':
        return after_hash(source, cell);
    case '/':
        return after_slash(source, cell);
    case '\\':
        return after_backslash(source);
    case '{':
        return after_brace(source);
    default:
        return token;
    }
}

bool token_is_failed_cell(struct source ahead)
{
    struct text_cell cell;
    return token_read(&ahead, &cell) == TOKEN_CELL && cell.kind == CELL_WORD;
}
