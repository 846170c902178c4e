/* Printing what `nim` found. */
#ifndef FIFTEEN_CLI_NIM_REPORT_H
#define FIFTEEN_CLI_NIM_REPORT_H

#include "record.h"

/* The Grundy values that were asked for, which hold for every position. */
struct sequence {
    bool wants_period;
    size_t count; /* Of values wanted. */
    bool sought;
    fifteen_status status; /* Of the search. */
    uint64_t period;       /* 0 if none was proved. */
    uint64_t preperiod;
    uint32_t *values; /* From heap 0, or NULL. */
};

struct report {
    struct app *app;
    fifteen_nim_rules *rules;
    struct sequence sequence;
    bool all;
    bool explain;
};

/* A record that begins with `rules` and what is known of the sequence. */
json_t *report_record(const struct report *report);
void report_sequence(const struct report *report);

/* These two print the verdict and go through the moves. The first adds to the record, and frees
 * it. */
void report_as_record(const struct report *report, fifteen_nim_analysis *analysis, json_t *record);
void report_as_text(const struct report *report, const char *position,
                    fifteen_nim_analysis *analysis);

#endif
