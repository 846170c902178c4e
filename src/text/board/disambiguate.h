/* The second stage of reading boards: resolves what is ambiguous within a line. A lone '#' may be a
 * blank or a comment, and a number may be several cells run together. The rows before decide if
 * they can, and otherwise the next line does. */
#ifndef FIFTEEN_TEXT_BOARD_DISAMBIGUATE_H
#define FIFTEEN_TEXT_BOARD_DISAMBIGUATE_H

#include "text/board/raw_board.h"

struct lookahead {
    struct scanner scanner;
    struct line current, next;
    bool has_current, has_next;
};

/* Returns the current line, which stays the same until lookahead_advance(). `raw` holds the rows
 * before it. */
struct line *lookahead_line(struct lookahead *lines, const struct raw_board *raw);
/* Returns the line after the current one, not yet disambiguated, or NULL if it has no cells. */
const struct line *lookahead_peek(struct lookahead *lines);
void lookahead_free(struct lookahead *lines);

static inline void lookahead_advance(struct lookahead *lines)
{
    lines->has_current = false;
}

#endif
