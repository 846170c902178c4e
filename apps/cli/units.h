/* Counts, times and sizes as people write and read them. */
#ifndef FIFTEEN_CLI_UNITS_H
#define FIFTEEN_CLI_UNITS_H

#include <fifteen/moves.h>

#include <stdbool.h>
#include <stdint.h>

/* Returned by value, so that `format_count(n).text` can be an argument. */
struct figure {
    char text[32];
};

struct figure format_count(uint64_t count);   /* 1,234,567 */
struct figure format_seconds(double seconds); /* 12.3 ms */
struct figure format_bytes(uint64_t bytes);   /* 11.5 MB */

/* What text calls a move in the metric. */
static inline const char *move_noun(fifteen_metric metric)
{
    return metric == FIFTEEN_METRIC_MTM ? "multi-tile move" : "move";
}

static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/* Each parser reads the whole text or returns false. None accepts a negative number. */
bool parse_count(const char *text, uint64_t *count);
/* 2, 0.5, 500ms, 90s, 5m, 1h */
bool parse_seconds(const char *text, double *seconds);
/* Bytes, or with a unit in either case. As in GNU tools, MB is 1000^2, and M and MiB are 1024^2. */
bool parse_bytes(const char *text, uint64_t *bytes);

#endif
