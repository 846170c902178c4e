/* A growing string. A failed allocation is remembered, and reported once at the end. */
#ifndef FIFTEEN_BASE_TEXT_H
#define FIFTEEN_BASE_TEXT_H

#include "base/context.h"

/* Start one as `struct text text = {.context = context}`. */
struct text {
    fifteen_context *context;
    char *bytes;
    size_t length;
    size_t capacity;
    bool failed;
};

/* The slow path of text_extend(). */
char *text_grow(struct text *text, size_t length);

/* Lengthens the string, and returns the new bytes for the caller to fill; NULL on failure. */
static inline char *text_extend(struct text *text, size_t length)
{
    if (text->length + length >= text->capacity)
        return text_grow(text, length);
    text->length += length;
    return text->bytes + text->length - length;
}

void text_append(struct text *text, const char *bytes, size_t length);
void text_append_char(struct text *text, char character);
void text_append_number(struct text *text, uint64_t number);
void text_printf(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);

/* Hands over the string, to be freed with memory_free(), or reports the failure. */
fifteen_status text_finish(struct text *text, char **string);

/* Gives the code point of the character at the start of a string. Returns how many bytes it has, or
 * 0 if it is not valid UTF-8. */
size_t utf8_decode(const char *text, uint32_t *code);

/* Whether a character would act on a terminal, or on the layout of the text around it. */
bool is_control_character(uint32_t code);

/* What fifteen_printable_copy() shows for one character. */
struct printable {
    const char *bytes;
    size_t length;
    size_t taken; /* How many bytes of the original text it stands for. */
};

struct printable printable_character(const char *text);

#endif
