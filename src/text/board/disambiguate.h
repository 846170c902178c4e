/* Lines with their two ambiguities settled: whether a lone '#' is a blank or a comment, and whether
 * a number is several cells run together. The rows before decide if they can, else the next line.
 */
#ifndef FIFTEEN_TEXT_BOARD_DISAMBIGUATE_H
#define FIFTEEN_TEXT_BOARD_DISAMBIGUATE_H

#include "text/board/raw_board.h"

struct lookahead {
    struct scanner scanner;
    struct line current, next;
    bool has_current, has_next;
};

/* The same line each time, until lookahead_advance(). `draft` holds the rows before it. */
struct line *lookahead_line(struct lookahead *lines, const struct raw_board *raw);
/* The line after that one, not yet settled; or NULL if it has no cells. */
const struct line *lookahead_peek(struct lookahead *lines);
void lookahead_free(struct lookahead *lines);

static inline void lookahead_advance(struct lookahead *lines)
{
    lines->has_current = false;
}

#endif
