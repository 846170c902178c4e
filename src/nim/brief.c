#include "nim/brief.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

enum { DIGITS_AT_EACH_END = 9 };

static void append(struct brief *brief, const char *text)
{
    size_t used = strlen(brief->text);
    snprintf(brief->text + used, sizeof brief->text - used, "%s", text);
}

struct brief brief_number(struct text *text, const struct big *number)
{
    struct text digits = {.context = text->context};
    text_append_big(&digits, number);
    struct brief brief = {""};
    if (digits.failed)
        text->failed = true;
    else if (digits.length <= BRIEF_DIGITS)
        memcpy(brief.text, digits.bytes, digits.length);
    else
        snprintf(brief.text, sizeof brief.text, "%.*s...%.*s", DIGITS_AT_EACH_END, digits.bytes,
                 DIGITS_AT_EACH_END, digits.bytes + digits.length - DIGITS_AT_EACH_END);
    memory_free(text->context, digits.bytes);
    return brief;
}

/* The heaps, or zeros if there are none, with a number in one place. That place is always shown. */
static struct brief write_tuple(struct text *text, const struct heap *heaps, size_t count,
                                size_t place, const struct big *number)
{
    struct brief brief = {"("};
    size_t shown = count > BRIEF_HEAPS ? BRIEF_HEAPS / 2 : count;
    for (size_t i = 0; i < shown; i++) {
        const struct big *plain = heaps ? &heaps[i].size : BIG(0);
        append(&brief, i > 0 ? ", " : "");
        append(&brief, brief_number(text, number && i == place ? number : plain).text);
    }
    if (number && place >= shown) {
        append(&brief, place > shown ? ", ..., " : ", ");
        append(&brief, brief_number(text, number).text);
        shown = place + 1;
    }
    append(&brief, shown < count ? ", ...)" : ")");
    return brief;
}

struct brief brief_position(struct text *text, const fifteen_nim_position *position,
                            const struct change *change)
{
    return write_tuple(text, position->heaps, position->count, change ? change->heap : 0,
                       change ? &change->left : NULL);
}

struct brief brief_element(struct text *text, size_t count, size_t place, const struct big *number)
{
    return write_tuple(text, NULL, count, place, number);
}

struct brief brief_exponent(size_t number)
{
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    char digits[24];
    snprintf(digits, sizeof digits, "%zu", number);
    struct brief brief = {""};
    for (const char *digit = digits; *digit; digit++)
        append(&brief, raised[*digit - '0']);
    return brief;
}
