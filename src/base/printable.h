/* Making a message safe to show, whatever bytes it quotes and wherever they were cut off. */
#ifndef FIFTEEN_BASE_PRINTABLE_H
#define FIFTEEN_BASE_PRINTABLE_H

#include <stddef.h>

/* Copies as many whole characters as fit in `size` bytes with a NUL. White space becomes a space;
 * another control character, or a byte that is not UTF-8, becomes U+FFFD. */
void printable_copy(char *copy, size_t size, const char *text);

#endif
