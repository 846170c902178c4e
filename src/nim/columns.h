/* Heaps written in binary, one above another. */
#ifndef FIFTEEN_NIM_COLUMNS_H
#define FIFTEEN_NIM_COLUMNS_H

#include "nim/heaps.h"

/* How many ones each column has, from the units up, and how many columns there are. The caller
 * frees the array. NULL if memory ran out. */
size_t *columns_count(const fifteen_nim_position *position, size_t *width);

/* Appends the table of an explanation, with each column's ones and what is left of them modulo
 * `modulus`. The digits are those of `values`, which are the heaps themselves or their Grundy
 * values. A table too large to read loses its later rows, and keeps the columns around the highest
 * that has a remainder. Returns that column's place, or SIZE_MAX if there is none. */
size_t columns_write(struct text *text, const fifteen_nim_position *position,
                     const fifteen_nim_position *values, size_t modulus);

#endif
