/* fifteen group: describes the group of a puzzle, or the one that some permutations generate. */
#include "app.h"
#include "commands/commands.h"
#include "moves_input.h"
#include "permutations.h"
#include "units.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A permutation takes room by its highest point. */
enum { MAX_GENERATORS = 10000, MAX_IMAGES = 100 * 1000 * 1000 };

struct generator_list {
    fifteen_permutation *generators[MAX_GENERATORS];
    size_t count;
    size_t images;
};

/* A comma between bare numbers belongs to one-line notation. */
static size_t generator_length(const char *text, size_t length)
{
    int depth = 0;
    bool has_brackets = false;
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '#') {
            i += strcspn(text + i, "\r\n") - 1;
            continue;
        }
        depth += (text[i] == '(' || text[i] == '[') - (text[i] == ')' || text[i] == ']');
        has_brackets |= depth > 0;
        bool separates = text[i] == '\n' || text[i] == '\r' || text[i] == ';' ||
                         (text[i] == ',' && has_brackets);
        if (separates && depth <= 0)
            return i;
    }
    return length;
}

static bool refuse(struct app *app, const char *limit)
{
    complain("the generators are past the limit of %s", limit);
    app_raise(app, EXIT_BAD_INPUT);
    return false;
}

/* Not so a spreadsheet's error, such as #N/A. */
static bool is_comment(const char *text)
{
    return text[0] == '#' && !(text[1] >= 'A' && text[1] <= 'Z');
}

static bool add_generator(struct app *app, const char *text, size_t length,
                          struct generator_list *list)
{
    if (list->count == MAX_GENERATORS)
        return refuse(app, "10,000");
    char place[32];
    snprintf(place, sizeof place, "generator %zu", list->count + 1);
    fifteen_permutation *generator = permutation_read(app, place, text, length);
    if (!generator)
        return false;
    list->generators[list->count++] = generator;
    list->images += fifteen_permutation_degree(generator);
    return list->images <= MAX_IMAGES || refuse(app, "100,000,000 points in all");
}

static bool read_operand(struct app *app, const char *operand, struct generator_list *list)
{
    size_t length;
    char *text = permutation_load(&operand, 1, &length);
    bool good = true;
    for (size_t next = 0; good && (next += strspn(text + next, " \t\r\n")) < length;) {
        size_t piece = generator_length(text + next, length - next);
        good =
            piece == 0 || is_comment(text + next) || add_generator(app, text + next, piece, list);
        next += piece + (next + piece < length);
    }
    free(text);
    return good;
}

/* The group that the operands generate; NULL after an error has been reported. An operand may be a
 * file, and may hold several generators, on separate lines or with commas or semicolons between. */
static fifteen_group *generators_read_group(struct app *app)
{
    struct generator_list *list = allocated(calloc(1, sizeof *list));
    bool good = true;
    for (size_t i = 0; good && i < app->arguments->operand_count; i++)
        good = read_operand(app, app->arguments->operands[i], list);
    fifteen_group *group = NULL;
    if (good && list->count == 0) {
        complain("a generator is needed, as in: fifteen group --generators '(1 2 3)' '(2 3 4)'");
        app_raise(app, EXIT_BAD_INPUT);
    } else if (good) {
        app_ok(app, fifteen_group_from_generators(
                        app->context, (const fifteen_permutation *const *)list->generators,
                        list->count, &app->limits, &group));
    }
    for (size_t i = 0; i < list->count; i++)
        fifteen_permutation_free(list->generators[i]);
    free(list);
    return group;
}

enum { LONGEST_GROUPED = 45, WIDEST_CYCLES = 44, LONGEST_SHOWN = 160, LINE_WIDTH = 80 };

static const char *text_of(const json_t *record, const char *key)
{
    return json_string_value(json_object_get(record, key));
}

/* With commas between the thousands, if it is short enough for them to help. */
static void print_number(const char *label, const char *number)
{
    size_t length = strlen(number);
    if (length > LONGEST_GROUPED || strspn(number, "0123456789") < length) {
        print_fact(label, number);
        return;
    }
    char grouped[2 * LONGEST_GROUPED];
    char *next = grouped;
    for (size_t i = 0; i <= length; i++) {
        if (i > 0 && i < length && (length - i) % 3 == 0)
            *next++ = ',';
        *next++ = number[i];
    }
    print_fact(label, grouped);
}

static void print_clipped(const char *text, int width)
{
    if (strlen(text) > LONGEST_SHOWN)
        print("%.*s...", WIDEST_CYCLES - 3, text);
    else
        print("%-*s", width, text);
}

static void print_moves(const json_t *generator)
{
    const char *moves = text_of(generator, "moves");
    uint64_t length = (uint64_t)json_integer_value(json_object_get(generator, "length"));
    if (!moves)
        print_styled(STYLE_FAINT, "(its moves are past the limit for several blanks)");
    else if (strlen(moves) > LONGEST_SHOWN)
        print_styled(STYLE_FAINT, "(%s moves; --json has them)", format_count(length).text);
    else
        print("%s", moves);
}

/* The key to a generator's notation, if it has moves. */
static void print_key(const json_t *generator)
{
    const char *name = text_of(generator, "notation");
    for (unsigned i = 0; name && notation_names[i]; i++)
        if (strcmp(name, notation_names[i]) == 0)
            print_wrapped(notation_key((fifteen_notation)i), 0);
}

