#include "text/permutation/symbols.h"

#include "text/token.h"

#include <stdbool.h>
#include <string.h>

/* A spelling comes before any other that it begins with. */
static const struct spelling {
    const char *text;
    int kind;
} spellings[] = {
    {"(", '('},
    {")", ')'},
    {" ", ' '},
    {",", SYMBOL_COMMA},
    {";", ';'},
    {"\"", ' '},
    {"[", '['},
    {"]", ']'},
    {"{", '{'},
    {"}", '}'},
    {"\t", ' '},
    {"\r", ' '},
    {"\n", ' '},
    {"^", '^'},
    {"**", '^'},
    {"-", '-'},
    {"*", SYMBOL_TIMES},
    {"o", SYMBOL_TIMES},
    {"'", SYMBOL_INVERSE},
    {"e", SYMBOL_IDENTITY},
    {"id", SYMBOL_IDENTITY},
    {"\u00a0", ' '}, /* No-break space */
    {"\u2009", ' '}, /* Thin space */
    {"\u202f", ' '}, /* Narrow no-break space */
    {"\ufeff", ' '}, /* Byte order mark */
    {"\u2212", '-'},
    {"\u2218", SYMBOL_TIMES},         /* Ring */
    {"\u00b7", SYMBOL_TIMES},         /* Middle dot */
    {"\u22c5", SYMBOL_TIMES},         /* Dot operator */
    {"\u207b\u00b9", SYMBOL_INVERSE}, /* Superscript -1 */
};

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static struct symbol symbol_or_space_at(const char *start, const char *end)
{
    const char *next = start;
    while (next < end && *next >= '0' && *next <= '9')
        next++;
    if (next > start)
        return (struct symbol){SYMBOL_NUMBER, start, next};
    if (start == end)
        return (struct symbol){SYMBOL_END, end, end};
    if (*start == '#' && !token_is_failed_cell(source_from_text(start, (size_t)(end - start)))) {
        while (next < end && *next != '\n' && *next != '\r')
            next++;
        return (struct symbol){' ', start, next};
    }
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        size_t length = strlen(spellings[i].text);
        if (length <= (size_t)(end - start) && memcmp(start, spellings[i].text, length) == 0)
            return (struct symbol){spellings[i].kind, start, start + length};
    }
    for (next++; next < end && next < start + 4 && is_continuation(*next);)
        next++;
    return (struct symbol){SYMBOL_UNKNOWN, start, next};
}

struct symbol symbol_at(const char *next, const char *end)
{
    struct symbol symbol = symbol_or_space_at(next, end);
    while (symbol.kind == ' ')
        symbol = symbol_or_space_at(symbol.end, end);
    return symbol;
}

size_t symbol_position(const char *text, const char *place)
{
    size_t position = 1;
    for (; text < place; text++)
        position += !is_continuation(*text);
    return position;
}
