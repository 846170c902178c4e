/* The symbols in a product of permutations, however they were typed or pasted. */
#ifndef FIFTEEN_TEXT_PERMUTATION_SYMBOLS_H
#define FIFTEEN_TEXT_PERMUTATION_SYMBOLS_H

#include <stddef.h>

/* Brackets, ^, ; and the minus sign are their own ASCII characters. */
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
};

/* The first symbol from `next` on, past any white space, quotes and comments. */
struct symbol symbol_at(const char *next, const char *end);

/* Which character of the text, counting from 1, is at `place`. */
size_t symbol_position(const char *text, const char *place);

#endif
