/* Saying whether a board can reach its goal, for `check` and for `solve`. */
#ifndef FIFTEEN_CLI_VERDICT_H
#define FIFTEEN_CLI_VERDICT_H

#include "input.h"

/* Checks a good entry and prints the verdict: as a record, a paragraph, or a row of a batch's
 * table. Returns FIFTEEN_OK, FIFTEEN_UNSOLVABLE or a failure, with the exit code raised to match.
 */
fifteen_status verdict_report(struct app *app, const struct chunk *chunk,
                              const struct entry *entry);

#endif
