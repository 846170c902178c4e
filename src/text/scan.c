/* Numbers as programs write them, and spreadsheets' error values. */
#include "text/scan.h"

#include "model/board.h"

#include <string.h>

static size_t count_digits(const char *text, const char *end)
{
    size_t count = 0;
    while (text + count < end && character_is_digit(text[count]))
        count++;
    return count;
}

static bool begins_with(const char *text, const char *end, const char *start)
{
    return (size_t)(end - text) >= strlen(start) && memcmp(text, start, strlen(start)) == 0;
}

bool scan_whole_number(const char *text, size_t length, uint32_t *value)
{
    const char *end = text + length;
    const char *bracket = begins_with(text, end, "np.") ? memchr(text, '(', length) : NULL;
    if (bracket && end[-1] == ')') {
        text = bracket + 1;
        end--;
    }
    text += begins_with(text, end, "+");
    size_t whole = count_digits(text, end);
    bool has_point = begins_with(text + whole, end, ".");
    const char *fraction = text + whole + has_point;
    size_t count = whole + count_digits(fraction, end);
    const char *rest = fraction + (count - whole);
    size_t point = whole;
    /* Without a sign or a point, "12e3" is more likely a row in hexadecimal. */
    if (end - rest > 1 && (*rest | ' ') == 'e' && (rest[1] == '+' || has_point)) {
        size_t exponent = 0;
        for (rest += 1 + (rest[1] == '+'); count_digits(rest, end) > 0 && exponent < 10; rest++)
            exponent = exponent * 10 + (size_t)(*rest - '0');
        point += exponent;
    }
    if (whole == 0 || rest < end)
        return false;

    uint32_t number = 0;
    for (size_t i = 0; i < count || i < point; i++) {
        int digit = i < whole ? text[i] - '0' : i < count ? fraction[i - whole] - '0' : 0;
        if (i >= point && digit != 0)
            return false;
        if (i < point && number <= MAX_TILE)
            number = number * 10 + (uint32_t)digit;
    }
    *value = number <= MAX_TILE ? number : MAX_TILE + 1;
    return true;
}

size_t scan_error_value(const char *text, size_t length)
{
    static const char *const values[] = {"#N/A",  "#DIV/0!", "#NAME?", "#NULL!",
                                         "#NUM!", "#REF!",   "#VALUE!"};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        if (begins_with(text, text + length, values[i]))
            return strlen(values[i]);
    return 0;
}
