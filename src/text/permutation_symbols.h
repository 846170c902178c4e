/* The symbols that products of permutations are written in. */
#ifndef FIFTEEN_TEXT_PERMUTATION_SYMBOLS_H
#define FIFTEEN_TEXT_PERMUTATION_SYMBOLS_H

#include "base/context.h"

enum { MAX_NUMBER_DIGITS = 18 };

/* The kinds of symbol. Brackets, ^, ;, the minus sign, the space and the line end use their own
 * ASCII codes. */
enum symbol_kind {
    SYMBOL_END = 0,
    SYMBOL_NUMBER = '0',
    SYMBOL_COMMA = ',',
    SYMBOL_TIMES = '*',
    SYMBOL_INVERSE = '\'',
    SYMBOL_IDENTITY = 'e',
    SYMBOL_UNKNOWN = '?',
};

struct symbol {
    int kind;
    const char *start;
    const char *end;
    int64_t value; /* A number's; INT64_MAX if it has too many digits. */
    size_t digits; /* How many, if it is in plain digits; or 0. */
};

/* The first symbol from `next` on, past any white space, double quotes and comments. */
struct symbol symbol_at(const char *next, const char *end);

/* Narrows a text to its product: past any title and label, inside any single quotes, and short of
 * any separators at its end. */
void symbols_trim(fifteen_context *context, const char **start, const char **end);

#endif
