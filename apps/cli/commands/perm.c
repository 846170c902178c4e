/* fifteen perm: multiplies permutations, and gives the sign, order and factors of the product. */
#include "commands/commands.h"
#include "permutations.h"

#include <stdlib.h>
#include <string.h>

static void print_record(const struct app *app, const fifteen_permutation *permutation)
{
    fifteen_record_permutation(app_begin_record(app), permutation, app_direction(app));
    app_end_record(app);
}

static void print_form(const struct app *app, const char *label,
                       const fifteen_permutation *permutation, fifteen_form form)
{
    char *text = permutation_text(app, permutation, form);
    print_fact(label, text);
    fifteen_text_free(app->context, text);
}

static void print_facts(const struct app *app, const fifteen_permutation *permutation)
{
    bool even = fifteen_permutation_sign(permutation) > 0;
    print_form(app, "Cycles", permutation, FIFTEEN_FORM_CYCLES);
    print_form(app, "One line", permutation, FIFTEEN_FORM_ONE_LINE);
    print_form(app, "Inverse", permutation, FIFTEEN_FORM_INVERSE);
    print_fact("Sign", even ? "+1 (even)" : "-1 (odd)");
    print_form(app, "Order", permutation, FIFTEEN_FORM_ORDER);
    print_form(app, "Transpositions", permutation, FIFTEEN_FORM_TRANSPOSITIONS);
    if (even)
        print_form(app, "3-cycles", permutation, FIFTEEN_FORM_THREE_CYCLES);
    else
        print_fact("3-cycles", "none: only an even permutation is a product of 3-cycles");
    print_styled(STYLE_FAINT, "In each product, the %s factor acts first.",
                 app_direction(app) == FIFTEEN_PRODUCT_LEFT_TO_RIGHT ? "leftmost" : "rightmost");
    print("\n");
}

static void run(struct app *app)
{
    const struct arguments *arguments = app->arguments;
    size_t length;
    char *text = words_load((const char *const *)arguments->operands, arguments->operand_count,
                            contents_permutations, &length);
    if (length == 0)
        die(EXIT_BAD_INPUT, "a product is needed, as in: fifteen perm '(1 2 3)(3 4)'");
    fifteen_permutation *permutation = permutation_read(app, NULL, text, length);
    if (permutation && app->json)
        print_record(app, permutation);
    else if (permutation)
        print_facts(app, permutation);
    fifteen_permutation_free(permutation);
    free(text);
}

static const struct option *const options[] = {&option_left_to_right, &option_json, &option_csv,
                                               NULL};

static const struct example examples[] = {
    {"A product; the right factor acts first", "fifteen perm '(1 2 3)(3 4)'"},
    {"The same, with the left factor first", "fifteen perm --left-to-right '(1,2,3)(3,4)'"},
    {"A power of a product, and an inverse", "fifteen perm '((1 2 3)(4 5))^2 (1 4 2)^-1'"},
    {"A conjugate: (11 15 12) with its points renamed",
     "fifteen perm '(11 15 12)^(6 10 14 15 12 8 7)'"},
    {"From one-line notation", "fifteen perm 4 3 2 1 5"},
    {NULL, NULL},
};

const struct command perm_command = {
    .name = "perm",
    .operands = "PRODUCT",
    .summary = "Multiply permutations, and give the sign, order and factors",
    .details = "PRODUCT is text, @FILE, or standard input (- or nothing). It is made of:\n\n"
               "  (1 2 3)  (1,2,3)  (123)   A cycle\n"
               "  [2 3 1]                   One-line notation: where 1, 2 and 3 go\n"
               "  A B  or  A*B              A product; brackets group one, as in ((1 2)(3 4))\n"
               "  A^3  A^-1                 A power of the bracket before it; the inverse\n"
               "  A^B                       The conjugate: A with its points renamed by B",
    .options = options,
    .columns = "cycles,one_line,inverse,sign,order,transpositions,three_cycles,direction",
    .examples = examples,
    .run = run,
};
