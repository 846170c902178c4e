/* fifteen nim */
#include "input.h"
#include "nim/report.h"
#include "stream.h"
#include "units.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_TABLE = 1000000 };

static const struct option option_rules = {
    "rules", "RULES",
    "normal (the default): whoever takes the last stone wins\n"
    "misere: whoever takes the last stone loses\n"
    "subtract:1,3,4: take one of those amounts\n"
    "octal:0.77: an octal game; also kayles or dawson\n"
    "moore:K: take from up to K heaps\n"
    "wythoff: take from one of two heaps, or equally from both"};
static const struct option option_working = {"explain", NULL, "Show the working behind the answer"};
static const struct option option_every = {"all", NULL, "List every winning move, not just 100"};
static const struct option option_period = {"period", NULL,
                                            "Find and prove the period of the Grundy values"};
static const struct option option_table = {"table", "N", "Print the Grundy values of heaps 0 to N"};

static void show_progress(void *user, const fifteen_progress *progress)
{
    output_check_reader();
    char line[100];
    snprintf(line, sizeof line, "Finding Grundy values, %s heaps, %.0f s",
             format_count(progress->nodes).text, app_seconds(user));
    show_status(line);
}

static fifteen_status seek_sequence(struct report *report)
{
    const fifteen_limits *limits = &report->app->limits;
    struct sequence *sequence = &report->sequence;
    fifteen_status status = FIFTEEN_OK;
    if (sequence->wants_period)
        status = fifteen_nim_rules_period(report->rules, limits, &sequence->period,
                                          &sequence->preperiod);
    if (status != FIFTEEN_OK || sequence->count == 0)
        return status;
    uint32_t *values = allocated(calloc(sequence->count, sizeof *values));
    status = fifteen_nim_rules_values(report->rules, limits, values, sequence->count);
    if (status == FIFTEEN_OK)
        sequence->values = values;
    else
        free(values);
    return status;
}

/* Answers --period and --table once, and only when the heaps have been read, so that a mistake in
 * those is not kept waiting. Returns whether it succeeded. */
static bool answer_sequence(struct report *report)
{
    struct sequence *sequence = &report->sequence;
    if (!sequence->sought) {
        sequence->sought = true;
        sequence->status = seek_sequence(report);
        if (sequence->status == FIFTEEN_BAD_INPUT)
            app_require(report->app, sequence->status);
        if (!report->app->json)
            report_sequence(report);
        app_ok(report->app, sequence->status);
    }
    return sequence->status == FIFTEEN_OK;
}

/* The analysis is NULL if a search for Grundy values failed. */
static void answer_as_record(const struct report *report, const char *heaps, const char *file,
                             fifteen_nim_analysis *analysis)
{
    json_t *record = report_record(report);
    if (file)
        record_text(record, "file", file);
    record_text(record, "position", heaps);
    if (analysis) {
        report_as_record(report, analysis, record);
    } else {
        record_count(record, "searched", fifteen_nim_rules_searched(report->rules));
        record_print(record);
    }
}

static void answer(struct report *report, const fifteen_nim_position *position, const char *file)
{
    struct app *app = report->app;
    fifteen_nim_analysis *analysis = NULL;
    fifteen_status status = FIFTEEN_OK;
    if (answer_sequence(report))
        status = fifteen_nim_analysis_create(report->rules, position, &app->limits, &analysis);
    if (status == FIFTEEN_BAD_INPUT) {
        entry_fail(app, &(struct entry){.file = file, .line = 1}, status,
                   fifteen_context_error(app->context));
        return;
    }
    app_ok(app, status);
    const char *heaps = fifteen_nim_position_text(position);
    if (app->json) {
        answer_as_record(report, heaps, file, analysis);
    } else if (analysis) {
        if (file && app->arguments->operand_count > 1)
            print_styled(STYLE_STRONG, "%s:\n", file);
        report_as_text(report, heaps, analysis);
    }
    fifteen_nim_analysis_free(analysis);
}

