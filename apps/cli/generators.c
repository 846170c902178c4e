#include "generators.h"

#include "permutations.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A permutation takes room by its highest point. */
enum { MAX_GENERATORS = 10000, MAX_IMAGES = 100 * 1000 * 1000 };

struct list {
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

static bool add_generator(struct app *app, const char *text, size_t length, struct list *list)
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

static bool read_operand(struct app *app, const char *operand, struct list *list)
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

fifteen_group *generators_read_group(struct app *app)
{
    struct list *list = allocated(calloc(1, sizeof *list));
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
