#include "nim/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOVES_LISTED = 100, SHORT_TEXT = 60, VALUES_IN_ROW = 10, LONGEST_ROW = 36 };

/* Counts the moves as they go by. */
struct listing {
    const struct report *report;
    fifteen_nim_analysis *analysis;
    uint64_t count;
    bool truncated;
};

static bool list_next(struct listing *listing)
{
    fifteen_status status = fifteen_nim_analysis_next_move(listing->analysis);
    if (status == FIFTEEN_END)
        return false;
    listing->truncated = !app_ok(listing->report->app, status) ||
                         (listing->count == MOVES_LISTED && !listing->report->all);
    listing->count += !listing->truncated;
    return !listing->truncated;
}

typedef fifteen_status (*text_function)(const fifteen_nim_analysis *analysis, char **text);

static void print_move(const struct listing *listing, const char *before, text_function describe)
{
    const struct app *app = listing->report->app;
    char *text;
    app_require(app, describe(listing->analysis, &text));
    print_bytes(before, strlen(before));
    print_bytes(text, strlen(text));
    fifteen_text_free(app->context, text);
}

/* NULL if none was asked for, or it failed. */
static char *explanation(const struct report *report, const fifteen_nim_analysis *analysis)
{
    char *text = NULL;
    if (report->explain)
        app_ok(report->app, fifteen_nim_analysis_explain(analysis, &text));
    return text;
}

json_t *report_record(const struct report *report)
{
    const struct sequence *sequence = &report->sequence;
    json_t *record = json_object();
    record_text(record, "rules", fifteen_nim_rules_name(report->rules));
    if (sequence->period > 0) {
        record_count(record, "period", sequence->period);
        record_count(record, "preperiod", sequence->preperiod);
    }
    if (sequence->wants_period)
        record_count(record, "searched", fifteen_nim_rules_searched(report->rules));
    json_t *values = sequence->values ? record_list(record, "values") : NULL;
    for (size_t heap = 0; values && heap < sequence->count; heap++)
        json_array_append_new(values, json_integer(sequence->values[heap]));
    return record;
}

void report_as_record(const struct report *report, fifteen_nim_analysis *analysis, json_t *record)
{
    record_text(record, "winner", fifteen_nim_analysis_first_wins(analysis) ? "first" : "second");
    record_text(record, "nim_sum", fifteen_nim_analysis_sum(analysis));
    char *text = explanation(report, analysis);
    if (text)
        record_text(record, "explanation", text);
    fifteen_text_free(report->app->context, text);

    /* The list may be too long for memory, so it is streamed. Digits and spaces need no escapes. */
    char *head = allocated(json_dumps(record, 0));
    print_bytes(head, strlen(head) - strlen("}"));
    free(head);
    json_decref(record);
    print(", \"winning_moves\": [");
    struct listing listing = {.report = report, .analysis = analysis};
    while (list_next(&listing)) {
        print_move(&listing, listing.count > 1 ? ", \"" : "\"", fifteen_nim_analysis_move_result);
        print("\"");
    }
    print("], \"truncated\": %s}\n", listing.truncated ? "true" : "false");
}

/* Paragraphs are wrapped; tables, which are indented, are not. */
static void print_explanation(char *text)
{
    for (char *line = text, *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        if (*line == ' ' || *line == '\0')
            print("%s\n", line);
        else
            print_wrapped(line, 0);
    }
    print("\n");
}

static void print_verdict(const struct report *report, const fifteen_nim_analysis *analysis)
{
    bool first = fifteen_nim_analysis_first_wins(analysis);
    print_styled(first ? STYLE_GOOD : STYLE_DOUBT, "The %s player wins",
                 first ? "first" : "second");
    /* Under some rules the nim-sum does not decide, and would only mislead. */
    const char *sum = fifteen_nim_analysis_sum(analysis);
    bool of_values = fifteen_nim_rules_searched(report->rules) > 0;
    bool decides = of_values || strcmp(fifteen_nim_rules_name(report->rules), "normal") == 0;
    if (decides && strlen(sum) <= SHORT_TEXT)
        print(" (%s %s)", of_values ? "the Grundy values have nim-sum" : "nim-sum", sum);
    print(".\n");
}

static void print_ending(const struct listing *listing, const char *position)
{
    bool first = fifteen_nim_analysis_first_wins(listing->analysis);
    if (listing->truncated && listing->count == MOVES_LISTED && !listing->report->all)
        print("These are the first %d winning moves; --all lists the rest.\n", MOVES_LISTED);
    else if (!position[strspn(position, "0 ")])
        print("The game is over: no stones are left%s.\n",
              first ? ", and whoever took the last has lost" : "");
    else if (!first)
        print("The player to move has no winning move.\n");
}

void report_as_text(const struct report *report, const char *position,
                    fifteen_nim_analysis *analysis)
{
    char *text = explanation(report, analysis);
    if (text)
        print_explanation(text);
    fifteen_text_free(report->app->context, text);

    print_verdict(report, analysis);
    bool is_short = strlen(position) <= SHORT_TEXT;
    struct listing listing = {.report = report, .analysis = analysis};
    while (list_next(&listing)) {
        print_move(&listing, listing.count == 1 ? "Winning moves:\n  " : "  ",
                   fifteen_nim_analysis_move_words);
        if (is_short)
            print_move(&listing, ", leaving ", fifteen_nim_analysis_move_result);
        print("\n");
    }
    print_ending(&listing, position);
}

/* A short period makes the rows, so that its repeats stand in columns. */
static void print_values(const struct sequence *sequence)
{
    size_t row = VALUES_IN_ROW;
    if (sequence->period > 0 && sequence->period <= LONGEST_ROW)
        row =
            (size_t)((VALUES_IN_ROW + sequence->period - 1) / sequence->period * sequence->period);
    uint32_t largest = 0;
    for (size_t heap = 0; heap < sequence->count; heap++)
        largest = sequence->values[heap] > largest ? sequence->values[heap] : largest;
    int width = snprintf(NULL, 0, "%" PRIu32, largest);
    int heap_width = snprintf(NULL, 0, "%02zu", sequence->count - 1);

    print_styled(STYLE_FAINT, "%*s  Grundy values", 2 * heap_width + 1, "heaps");
    print("\n");
    for (size_t first = 0; first < sequence->count; first += row) {
        size_t end = first + row < sequence->count ? first + row : sequence->count;
        print_styled(STYLE_FAINT, "%*zu-%-*zu ", heap_width, first, heap_width, end - 1);
        for (size_t heap = first; heap < end; heap++)
            print(" %*" PRIu32, width, sequence->values[heap]);
        print("\n");
    }
}

void report_sequence(const struct report *report)
{
    const struct sequence *sequence = &report->sequence;
    const char *name = fifteen_nim_rules_name(report->rules);
    uint64_t searched = fifteen_nim_rules_searched(report->rules);
    if (sequence->period > 0)
        print("%s has period %" PRIu64 " from heap %" PRIu64 ", proved by the first %" PRIu64
              " heaps.\n",
              name, sequence->period, sequence->preperiod, searched);
    else if (sequence->wants_period)
        print("No period of %s is proved by the first %" PRIu64 " heaps.\n", name, searched);
    if (sequence->values)
        print_values(sequence);
}
