/* fifteen group */
#include "generators.h"
#include "group_text.h"
#include "permutations.h"
#include "script.h"

#include <stdlib.h>
#include <string.h>

enum { GENERATORS_IN_TEXT = 16, GENERATORS_IN_JSON = 100 };

static const struct option option_generators = {"generators", NULL,
                                                "The operands are permutations, not a puzzle"};
static const struct option option_contains = {
    "contains", "PERM", "Whether the group holds it; if not, the exit code is 1"};
static const struct option option_elements = {"elements", NULL,
                                              "List up to 10,000 elements, by cycle type"};

/* Everything that can fail or be refused is worked out before anything is printed. */
struct report {
    struct app *app;
    const fifteen_group *group;
    const fifteen_board *goal; /* NULL for --generators. */
    json_t *record;
};

static void add_element(void *user, const fifteen_permutation *element)
{
    struct report *report = user;
    char *cycles = permutation_text(report->app, element, FIFTEEN_FORM_CYCLES);
    char *type = permutation_text(report->app, element, FIFTEEN_FORM_TYPE);
    json_array_append_new(json_object_get(report->record, "elements"), json_string(cycles));
    json_t *types = json_object_get(report->record, "cycle_types");
    json_int_t count = json_integer_value(json_object_get(types, type));
    json_object_set_new(types, type, json_integer(count + 1));
    fifteen_text_free(report->app->context, cycles);
    fifteen_text_free(report->app->context, type);
}

static bool add_elements(struct report *report)
{
    if (!arguments_have(report->app->arguments, &option_elements))
        return true;
    record_list(report->record, "elements");
    json_object_set_new(report->record, "cycle_types", json_object());
    return app_ok(report->app, fifteen_group_elements(report->group, add_element, report));
}

static bool add_membership(const struct report *report, const fifteen_permutation *candidate)
{
    bool contains = true;
    if (!candidate)
        return true;
    if (!app_ok(report->app, fifteen_group_contains(report->group, candidate, &contains)))
        return false;
    record_permutation(report->app, report->record, "permutation", candidate, FIFTEEN_FORM_CYCLES);
    record_flag(report->record, "contains", contains);
    app_raise(report->app, contains ? EXIT_DONE : EXIT_NO);
    return true;
}

/* The group is still worth knowing when its moves are past a limit. */
static void add_moves(const struct report *report, size_t index, json_t *entry)
{
    const struct app *app = report->app;
    fifteen_moves *moves;
    fifteen_status status = fifteen_group_generator_moves(report->group, index, &moves);
    if (status == FIFTEEN_UNSUPPORTED)
        return;
    app_require(app, status);
    fifteen_notation notation = notation_for(app, report->goal);
    char *text = moves_text(app, moves, report->goal, notation);
    record_moves(entry, text, notation, fifteen_moves_length(moves, FIFTEEN_METRIC_STM),
                 FIFTEEN_METRIC_STM);
    fifteen_text_free(app->context, text);
    fifteen_moves_free(moves);
}

static json_t *generator_record(const struct report *report, size_t index)
{
    fifteen_permutation *generator;
    app_require(report->app, fifteen_group_generator(report->group, index, &generator));
    json_t *entry = json_object();
    record_permutation(report->app, entry, "cycles", generator, FIFTEEN_FORM_CYCLES);
    add_moves(report, index, entry);
    fifteen_permutation_free(generator);
    return entry;
}

static bool add_puzzle(const struct report *report)
{
    if (!report->goal)
        return true;
    json_t *record = report->record;
    record_text(record, "classes", fifteen_group_classes(report->group));
    record_text(record, "states", fifteen_group_states(report->group));
    record_text(record, "puzzle", fifteen_puzzle_name(fifteen_board_puzzle(report->goal)));
    record_board(report->app, record, "goal", report->goal);
    size_t count = fifteen_group_generator_count(report->group);
    size_t most = report->app->json ? GENERATORS_IN_JSON : GENERATORS_IN_TEXT;
    record_count(record, "generator_count", count);
    record_flag(record, "truncated", count > most);
    json_t *list = record_list(record, "generators");
    for (size_t i = 0; i < count && i < most && !app_stopping(); i++)
        json_array_append_new(list, generator_record(report, i));
    return !app_stopping();
}

static void describe(struct app *app, const fifteen_group *group, const fifteen_board *goal,
                     const fifteen_permutation *candidate)
{
    struct report report = {app, group, goal, json_object()};
    const char *name = fifteen_group_name(group);
    json_object_set_new(report.record, "name", name ? json_string(name) : json_null());
    record_text(report.record, "order", fifteen_group_order(group));
    record_text(report.record, "reason", fifteen_group_reason(group));
    bool good = add_elements(&report) && add_puzzle(&report) && add_membership(&report, candidate);
    if (good && app->json)
        record_print(json_incref(report.record));
    else if (good)
        group_print(report.record);
    json_decref(report.record);
}

static fifteen_group *group_of_operand(struct app *app, fifteen_board **goal)
{
    const struct arguments *arguments = app->arguments;
    if (arguments->operand_count > 0 && strspn(arguments->operands[0], "([") > 0)
        die(EXIT_BAD_INPUT, "put --generators before permutations");
    *goal = app_goal(app, app_operand_puzzle(app, "group"));
    fifteen_group *group;
    app_ok(app, fifteen_group_from_goal(*goal, &group));
    return group;
}

static void run(struct app *app)
{
    const struct arguments *arguments = app->arguments;
    bool is_generated = arguments_have(arguments, &option_generators);
    if (is_generated && (app->puzzle || app->goal || arguments_have(arguments, &option_blanks)))
        die(EXIT_BAD_INPUT, "--puzzle, --goal and --blanks are for a puzzle, not for --generators");
    const char *asked = arguments_text(arguments, &option_contains);
    size_t length = 0;
    char *text = asked ? permutation_load(&asked, 1, &length) : NULL;
    fifteen_permutation *candidate =
        text ? permutation_read(app, "--contains", text, length) : NULL;
    free(text);
    if (asked && !candidate)
        return;

    fifteen_board *goal = NULL;
    fifteen_group *group = is_generated ? generators_read_group(app) : group_of_operand(app, &goal);
    if (group)
        describe(app, group, goal, candidate);
    fifteen_group_free(group);
    fifteen_board_free(goal);
    fifteen_permutation_free(candidate);
}

static const struct option *const options[] = {
    &option_generators, &option_contains, &option_elements,      &option_puzzle, &option_blanks,
    &option_goal,       &option_notation, &option_left_to_right, &option_json,   NULL};

static const struct example examples[] = {
    {"The group of the 15-puzzle, and why", "fifteen group 4x4"},
    {"A second blank makes Loyd's swap possible",
     "fifteen group 4x4 --blanks 2 --contains '(13 14)'"},
    {"The exception in Wilson's theorem", "fifteen group theta0"},
    {"The 12 elements of A4", "fifteen group --generators '(1 2 3)' '(2 3 4)' --elements"},
    {NULL, NULL},
};

const struct command group_command = {
    .name = "group",
    .operands = "PUZZLE | --generators PERM...",
    .summary = "Find the group of a puzzle, or of some permutations",
    .details = "A puzzle's group is the ways that moves can permute its tiles while the blanks\n"
               "end where they began. It comes with its order, the boards that can reach the\n"
               "goal, the classes that all boards fall into, and generators with their moves.\n\n"
               "PERM is written as for 'fifteen perm', or is @FILE, with one on each line.",
    .options = options,
    .examples = examples,
    .run = run,
};
