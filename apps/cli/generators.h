/* The generators that are given to `group --generators`. */
#ifndef FIFTEEN_CLI_GENERATORS_H
#define FIFTEEN_CLI_GENERATORS_H

#include "app.h"

/* The group that the operands generate; NULL after an error has been reported. An operand may be a
 * file, and may hold several generators, on separate lines or with commas or semicolons between. */
fifteen_group *generators_read_group(struct app *app);

#endif
