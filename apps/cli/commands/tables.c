/* fifteen tables: building, listing, verifying and removing stored pattern databases. */
#include "app.h"
#include "commands/commands.h"
#include "environment.h"
#include "units.h"

#include <stdlib.h>
#include <string.h>

enum tables_verb { BUILD, LIST, VERIFY, REMOVE };

static const char *const verbs[] = {"build", "list", "verify", "remove", NULL};

static void build(struct app *app, const char *puzzle_name)
{
    if (!puzzle_name)
        die(EXIT_BAD_INPUT,
            "name the puzzle to build tables for, as in 'fifteen tables build 4x4'");
    fifteen_puzzle *puzzle = app_puzzle(app, puzzle_name);
    fifteen_board *goal = app_goal(app, puzzle);
    fifteen_tables_options options = {
        .struct_size = sizeof options,
        .name = arguments_text(app->arguments, &option_tables),
        .metric = (fifteen_metric)arguments_choice(app->arguments, &option_metric, metric_names),
    };
    const char *built;
    bool ready = app_ok(app, fifteen_tables_build_with(goal, &options, &app->limits, &built));
    if (ready && app->json) {
        fifteen_writer *record = app_begin_record(app);
        fifteen_record_string(record, "puzzle", fifteen_puzzle_name(puzzle));
        fifteen_record_string(record, "tables", built);
        fifteen_record_real(record, "seconds", app_seconds(app));
        app_end_record(app);
    } else if (ready) {
        print("Tables %s for %s are ready", built, fifteen_puzzle_label(puzzle));
        print_styled(STYLE_FAINT, " (%s)", format_seconds(app_seconds(app)).text);
        print("\n");
    }
    fifteen_board_free(goal);
    fifteen_puzzle_free(puzzle);
}

struct table_totals {
    const struct app *app;
    uint64_t files;
    uint64_t bytes;
    uint64_t damaged;
};

static void show_table(void *user, const fifteen_table_info *table)
{
    static const struct {
        const char *name;
        enum text_style style;
    } states[] = {
        [FIFTEEN_TABLE_UNCHECKED] = {"stored", STYLE_FAINT},
        [FIFTEEN_TABLE_SOUND] = {"sound", STYLE_GOOD},
        [FIFTEEN_TABLE_DAMAGED] = {"damaged", STYLE_BAD},
        [FIFTEEN_TABLE_REMOVED] = {"removed", STYLE_DOUBT},
    };
    struct table_totals *totals = user;
    totals->files++;
    totals->bytes += table->bytes;
    totals->damaged += table->state == FIFTEEN_TABLE_DAMAGED;
    if (totals->app->json) {
        fifteen_writer *record = app_begin_record(totals->app);
        fifteen_record_string(record, "file", table->file);
        fifteen_record_string(record, "state", states[table->state].name);
        fifteen_record_integer(record, "bytes", (int64_t)table->bytes);
        fifteen_record_string(record, "description", table->description);
        app_end_record(totals->app);
    } else {
        print_styled(states[table->state].style, "%-7s", states[table->state].name);
        print("  %8s  ", format_bytes(table->bytes).text);
        print_user_text(STYLE_PLAIN, table->file, 28);
        print("  ");
        print_user_text(STYLE_PLAIN, table->description, 0);
        print("\n");
    }
}

static void print_summary(const struct table_totals *totals, enum tables_verb verb,
                          const char *filter)
{
    char *cache = cache_directory();
    if (totals->files == 0) {
        print("No tables%s", filter ? " for " : "");
        print_user_text(STYLE_PLAIN, filter, 0);
    } else {
        print("%s table%s (%s)", format_count(totals->files).text, plural(totals->files),
              format_bytes(totals->bytes).text);
    }
    if (cache) {
        print(" %s ", verb == REMOVE && totals->files > 0 ? "removed from" : "in");
        print_user_text(STYLE_PLAIN, cache, 0);
    }
    if (totals->damaged > 0)
        print("; %s damaged, to be rebuilt when next needed", format_count(totals->damaged).text);
    print("\n");
    free(cache);
}

