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

void text_append(struct text *text, const char *bytes, size_t length)
{
    char *end = make_room(text, length);
    if (end) {
        memcpy(end, bytes, length);
        text->length += length;
    }
}

void text_append_char(struct text *text, char character)
{
    text_append(text, &character, 1);
}

void text_append_number(struct text *text, uint64_t number)
{
    char digits[20];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    text_append(text, digits + first, sizeof digits - first);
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
