/* Writing a board into a string that is being built. */
#ifndef FIFTEEN_TEXT_FORMAT_H
#define FIFTEEN_TEXT_FORMAT_H

#include "base/text.h"

#include <fifteen/board.h>

/* Appends what fifteen_board_format_plain() gives, or if not `plain`, fifteen_board_format(). */
void text_append_board(struct text *out, const fifteen_board *board, bool plain);

#endif
