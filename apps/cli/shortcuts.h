/* Showing where a player's moves were wasted, for `moves shorten`. */
#ifndef FIFTEEN_CLI_SHORTCUTS_H
#define FIFTEEN_CLI_SHORTCUTS_H

#include "script.h"

/* Reviews moves that are legal on the entry's board, and prints the result in that notation. */
void shortcuts_report(struct app *app, const struct entry *entry, const fifteen_moves *moves,
                      fifteen_notation notation);

#endif
