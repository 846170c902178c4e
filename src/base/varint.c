#include "base/varint.h"

#include <math.h>

enum { DIGIT_BITS = 7, MORE = 1 << DIGIT_BITS, MAX_DIGITS = 10 };

void varint_write(struct text *packed, uint64_t number)
{
    uint8_t digits[MAX_DIGITS];
    size_t count = 0;
    for (; number >= MORE; number >>= DIGIT_BITS)
        digits[count++] = (uint8_t)(number | MORE);
    digits[count++] = (uint8_t)number;
    text_append(packed, (const char *)digits, count);
}

void pack_string(struct text *packed, const void *bytes, size_t length)
{
    varint_write(packed, length);
    if (length > 0)
        text_append(packed, bytes, length);
}

void pack_real(struct text *packed, double real)
{
    varint_write(packed, (uint64_t)fmin(ceil(real * 1e6), 0x1p63));
}

uint64_t varint_read(struct unpacker *unpacker, uint64_t most)
{
    uint64_t number = 0;
    for (unsigned shift = 0; !unpacker->failed && unpacker->left > 0 && shift < 64;
         shift += DIGIT_BITS) {
        uint64_t digit = *unpacker->bytes % MORE;
        bool is_last = *unpacker->bytes++ < MORE;
        unpacker->left--;
        number |= digit << shift;
        if (number >> shift != digit || number > most)
            break;
        if (is_last)
            return number;
    }
    unpacker->failed = true;
    return 0;
}

struct span unpack_string(struct unpacker *unpacker, size_t most)
{
    size_t length = (size_t)varint_read(unpacker, most);
    unpacker->failed |= length > unpacker->left;
    if (unpacker->failed)
        return (struct span){"", 0};
    struct span string = {unpacker->bytes, length};
    unpacker->bytes += length;
    unpacker->left -= length;
    return string;
}

double unpack_real(struct unpacker *unpacker)
{
    return (double)varint_read(unpacker, UINT64_MAX) / 1e6;
}
