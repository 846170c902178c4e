/* Loads, parses and prints permutations, for `perm` and `group`. */
#include "permutations.h"

#include "units.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_FACT = 1000 };

const struct option option_left_to_right = {"left-to-right", NULL,
                                            "The leftmost factor of a product acts first"};

fifteen_product_direction app_direction(const struct app *app)
{
    return arguments_have(app->arguments, &option_left_to_right) ? FIFTEEN_PRODUCT_LEFT_TO_RIGHT
                                                                 : FIFTEEN_PRODUCT_RIGHT_TO_LEFT;
}

fifteen_permutation *permutation_read(struct app *app, const char *place, const char *text,
                                      size_t length)
{
    fifteen_permutation *permutation;
    fifteen_status status =
        fifteen_permutation_parse(app->context, text, length, app_direction(app), &permutation);
    if (status != FIFTEEN_OK)
        complain("%s%s%s", place ? place : "", place ? ", " : "",
                 fifteen_context_error(app->context));
    app_note_status(app, status);
    return permutation;
}

char *permutation_text(const struct app *app, const fifteen_permutation *permutation,
                       fifteen_form form)
{
    char *text;
    app_require(app, fifteen_permutation_format(permutation, form, app_direction(app), &text));
    return text;
}

void print_fact(const char *label, const char *value)
{
    size_t length = strlen(value);
    print_styled(STYLE_FAINT, "%-16s", label);
    if (length <= LONGEST_FACT) {
        print("%s\n", value);
        return;
    }
    print("%.30s...", value);
    print_styled(STYLE_FAINT, " (%s %s; --json has them all)", format_count(length).text,
                 strspn(value, "0123456789") == length ? "digits" : "characters");
    print("\n");
}
