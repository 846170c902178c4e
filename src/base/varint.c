#include "base/varint.h"

#include <math.h>

enum { DIGIT_BITS = 7, MORE = 1 << DIGIT_BITS, MAX_DIGITS = 10 };

void varint_write(struct text *out, uint64_t number)
{
    uint8_t digits[MAX_DIGITS];
    size_t count = 0;
    for (; number >= MORE; number >>= DIGIT_BITS)
        digits[count++] = (uint8_t)(number | MORE);
    digits[count++] = (uint8_t)number;
    text_append(out, (const char *)digits, count);
}

void varint_write_string(struct text *out, const void *bytes, size_t length)
{
    varint_write(out, length);
    if (length > 0)
        text_append(out, bytes, length);
}

void varint_write_real(struct text *out, double real)
{
    varint_write(out, (uint64_t)fmin(ceil(real * 1e6), 0x1p63));
}

uint64_t varint_read(struct varint_reader *reader, uint64_t most)
{
    uint64_t number = 0;
    for (unsigned shift = 0; !reader->failed && reader->left > 0 && shift < 64;
         shift += DIGIT_BITS) {
        uint64_t digit = *reader->bytes % MORE;
        bool is_last = *reader->bytes++ < MORE;
        reader->left--;
        number |= digit << shift;
        if (number >> shift != digit || number > most)
            break;
        if (is_last)
            return number;
    }
    reader->failed = true;
    return 0;
}

struct span varint_read_string(struct varint_reader *reader, size_t most)
{
    size_t length = (size_t)varint_read(reader, most);
    reader->failed |= length > reader->left;
    if (reader->failed)
        return (struct span){"", 0};
    struct span string = {reader->bytes, length};
    reader->bytes += length;
    reader->left -= length;
    return string;
}

double varint_read_real(struct varint_reader *reader)
{
    return (double)varint_read(reader, UINT64_MAX) / 1e6;
}
