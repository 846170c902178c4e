/* Splits the lines of an edge list into numbers, words and the marks between them. */
#include "text/graph/edge_token.h"

#include "model/puzzle.h"
#include "text/scan.h"

#include <stdlib.h>
#include <string.h>

#define SEPARATORS " \t,;|\"'([{"

static bool is_one_of(char character, const char *set)
{
    return character && strchr(set, character);
}

/* A backquote begins a Markdown fence. */
static bool begins_comment(const char *text)
{
    if (*text == '#')
        return !scan_error_value(text, strnlen(text, sizeof "#DIV/0!"));
    return *text == '%' || *text == '`' || (text[0] == '/' && text[1] == '/');
}

static struct edge_token token_of(struct substring span)
{
    struct edge_token token = {.kind = EDGE_WORD, .span = span};
    if (!scan_whole_number(span.text, span.length, &token.value))
        return token;
    token.kind = EDGE_NUMBER;
    /* A count of edges may be above the highest tile. */
    if (token.value > MAX_CELLS && strspn(span.text, "0123456789") == span.length) {
        unsigned long long exact = strtoull(span.text, NULL, 10);
        token.value = exact < UINT32_MAX ? (uint32_t)exact : UINT32_MAX;
    }
    return token;
}

struct edge_token edge_token_after(struct substring last)
{
    const char *at = last.text + last.length;
    bool joined = false;
    for (; is_one_of(*at, SEPARATORS "-"); at++) {
        /* A dash that touches the last token or another dash is never a minus sign. */
        bool is_apart = at == last.text || (at > last.text + last.length && at[-1] != '-');
        if (*at == '-' && is_apart && character_is_digit(at[1]))
            break;
        joined |= *at == '-';
    }
    if (!*at || begins_comment(at))
        return (struct edge_token){EDGE_END, 0, joined, {at, 0}};
    if (is_one_of(*at, ")]}<>"))
        return (struct edge_token){
            is_one_of(*at, "<>") ? EDGE_ARROW : EDGE_CLOSE, 0, joined, {at, 1}};
    size_t length = 1 + strcspn(at + 1, SEPARATORS ")]}<>-#");
    if (strncmp(at, "np.", 3) == 0 && at[length] == '(') {
        length += 1 + strspn(at + length + 1, "0123456789.");
        length += at[length] == ')';
    }
    struct edge_token token = token_of((struct substring){at, length});
    token.joined = joined;
    return token;
}

struct edge_token edge_token_first(const char *line)
{
    return edge_token_after((struct substring){line, 0});
}

struct edge_token edge_token_after_attributes(struct substring vertex)
{
    const char *open = vertex.text + vertex.length;
    open += strspn(open, " \t,;\"");
    if (*open != '{')
        return edge_token_after(vertex);
    bool has_key = false;
    const char *at = open + 1;
    for (size_t depth = 1; *at && (*at != '}' || --depth > 0); at++) {
        has_key |= *at == ':';
        depth += *at == '{';
    }
    if (*at && (has_key || at == open + 1))
        return edge_token_after((struct substring){at, 1});
    return (struct edge_token){.kind = EDGE_WORD, .span = {open, strlen(open)}};
}

struct edge_token edge_token_of_value(struct substring value)
{
    for (; value.length > 1 && is_one_of(value.text[0], " \t'"); value.length--)
        value.text++;
    while (value.length > 1 && is_one_of(value.text[value.length - 1], " \t'"))
        value.length--;
    return token_of(value);
}

bool edge_token_begins_date(struct edge_token token)
{
    const char *text = token.span.text;
    for (const char *pattern = "20##-##-##"; *pattern; pattern++, text++)
        if (*pattern == '#' ? !character_is_digit(*text) : *text != *pattern)
            return false;
    return !character_is_digit(*text) && *text != '-';
}

/* If the text is numbers, with no word among them, how many they are; or else 0. */
static size_t count_numbers(const char *text)
{
    struct edge_token token = edge_token_first(text);
    if (edge_token_begins_date(token))
        return 0;
    size_t count = 0;
    for (; token.kind != EDGE_END && token.kind != EDGE_WORD; token = edge_token_after(token.span))
        count += token.kind == EDGE_NUMBER;
    return token.kind == EDGE_END ? count : 0;
}

struct edge_token edge_token_after_label(struct edge_token first)
{
    const char *sign = first.kind == EDGE_WORD ? strpbrk(first.span.text, ":=0123456789") : NULL;
    size_t numbers = sign && !character_is_digit(*sign) ? count_numbers(sign + 1) : 0;
    if (numbers == 0)
        return first;
    const char *subjects = numbers == 1 ? "n nodes vertices cells" : "e edge edges edgelist";
    struct substring label = {first.span.text, (size_t)(sign - first.span.text)};
    bool has_subject = false;
    for (struct substring word; heading_next_word(&label, &word);) {
        has_subject |= word_is_among(word, subjects);
        if (!word_is_among(word, subjects) &&
            !word_is_among(word, numbers == 1 ? "number num of" : "list of"))
            return first;
    }
    return has_subject ? edge_token_first(sign + 1) : first;
}

/* A title begins with a word, and has more words than numbers. Numbers after a label may be edges,
 * however long the label is. */
bool edge_line_is_title(const char *line)
{
    struct edge_token token = edge_token_first(line);
    const char *sign = strpbrk(line, ":=");
    if (token.kind != EDGE_WORD || (sign && count_numbers(sign + 1) >= 2))
        return false;
    ptrdiff_t surplus = 0;
    for (; token.kind != EDGE_END; token = edge_token_after(token.span))
        surplus += (token.kind == EDGE_WORD) - (token.kind == EDGE_NUMBER && !token.joined);
    return surplus > 0;
}

void edge_line_tidy_row(struct text *line, char separator)
{
    bool is_quoted = false;
    for (char *at = line->bytes; *at; at++) {
        if (*at == '\t' && separator == TABLE_SPACES)
            *at = ' ';
        is_quoted ^= *at == '"';
        if (!is_quoted && *at == ' ' && begins_comment(at + 1) && !is_one_of(at[2], "\t|;,")) {
            *at = '\0';
            line->length = (size_t)(at - line->bytes);
            return;
        }
    }
}

fifteen_status edge_line_append(struct text *line, struct source *source)
{
    for (;; source_skip(source)) {
        size_t length;
        const char *plain = source_take_plain(source, SOURCE_END, &length);
        if (length > 0)
            text_append(line, plain, length);
        int32_t next = source_peek_simplified(source);
        if (next == '\n' || next == SOURCE_END)
            break;
        bool is_arrow = next >= 0x2190 && next <= 0x21ff;
        char bytes[UTF8_SIZE];
        text_append(line, bytes, character_to_utf8(is_arrow ? '>' : next, bytes));
    }
    text_append_char(line, '\0');
    if (line->failed)
        return FAIL_NO_MEMORY(line->context);
    line->length--;
    return FIFTEEN_OK;
}
