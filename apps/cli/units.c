/* Formats and parses counts, times and sizes. */
#include "units.h"

#include "output.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct figure format_count(uint64_t count)
{
    char digits[21];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    struct figure figure = {{0}};
    char *end = figure.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *end++ = ',';
        *end++ = digits[i];
    }
    return figure;
}

struct figure format_seconds(double seconds)
{
    struct figure figure;
    if (seconds < 0.1)
        snprintf(figure.text, sizeof figure.text, "%.*f ms", seconds < 0.001 ? 3 : 1,
                 seconds * 1000);
    else
        snprintf(figure.text, sizeof figure.text, "%.*f s", seconds < 10 ? 2 : 1, seconds);
    return figure;
}

struct figure format_bytes(uint64_t bytes)
{
    static const char *const units[] = {"B", "kB", "MB", "GB", "TB"};
    double value = (double)bytes;
    size_t unit = 0;
    for (; value >= 1000 && unit + 1 < COUNT(units); unit++)
        value /= 1000;
    struct figure figure;
    snprintf(figure.text, sizeof figure.text, "%.*f %s", unit > 0, value, units[unit]);
    return figure;
}

bool parse_count(const char *text, uint64_t *count)
{
    if (!*text || text[strspn(text, "0123456789")])
        return false;
    errno = 0;
    *count = strtoull(text, NULL, 10);
    return errno == 0;
}

struct unit_suffix {
    const char *name;
    double size;
};

static bool parse_with_unit(const char *text, const struct unit_suffix *units, double *value)
{
    char *end;
    *value = strtod(text, &end);
    /* strtod also takes signs, hexadecimal, "inf" and "nan". */
    if (strspn(text, "0123456789.") == 0 || end == text || strpbrk(text, "xX"))
        return false;
    end += strspn(end, " ");
    while (units->name && strcasecmp(end, units->name) != 0)
        units++;
    *value *= units->size;
    return units->name && isfinite(*value);
}

bool parse_seconds(const char *text, double *seconds)
{
    static const struct unit_suffix units[] = {{"", 1},   {"ms", 1e-3}, {"s", 1},    {"sec", 1},
                                               {"m", 60}, {"min", 60},  {"h", 3600}, {NULL, 0}};
    return parse_with_unit(text, units, seconds);
}

bool parse_bytes(const char *text, uint64_t *bytes)
{
    static const struct unit_suffix units[] = {
        {"", 1},         {"B", 1},       {"kB", 1e3},     {"K", 0x1p10},   {"Ki", 0x1p10},
        {"KiB", 0x1p10}, {"MB", 1e6},    {"M", 0x1p20},   {"Mi", 0x1p20},  {"MiB", 0x1p20},
        {"GB", 1e9},     {"G", 0x1p30},  {"Gi", 0x1p30},  {"GiB", 0x1p30}, {"TB", 1e12},
        {"T", 0x1p40},   {"Ti", 0x1p40}, {"TiB", 0x1p40}, {NULL, 0}};
    double value;
    if (!parse_with_unit(text, units, &value) || value >= 0x1p63)
        return false;
    *bytes = (uint64_t)value;
    return true;
}
