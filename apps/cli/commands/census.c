/* fifteen census: counts a puzzle's boards by their distance from the goal. */
#include "app.h"
#include "commands/commands.h"
#include "units.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { CHART_LINES = 100, BAR_WIDTH = 40, BOARDS_SHOWN = 20 };

static uint64_t farthest_count(const fifteen_census *census)
{
    return fifteen_census_depths(census)[fifteen_census_farthest(census)];
}

static void print_record(const struct app *app, const fifteen_board *goal,
                         const fifteen_census *census, fifteen_status status)
{
    fifteen_writer *record = app_begin_record(app);
    fifteen_record_census(record, census, goal, status);
    fifteen_record_real(record, "seconds", app_seconds(app));
    app_end_record(app);
}

static uint64_t count_between(const fifteen_census *census, size_t first, size_t last)
{
    uint64_t count = 0;
    for (size_t i = first; i <= last && i <= fifteen_census_farthest(census); i++)
        count += fifteen_census_depths(census)[i];
    return count;
}

static void print_chart(const fifteen_census *census)
{
    size_t farthest = fifteen_census_farthest(census);
    size_t span = farthest < CHART_LINES ? 1 : farthest / (CHART_LINES / 4) + 1;
    uint64_t most = 0;
    for (size_t first = 0; first <= farthest; first += span) {
        uint64_t count = count_between(census, first, first + span - 1);
        most = count > most ? count : most;
    }
    int digits = (int)strlen(format_count(most).text);
    int count_width = digits > 6 ? digits : 6;
    int label_width = span > 1 ? 15 : 5;
    print_styled(STYLE_FAINT, "%*s  %*s", label_width, "moves", count_width, "boards");
    print("\n");
    for (size_t first = 0; first <= farthest; first += span) {
        size_t last = first + span - 1 < farthest ? first + span - 1 : farthest;
        char label[48];
        snprintf(label, sizeof label, last > first ? "%zu-%zu" : "%zu", first, last);
        uint64_t count = count_between(census, first, last);
        int bar = (int)((double)count / (double)most * BAR_WIDTH + 0.5);
        print("%*s  %*s%s", label_width, label, count_width, format_count(count).text,
              bar > 0 ? "  " : "");
        print_styled(STYLE_GOOD, "%.*s", bar, "########################################");
        print("\n");
    }
}

static void print_summary(const struct app *app, const fifteen_census *census)
{
    const char *move =
        fifteen_census_metric(census) == FIFTEEN_METRIC_MTM ? "multi-tile move" : "move";
    uint64_t states = fifteen_census_states(census);
    size_t farthest = fifteen_census_farthest(census);
    double total = 0;
    for (size_t i = 0; i <= farthest; i++)
        total += (double)i * (double)fifteen_census_depths(census)[i];
    print_styled(STYLE_STRONG, "%s board%s", format_count(states).text, plural(states));
    print(" can reach the goal, in %.2f %ss on average.\n", total / (double)states, move);
    uint64_t count = farthest_count(census);
    print("The farthest %s ", count == 1 ? "is" : "are");
    print_styled(STYLE_STRONG, "%s %s%s", format_count(farthest).text, move, plural(farthest));
    print(" away:\n");
    size_t shown = 0;
    for (; shown < BOARDS_SHOWN && shown < count; shown++) {
        char *text;
        app_require(app, fifteen_board_format(fifteen_census_antipode(census, shown), &text));
        print("  %s\n", text);
        fifteen_text_free(app->context, text);
    }
    if (shown < count)
        print("  and %s more\n", format_count(count - shown).text);
}

static void print_text(const struct app *app, const fifteen_census *census, bool complete)
{
    print_chart(census);
    print("\n");
    if (complete)
        print_summary(app, census);
    else
        print("Stopped early. The counts above are exact, but there may be farther boards.\n");
}

static void run(struct app *app)
{
    fifteen_census_options counting = {
        .struct_size = sizeof counting,
        .metric = (fifteen_metric)arguments_choice(app->arguments, &option_metric, metric_names),
    };
    fifteen_board *goal = app_goal(app, app_operand_puzzle(app, "census"));
    fifteen_census *census;
    fifteen_status status = fifteen_census_create_with(goal, &counting, &app->limits, &census);
    if (census && app->json)
        print_record(app, goal, census, status);
    else if (census)
        print_text(app, census, status == FIFTEEN_OK);
    if (status == FIFTEEN_MEMORY_LIMIT) {
        complain("%s (--memory)", fifteen_context_error(app->context));
        app_note_status(app, status);
    } else {
        app_ok(app, status);
    }
    fifteen_census_free(census);
    fifteen_board_free(goal);
}

static const struct option *const options[] = {&option_puzzle, &option_goal,    &option_blanks,
                                               &option_metric, &option_threads, &option_memory,
                                               &option_json,   &option_csv,     NULL};

static const struct example examples[] = {
    {"The hardest boards of the 8-puzzle", "fifteen census 3x3"},
    {"All 239,500,800 boards of 3x4", "fifteen census 3x4"},
    {"In multi-tile moves", "fifteen census 3x3 --metric mtm"},
    {"With two blanks", "fifteen census 3x3 --blanks 2"},
    {"With identical tiles", "fifteen census 3x3 --goal '1 1 1/2 2 2/3 3 0'"},
    {NULL, NULL},
};

const struct command census_command = {
    .name = "census",
    .operands = "PUZZLE",
    .summary = "Count a puzzle's boards by their distance from the goal",
    .details = "Visits every board that can reach the goal, and shows the farthest. A board\n"
               "takes about one bit of memory on a grid or box, and two with --metric mtm or on\n"
               "most other puzzles. A census that cannot fit is refused at once, with the\n"
               "memory that it needs and exit code 3.",
    .options = options,
    .columns = "puzzle,goal,metric,complete,states,farthest,depths,antipodes,truncated,seconds",
    .examples = examples,
    .run = run,
};
