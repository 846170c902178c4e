#include "base/text.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Returns where `length` more bytes and a terminator can go, or NULL. */
static char *make_room(struct text *text, size_t length)
{
    if (!text->failed && text->length + length >= text->capacity) {
        char *grown = memory_reserve(text->context, text->bytes, &text->capacity,
                                     text->length + length + 1, 1);
        text->failed = !grown;
        text->bytes = grown ? grown : text->bytes;
    }
    return text->failed ? NULL : text->bytes + text->length;
}

char *text_grow(struct text *text, size_t length)
{
    char *end = make_room(text, length);
    text->length += end ? length : 0;
    return end;
}

void text_append(struct text *text, const char *bytes, size_t length)
{
    char *end = text_extend(text, length);
    if (end)
        memcpy(end, bytes, length);
}

void text_append_char(struct text *text, char character)
{
    char *end = text_extend(text, 1);
    if (end)
        *end = character;
}

void text_append_number(struct text *text, uint64_t number)
{
    size_t digits = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        digits++;
    for (char *end = text_extend(text, digits); end && digits > 0; number /= 10)
        end[--digits] = (char)('0' + number % 10);
}

void text_printf(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    char *end = make_room(text, length);
    if (end) {
        va_start(arguments, format);
        vsnprintf(end, length + 1, format, arguments);
        va_end(arguments);
        text->length += length;
    }
}

fifteen_status text_finish(struct text *text, char **string)
{
    fifteen_context *context = text->context;
    char *end = make_room(text, 0);
    *string = end ? text->bytes : NULL;
    if (end)
        *end = '\0';
    else
        memory_free(context, text->bytes);
    *text = (struct text){.context = context};
    return end ? FIFTEEN_OK : FAIL_NO_MEMORY(context);
}

size_t utf8_decode(const char *text, uint32_t *code)
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *code = *bytes;
    if (*bytes < 0xc2 || *bytes > 0xf4)
        return *bytes < 0x80;
    size_t more = 1U + (*bytes >= 0xe0) + (*bytes >= 0xf0);
    *code &= 0x3fU >> more;
    for (size_t i = 1; i <= more; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3fU);
    }
    bool is_surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code >= least[more] && *code <= 0x10ffff && !is_surrogate ? more + 1 : 0;
}

bool is_control_character(uint32_t code)
{
    static const uint32_t ranges[][2] = {
        {0x0000, 0x001f}, /* C0. */
        {0x007f, 0x009f}, /* Delete, and C1. */
        {0x061c, 0x061c}, /* The Arabic letter mark. */
        {0x200e, 0x200f}, /* The left-to-right and right-to-left marks. */
        {0x2028, 0x202e}, /* Line and paragraph separators; bidirectional embeddings, overrides. */
        {0x2066, 0x2069}, /* Bidirectional isolates. */
    };
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges && code >= ranges[i][0]; i++)
        if (code <= ranges[i][1])
            return true;
    return false;
}

struct printable printable_character(const char *text)
{
    static const char replacement[] = "\ufffd";
    uint32_t code;
    size_t length = utf8_decode(text, &code);
    if (length > 0 && !is_control_character(code))
        return (struct printable){text, length, length};
    if (*text >= '\t' && *text <= '\r')
        return (struct printable){" ", 1, 1};
    return (struct printable){replacement, sizeof replacement - 1, length > 0 ? length : 1};
}

size_t fifteen_printable_copy(char *copy, size_t size, const char *text)
{
    size_t taken = 0;
    while (text[taken]) {
        struct printable next = printable_character(text + taken);
        if (next.length >= size)
            break;
        memcpy(copy, next.bytes, next.length);
        copy += next.length;
        size -= next.length;
        taken += next.taken;
    }
    if (size > 0)
        *copy = '\0';
    return taken;
}
