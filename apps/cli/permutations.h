/* Reading and showing permutations, for `perm` and `group`. */
#ifndef FIFTEEN_CLI_PERMUTATIONS_H
#define FIFTEEN_CLI_PERMUTATIONS_H

#include "app.h"
#include "stream.h"

extern const struct option option_left_to_right;

fifteen_product_direction app_direction(const struct app *app);

/* Parses a product. Gives NULL after reporting an error, with `place` in front unless that is NULL.
 */
fifteen_permutation *permutation_read(struct app *app, const char *place, const char *text,
                                      size_t length);

/* One form of a permutation, to be freed with fifteen_text_free(). */
char *permutation_text(const struct app *app, const fifteen_permutation *permutation,
                       fifteen_form form);

/* A line of a table of two columns. A value that would flood the screen is cut short. */
void print_fact(const char *label, const char *value);

#endif