static void print_generators(const json_t *record)
{
    const json_t *list = json_object_get(record, "generators");
    size_t shown = json_array_size(list);
    if (shown == 0)
        return;
    size_t width = 0;
    for (size_t i = 0; i < shown; i++) {
        size_t length = strlen(text_of(json_array_get(list, i), "cycles"));
        width = length > width ? length : width;
    }
    print("\nGenerators (each tile takes the next one's place), and their moves from the goal:\n");
    for (size_t i = 0; i < shown; i++) {
        print("  ");
        print_clipped(text_of(json_array_get(list, i), "cycles"),
                      width < WIDEST_CYCLES ? (int)width : WIDEST_CYCLES);
        print("  ");
        print_moves(json_array_get(list, i));
        print("\n");
    }
    uint64_t count = (uint64_t)json_integer_value(json_object_get(record, "generator_count"));
    if (count > shown)
        print("  and %s more\n", format_count(count - shown).text);
    print_key(json_array_get(list, 0));
}

static void print_elements(const json_t *record)
{
    const json_t *elements = json_object_get(record, "elements");
    size_t next = 0;
    const char *type;
    json_t *value;
    json_object_foreach(json_object_get(record, "cycle_types"), type, value)
    {
        size_t count = (size_t)json_integer_value(value);
        print("\n");
        if (next == 0)
            print_styled(STYLE_FAINT, "The identity");
        else
            print_styled(STYLE_FAINT, "%s of cycle type %s", format_count(count).text, type);
        for (size_t end = next + count, column = LINE_WIDTH; next < end; next++) {
            const char *element = json_string_value(json_array_get(elements, next));
            column += strlen(element) + 2;
            if (column > LINE_WIDTH) {
                print("\n");
                column = strlen(element) + 2;
            }
            print("  %s", element);
        }
    }
    if (elements)
        print("\n");
}

/* Takes the record that --json would print. */
static void group_print(json_t *record)
{
    const char *name = text_of(record, "name");
    if (name)
        print_fact("Group", strcmp(name, "1") == 0 ? "1 (trivial)" : name);
    print_number("Order", text_of(record, "order"));
    if (text_of(record, "states")) {
        print_number("Classes", text_of(record, "classes"));
        print_number("States", text_of(record, "states"));
        print("\n");
        print_wrapped("The order counts the permutations of the tiles that moves can make, with "
                      "each blank back on its cell. All boards fall into classes that cannot reach "
                      "each other, and the states are the boards in the goal's class.",
                      0);
    }
    print("\n");
    print_wrapped(text_of(record, "reason"), 0);
    print_generators(record);
    print_elements(record);
    if (!text_of(record, "permutation"))
        return;
    bool contains = json_is_true(json_object_get(record, "contains"));
    print("\n");
    print_clipped(text_of(record, "permutation"), 0);
    print_styled(contains ? STYLE_GOOD : STYLE_BAD, " is %sin the group.", contains ? "" : "not ");
    print("\n");
}

enum { GENERATORS_IN_TEXT = 16, GENERATORS_IN_JSON = 100 };

static const struct option option_generators = {"generators", NULL,
                                                "The operands are permutations, not a puzzle"};
static const struct option option_contains = {
    "contains", "PERM", "Whether the group holds it; if not, the exit code is 1"};
static const struct option option_elements = {"elements", NULL,
                                              "List up to 10,000 elements, by cycle type"};

/* Everything that can fail or be refused is worked out before anything is printed. */
struct group_report {
    struct app *app;
    const fifteen_group *group;
    const fifteen_board *goal; /* NULL for --generators. */
    json_t *record;
};

static void add_element(void *user, const fifteen_permutation *element)
{
    struct group_report *report = user;
    char *cycles = permutation_text(report->app, element, FIFTEEN_FORM_CYCLES);
    char *type = permutation_text(report->app, element, FIFTEEN_FORM_TYPE);
    json_array_append_new(json_object_get(report->record, "elements"), json_string(cycles));
    json_t *types = json_object_get(report->record, "cycle_types");
    json_int_t count = json_integer_value(json_object_get(types, type));
    json_object_set_new(types, type, json_integer(count + 1));
    fifteen_text_free(report->app->context, cycles);
    fifteen_text_free(report->app->context, type);
}

static bool add_elements(struct group_report *report)
{
    if (!arguments_have(report->app->arguments, &option_elements))
        return true;
    record_list(report->record, "elements");
    json_object_set_new(report->record, "cycle_types", json_object());
    return app_ok(report->app, fifteen_group_elements(report->group, add_element, report));
}

static bool add_membership(const struct group_report *report, const fifteen_permutation *candidate)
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
static void add_moves(const struct group_report *report, size_t index, json_t *entry)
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

static json_t *generator_record(const struct group_report *report, size_t index)
{
    fifteen_permutation *generator;
    app_require(report->app, fifteen_group_generator(report->group, index, &generator));
    json_t *entry = json_object();
    record_permutation(report->app, entry, "cycles", generator, FIFTEEN_FORM_CYCLES);
    add_moves(report, index, entry);
    fifteen_permutation_free(generator);
    return entry;
}

static bool add_puzzle(const struct group_report *report)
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
    struct group_report report = {app, group, goal, json_object()};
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
