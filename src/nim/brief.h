/* Numbers and positions for an explanation, cut short where they are too long to read. */
#ifndef FIFTEEN_NIM_BRIEF_H
#define FIFTEEN_NIM_BRIEF_H

#include "nim/move.h"

enum { BRIEF_HEAPS = 12, BRIEF_DIGITS = 24 };

/* Returned by value, so that `brief_number(text, n).text` can be an argument. */
struct brief {
    char text[BRIEF_HEAPS * (BRIEF_DIGITS + 2) + 32];
};

/* A failed allocation is noted in the text that is being written. */
struct brief brief_number(struct text *text, const struct big *number);
/* "(3, 4, 5)", or with a `change` the position after it. */
struct brief brief_position(struct text *text, const fifteen_nim_position *position,
                            const struct change *change);
/* The element of n coordinates that is 0 but for one: "(2, 0, 0)". */
struct brief brief_element(struct text *text, size_t count, size_t place, const struct big *number);
/* "¹²" */
struct brief brief_exponent(size_t number);

#endif