static void visit(struct app *app, enum tables_verb verb, const char *subject)
{
    fifteen_puzzle *puzzle =
        subject && !strstr(subject, ".table") ? app_puzzle(app, subject) : NULL;
    const char *filter = puzzle ? fifteen_puzzle_name(puzzle) : subject;
    struct table_totals totals = {.app = app};
    fifteen_status status;
    if (verb == LIST)
        status = fifteen_tables_list(app->context, filter, show_table, &totals);
    else if (verb == VERIFY)
        status = fifteen_tables_verify(app->context, filter, &app->limits, show_table, &totals);
    else
        status = fifteen_tables_remove(app->context, filter, show_table, &totals);
    if (app_ok(app, status) && !app->json)
        print_summary(&totals, verb, puzzle ? fifteen_puzzle_label(puzzle) : subject);
    fifteen_puzzle_free(puzzle);
    if (verb == VERIFY && totals.damaged > 0)
        app_raise(app, EXIT_NO);
}

static void run(struct app *app)
{
    const struct arguments *arguments = app->arguments;
    size_t count = arguments->operand_count;
    enum tables_verb verb =
        (enum tables_verb)choose("verb", count > 0 ? arguments->operands[0] : NULL, verbs);
    if (count > 2)
        die(EXIT_BAD_INPUT, "tables %s takes one puzzle; \"%s\" is one too many", verbs[verb],
            arguments->operands[2]);
    /* Ignoring these would make `remove` take more than was meant. */
    if (verb != BUILD &&
        (app->goal || arguments_have(arguments, &option_tables) ||
         arguments_have(arguments, &option_metric) || arguments_have(arguments, &option_blanks)))
        die(EXIT_BAD_INPUT,
            "--goal, --blanks, --metric and --tables are for build; tables %s takes a puzzle or a "
            "file",
            verbs[verb]);
    const char *subject = count > 1 ? arguments->operands[1] : NULL;
    if (verb == BUILD)
        build(app, subject);
    else
        visit(app, verb, subject);
}

static const struct option *const options[] = {&option_goal,   &option_blanks, &option_metric,
                                               &option_tables, &option_memory, &option_threads,
                                               &option_json,   &option_csv,    NULL};

static const struct example examples[] = {
    {"Build the strongest 4x4 tables once, for the fastest solving", "fifteen tables build 4x4"},
    {"The same for multi-tile moves", "fifteen tables build 3x4 --metric mtm"},
    {"Tables for a graph, which are stored only on request", "fifteen tables build varikon"},
    {"See what is stored", "fifteen tables list"},
    {"Prove every entry right", "fifteen tables verify"},
    {"Free the space", "fifteen tables remove 4x4"},
    {NULL, NULL},
};

static const struct completion completions[] = {{NULL, verbs}, {NULL, NULL}};

const struct command tables_command = {
    .name = "tables",
    .operands = "VERB [PUZZLE]",
    .summary = "Build, list, verify or remove the pattern databases",
    .details = "The tables are pattern databases: exact distances for part of a puzzle, which\n"
               "guide the search for a shortest solution. Solving builds what it needs by\n"
               "itself; these verbs build ahead of time, and manage what is stored.\n\n"
               "  build PUZZLE       Store the strongest set that fits --memory\n"
               "  list [PUZZLE]      Show the stored tables\n"
               "  verify [PUZZLE]    Prove their contents; the exit code is 1 if one is damaged\n"
               "  remove [PUZZLE]    Delete them\n\n"
               "The last three also take a file's name, as list shows it.",
    .options = options,
    .columns = "file,state,bytes,description,puzzle,tables,seconds",
    .examples = examples,
    .completions = completions,
    .run = run,
};
