/* What the readers of the four notations for moves share. */
#ifndef FIFTEEN_TEXT_MOVE_TEXT_H
#define FIFTEEN_TEXT_MOVE_TEXT_H

#include "model/moves.h"
#include "text/source.h"

enum { MAX_MOVES = 500 * 1000 * 1000 };

/* For the tile and blank notations. */
static inline char move_letter(enum direction direction, fifteen_notation notation)
{
    return (notation == FIFTEEN_NOTATION_TILE ? "DRLU" : "ulrd")[direction];
}

/* Skips spaces, punctuation and comments, and peeks at what follows. */
int32_t move_text_next(struct source *source);
/* Reads the digits that come next. Any number above a million gives some number above a million. */
uint32_t move_text_number(struct source *source);

/* Reports the next character as not being what was `expected`. */
fifteen_status move_text_fail(fifteen_context *context, struct source *source,
                              const char *expected);
fifteen_status move_text_fail_too_many(fifteen_context *context);
/* "is illegal" or, going backwards, "cannot be undone". */
const char *move_text_verdict(const fifteen_moves_options *options);

/* Each reads all the text into empty `moves`, and checks them on the options' board. */
fifteen_status move_letters_read(struct source *source, const fifteen_moves_options *options,
                                 fifteen_moves *moves);
fifteen_status move_numbers_read(struct source *source, const fifteen_moves_options *options,
                                 fifteen_moves *moves);

#endif
