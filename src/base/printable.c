#include "base/printable.h"

#include <stdint.h>
#include <string.h>

/* Of the printable character that the text begins with, or 0 if there is none. */
static size_t character_length(const unsigned char *text)
{
    static const uint32_t least[] = {0, 0xa0, 0x800, 0x10000};
    if (*text < 0xc2 || *text > 0xf4)
        return *text >= ' ' && *text <= '~';
    size_t more = 1U + (*text >= 0xe0) + (*text >= 0xf0);
    uint32_t code = *text & (0x3fU >> more);
    for (size_t i = 1; i <= more; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    return code >= least[more] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? more + 1
                                                                                       : 0;
}

void printable_copy(char *copy, size_t size, const char *text)
{
    while (*text) {
        size_t taken = character_length((const unsigned char *)text);
        const char *shown = text;
        size_t length = taken;
        if (taken == 0) {
            shown = *text >= '\t' && *text <= '\r' ? " " : "\ufffd";
            length = strlen(shown);
            taken = 1;
        }
        if (length >= size)
            break;
        memcpy(copy, shown, length);
        copy += length;
        size -= length;
        text += taken;
    }
    *copy = '\0';
}