static void answer_stream(struct report *report, struct stream *stream)
{
    struct app *app = report->app;
    struct entry place = {.file = stream->name};
    fifteen_nim_position *position;
    fifteen_status status =
        fifteen_nim_position_read(app->context, stream_read, stream, &position, &place.line);
    if (status == FIFTEEN_OK)
        answer(report, position, stream->name);
    else if (!app_stopping())
        entry_fail(app, &place, status,
                   stream->error ? strerror(stream->error) : fifteen_context_error(app->context));
    fifteen_nim_position_free(position);
}

static void flush_when_idle(void *user)
{
    (void)user;
    output_flush();
}

static void answer_file(struct report *report, const char *path)
{
    struct stream stream = {.wanted = "the heaps", .on_idle = flush_when_idle};
    int error = stream_open(&stream, path);
    if (error) {
        entry_fail(report->app, &(struct entry){.file = stream.name}, FIFTEEN_BAD_INPUT,
                   strerror(error));
        return;
    }
    answer_stream(report, &stream);
    stream_close(&stream);
}

/* A number is a heap even if a file has that name. */
static bool names_file(const char *word)
{
    return strcmp(word, "-") == 0 || has_extension(word) ||
           (word[strspn(word, "0123456789")] && access(word, F_OK) == 0);
}

static void answer_operands(struct report *report, char *const *operands, size_t count)
{
    size_t files = 0;
    while (files < count && names_file(operands[files]))
        files++;
    if (count == 0) {
        answer_file(report, "-");
    } else if (files == count) {
        for (size_t i = 0; i < count && !app_stopping(); i++)
            answer_file(report, operands[i]);
    } else {
        char *text = join_words((const char *const *)operands, count);
        answer_stream(report, &(struct stream){.text = text, .text_length = strlen(text)});
        free(text);
    }
}

static void run(struct app *app)
{
    const struct arguments *arguments = app->arguments;
    app->limits.on_progress = show_progress;
    struct report report = {
        .app = app,
        .sequence.wants_period = arguments_have(arguments, &option_period),
        .all = arguments_have(arguments, &option_every),
        .explain = arguments_have(arguments, &option_working),
    };
    if (arguments_have(arguments, &option_table))
        report.sequence.count =
            (size_t)arguments_count(arguments, &option_table, 0, MAX_TABLE, 0) + 1;
    app_require(app, fifteen_nim_rules_create(
                         app->context, arguments_text(arguments, &option_rules), &report.rules));

    bool about_rules = report.sequence.wants_period || report.sequence.count > 0;
    if (arguments->operand_count > 0 || !about_rules) {
        answer_operands(&report, arguments->operands, arguments->operand_count);
    } else {
        answer_sequence(&report);
        if (app->json)
            record_print(report_record(&report));
    }
    free(report.sequence.values);
    fifteen_nim_rules_free(report.rules);
}

static const struct option *const options[] = {&option_rules,  &option_working, &option_every,
                                               &option_period, &option_table,   &option_time,
                                               &option_memory, &option_json,    NULL};

static const struct example examples[] = {
    {"Who wins at Nim, and how", "fifteen nim 3 4 5"},
    {"Why, when the last stone loses", "fifteen nim --rules misere --explain 1 1 4"},
    {"Two rows of Kayles", "fifteen nim --rules kayles 10 1000000000000"},
    {"The values of Dawson's chess", "fifteen nim --rules dawson --period --table 135"},
    {NULL, NULL},
};

static const char *const plain_rules[] = {"normal", "misere", "kayles", "dawson", "wythoff", NULL};
static const struct offer offers[] = {{&option_rules, plain_rules}, {NULL, NULL}};

const struct command nim_command = {
    .name = "nim",
    .operands = "[HEAP...]",
    .summary = "Say who wins at Nim or a related game, and how",
    .details = "Heaps are whole numbers, in decimal or as 0b101, split by spaces or commas. A\n"
               "file holds one position. Without heaps, or with -, standard input is read. The\n"
               "first player is the one to move, and the exit code is 0 whoever wins.\n\n"
               "A search for Grundy values stops after --time, by default a minute.",
    .options = options,
    .examples = examples,
    .offers = offers,
    .run = run,
};
