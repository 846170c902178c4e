/* Letters and their case in ASCII alone. <ctype.h> and strcasecmp() follow the program's locale, in
 * which a byte of UTF-8 may pass for a letter, and in Turkish "I" is not the capital of "i". */
#ifndef FIFTEEN_BASE_ASCII_H
#define FIFTEEN_BASE_ASCII_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline int ascii_tolower(char byte)
{
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : (unsigned char)byte;
}

static inline bool ascii_isalpha(char byte)
{
    return ascii_tolower(byte) >= 'a' && ascii_tolower(byte) <= 'z';
}

static inline bool ascii_isprint(char byte)
{
    return byte >= ' ' && byte <= '~';
}

static inline int ascii_strncasecmp(const char *a, const char *b, size_t most)
{
    for (; most > 0; most--, a++, b++)
        if (!*a || ascii_tolower(*a) != ascii_tolower(*b))
            return ascii_tolower(*a) - ascii_tolower(*b);
    return 0;
}

static inline int ascii_strcasecmp(const char *a, const char *b)
{
    return ascii_strncasecmp(a, b, SIZE_MAX);
}

#endif
